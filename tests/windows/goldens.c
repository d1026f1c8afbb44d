/* Plays recordings through the public library alone, which checks the hash of each tick. It then
 * saves and loads a local match under a name that is not ASCII. */
#include <truewake/offline.h>

#include <stdio.h>

#define SAVE "sauvegard\xc3\xa9-\xe8\x88\xb9.twr"

static char error[256];

static int fail(const char *file, const char *cause) {
    (void)fprintf(stderr, "%s: %s\n", file, cause);
    return 1;
}

static int play(const char *file, unsigned *ticks) {
    tw_client *client = NULL;
    if (tw_client_create_playback(&(tw_offline_desc){sizeof(tw_offline_desc), .file = file},
                                  &client, error, sizeof error) != TW_OK) {
        return fail(file, error);
    }
    tw_timeline timeline = {0};
    for (int frame = 0; !(timeline.flags & TW_TIMELINE_AT_END); frame++) {
        tw_client_update(client, frame / 10.0);
        tw_client_get_timeline(client, &timeline, sizeof timeline);
    }
    tw_client_status status;
    tw_client_get_status(client, &status, sizeof status);
    *ticks += (unsigned)status.tick;
    const int failed =
        timeline.flags != TW_TIMELINE_AT_END ? fail(file, tw_client_timeline_fault(client)) : 0;
    tw_client_destroy(client);
    return failed;
}

static int save_twice(const char *file) {
    tw_client *client = NULL;
    tw_result result = tw_client_create_local(
        &(tw_offline_desc){sizeof(tw_offline_desc), .file = file}, &client, error, sizeof error);
    for (int turn = 0; result == TW_OK && turn < 2; turn++) {
        tw_client_update(client, turn);
        result = tw_client_save(client, SAVE, error, sizeof error);
    }
    tw_client_destroy(client);
    return result != TW_OK ? fail(file, error) : play(SAVE, &(unsigned){0});
}

int main(int argc, char **argv) {
    unsigned ticks = 0;
    int failures = argc > 1 ? save_twice(argv[argc - 1]) : fail("", "name some recordings");
    for (int i = 1; i < argc; i++) {
        failures += play(argv[i], &ticks);
    }
    printf("%u ticks of %d recordings, with %d failures\n", ticks, argc - 1, failures);
    return failures != 0;
}
