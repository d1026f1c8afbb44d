/* A live recorder on a disk whose sync does not return. If a step waited, these would never end. */
#include "net/record/verify.h"
#include "net/record/writer.h"
#include "tests/net/record/recorded_match.h"
#include "tests/support/folder.h"
#include "tools/testbed/faulty_disk.h"

#include <criterion/criterion.h>
#include <string.h>

static recorded_match trip;
static faulty_disk *disk;
static size_t state_bytes;

/* All of it changes each time. */
static void encode_state(const void *world, byte_writer *writer) {
    static uint8_t bytes[TWR_BACKLOG_BYTES / 4];
    memset(bytes, (int)(world_tick(world) % 251), state_bytes);
    bytes_put(writer, bytes, state_bytes);
}

static recorder_health sail(int seconds) {
    recorder_health health = {0};
    for (int tick = 0; tick < seconds * RECORDED_MATCH_RATE; tick++) {
        world_step(trip.world);
        recorder_step(trip.recorder, trip.world);
        health = faulty_disk_settle(disk, trip.recorder,
                                    world_tick(trip.world) * 1000 / RECORDED_MATCH_RATE);
    }
    return health;
}

static void stall_after_a_second(void) {
    folder_enter();
    trip = recorded_match_make(0);
    disk = faulty_disk_create(1);
    twr_archive *archive = twr_archive_open("saves", UINT32_MAX, NULL);
    const recorder_desc desc = {.archive = archive,
                                .notes.states[TWR_STATE_RULES] = {encode_state, trip.world},
                                .persistent = true,
                                .storage = faulty_disk_storage(disk)};
    trip.recorder = recorder_start(&desc, trip.world, NULL);
    twr_archive_close(archive);
    cr_assert(trip.recorder != NULL && sail(1).saving);
    faulty_disk_set(disk, DISK_STALLED_SYNC);
}

TestSuite(stalls, .init = stall_after_a_second, .fini = folder_leave);

/* Gives the first tick of the file that has the end. */
static uint64_t recover(void) {
    const recorder_health stalled = sail(15);
    cr_assert(!stalled.saving && stalled.saved_tick == RECORDED_MATCH_RATE);
    cr_assert(strstr(stalled.obstacle.message, "stalled"), "%s", stalled.obstacle.message);
    state_bytes = 0;
    faulty_disk_set(disk, DISK_SOUND);
    cr_assert(sail(2).saving);
    char *file = strdup(recorder_file(trip.recorder));
    const uint64_t hash = recorded_match_end(&trip);
    faulty_disk_destroy(disk);

    twr_replay replay;
    cr_assert(twr_replay_open_file(&replay, file, SIM_PATH_BEST));
    while (twr_replay_step(&replay)) {
    }
    cr_assert(replay.status == TWR_ENDED && replay.hash == hash);
    const uint64_t first_tick = replay.first_tick;
    twr_replay_close(&replay);
    free(file);
    return first_tick;
}

Test(stalls, one_that_the_backlog_outlasts_leaves_no_gap) {
    cr_assert(recover() == 0);
}

Test(stalls, one_that_fills_the_backlog_is_followed_by_a_new_file) {
    state_bytes = TWR_BACKLOG_BYTES / 4;
    cr_assert(recover() > 16 * (uint64_t)RECORDED_MATCH_RATE);
}

/* The thread that is left behind keeps the disk. */
Test(stalls, closing_gives_up_and_says_what_is_saved) {
    sail(1);
    sim_problem problem;
    cr_assert_not(recorder_close(trip.recorder, &problem));
    cr_assert(strstr(problem.message, "nothing after tick 60 is saved: the disk has stalled"), "%s",
              problem.message);
    trip.recorder = NULL;
    recorded_match_end(&trip);
}
