/* The rules for threads. These tests are at their strictest under ThreadSanitizer. */
#include "tests/net/story.h"

#include <pthread.h>
#include <string.h>

TestSuite(threads, .fini = story_close);

enum {
    THREADS = 3,
    SPOTS = 400,
};

static const testbed_desc voyage = {
    .seed = 7, .clients = 4, .habit = HABIT_KEYS, .weather = {.lag_ms = 100, .loss_percent = 5}};

static void run_together(void *(*work)(void *), void *results, size_t result_size) {
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        cr_assert(pthread_create(&threads[i], NULL, work, (char *)results + i * result_size) == 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        cr_assert(pthread_join(threads[i], NULL) == 0);
    }
}

static void *sail(void *result) {
    testbed_desc desc = voyage;
    desc.match.level = story.level;
    net_testbed *bed = testbed_open(&desc, NULL);
    testbed_run(bed, SECONDS(5));
    *(uint64_t *)result = testbed_is_broken(bed) ? 0 : world_hash(match_world(testbed_match(bed)));
    testbed_close(bed);
    return NULL;
}

Test(threads, clients_on_different_threads_play_as_they_would_alone) {
    story_open("offing", voyage);
    testbed_run(story.bed, SECONDS(5));
    uint64_t hashes[THREADS];
    run_together(sail, hashes, sizeof *hashes);
    for (int i = 0; i < THREADS; i++) {
        cr_assert(hashes[i] == world_hash(match_world(story.match)));
    }
}

typedef struct reading {
    tw_boat_view boat;
    tw_person_view person;
    tw_sea_sample sea;
    tw_waves waves;
    tw_probe probe;
    tw_hit hit;
} reading;

static void *read_all(void *result) {
    const tw_client *client = story_player(0)->client;
    tw_client_status status;
    tw_client_get_status(client, &status, sizeof status);
    for (int i = 0; i < SPOTS; i++) {
        reading *at = (reading *)result + i;
        const double x = i - 200, time = tw_client_match_time(client);
        tw_client_get_boat(client, status.boat, &at->boat, sizeof at->boat);
        tw_client_get_person(client, status.person, &at->person, sizeof at->person);
        tw_client_sample_sea(client, x, 0, time, &at->sea, sizeof at->sea);
        tw_client_get_waves(client, 0, x, 0, time, &at->waves, sizeof at->waves);
        tw_client_probe(client, x, 0, &at->probe, sizeof at->probe);
        const tw_ray ray = {sizeof ray, .from = {x, 9, 0},
                            .to = {at->boat.position[0], 0, at->boat.position[2]}};
        tw_client_cast(client, &ray, &at->hit, sizeof at->hit);
    }
    return NULL;
}

Test(threads, many_may_read_one_client_between_its_updates) {
    story_open("offing", voyage);
    testbed_run(story.bed, SECONDS(3));
    static reading together[THREADS][SPOTS], alone[SPOTS];
    run_together(read_all, together, sizeof *together);
    read_all(alone);
    cr_assert(alone[0].boat.id != 0 && alone[0].sea.water != 0 && alone[SPOTS - 1].hit.kind != 0);
    for (int i = 0; i < THREADS; i++) {
        cr_assert(memcmp((const char *)together[i], (const char *)alone, sizeof alone) == 0);
    }
}
