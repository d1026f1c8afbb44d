/* Runs a recording's chunks again, a tick at a time, and checks each tick against its hash. It
 * knows nothing of files or zstd. */
#ifndef NET_RECORD_REPLAY_H
#define NET_RECORD_REPLAY_H

#include "net/record/chunk.h"
#include "sim/world/world.h"

/* Gives unpacked chunks, each valid until the next call, and then the reason why there are no more.
 */
typedef struct twr_source {
    twr_status (*next)(void *context, twr_chunk *chunk, sim_problem *problem);
    void *context;
} twr_source;

/* Set `source` and `path`, and leave the rest zero. */
typedef struct twr_replay {
    twr_source source;
    sim_path path;

    bool begun;    /* Whether a keyframe has been loaded, so that these three have a meaning. */
    uint64_t tick; /* The last that agreed with the recording. */
    uint64_t hash;
    sim_world *world; /* At `tick`; after a mismatch, at the tick that differs. */
    uint64_t bad_tick;

    world_desc shape;
    sim_level *level;
    sim_world *keyframe;
    byte_reader entries; /* What is left of the current TICKS chunk. */
} twr_replay;

/* Reads as far as the first keyframe. */
twr_status twr_replay_begin(twr_replay *replay, sim_problem *problem);

/* TWR_OK if it went one tick further. Anything else is final. */
twr_status twr_replay_step(twr_replay *replay, sim_problem *problem);

void twr_replay_free(twr_replay *replay);

#endif
