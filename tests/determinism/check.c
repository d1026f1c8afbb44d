/* Usage: check scalar|avx2 RECORDING...
 * Replays unpacked recordings, and fails unless every tick has its recorded hash and they use every
 * feature between them. It needs only a C library, so it builds wherever the simulation does. */
#include "net/record/files.h"
#include "net/record/replay.h"
#include "tests/determinism/coverage.h"

#include <inttypes.h>
#include <stdio.h>

static bool replay_file(const char *file, sim_path path, coverage *used, uint64_t *ticks) {
    twr_replay replay;
    twr_replay_open(&replay, &(twr_origin){.file = file, .files = &twr_stdio}, path);
    replay.hooks = (twr_hooks){.context = used, .command = coverage_note_command};
    while (twr_replay_step(&replay)) {
        coverage_note_tick(used, replay.world);
        ++*ticks;
    }
    const bool whole = replay.status == TWR_ENDED;
    if (!whole) {
        fprintf(stderr, "%s: %s\n", file,
                twr_replay_holds(&replay) ? "it is cut off" : replay.problem.message);
    }
    twr_replay_close(&replay);
    return whole;
}

int main(int argc, char **argv) {
    sim_path path = SIM_PATH_BEST;
    sim_problem problem = {.message = "is missing, or there are no recordings"};
    if (argc < 3 || !sim_path_parse(argv[1], &path, &problem)) {
        fprintf(stderr, "the code path %s\n", problem.message);
        return 2;
    }
    coverage used = {0};
    uint64_t ticks = 0;
    bool agreed = true;
    for (int i = 2; i < argc; i++) {
        agreed &= replay_file(argv[i], path, &used, &ticks);
    }
    if (!agreed || !coverage_is_full(&used, stderr)) {
        return 1;
    }
    const uint16_t one = 1;
    printf("%-6s %2d-bit %s-endian: %" PRIu64 " ticks of %d recordings agree\n",
           sim_path_name(path), (int)(8 * sizeof(void *)),
           *(const uint8_t *)&one == 1 ? "little" : "big", ticks, argc - 2);
    return 0;
}
