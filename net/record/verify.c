#include "net/record/verify.h"

#include "net/record/files.h"
#include "net/record/packing.h"

bool twr_replay_open_file(twr_replay *replay, const char *file, sim_path path) {
    return twr_replay_open(
        replay, &(twr_origin){.file = file, .files = &twr_stdio, .unpack = twr_unpack}, path);
}

twr_verdict twr_verify(const char *file, sim_path path) {
    twr_replay replay;
    twr_replay_open_file(&replay, file, path);
    while (twr_replay_step(&replay)) {
    }
    const twr_verdict verdict = {
        .ok = twr_replay_holds(&replay),
        .status = replay.status,
        .tick = replay.tick,
        .hash = replay.hash,
        .first_bad_tick = replay.status == TWR_MISMATCH ? world_tick(replay.world) : 0,
        .problem = replay.problem,
    };
    twr_replay_close(&replay);
    return verdict;
}
