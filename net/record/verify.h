/* Replays a whole file, and says whether it holds. */
#ifndef NET_RECORD_VERIFY_H
#define NET_RECORD_VERIFY_H

#include "net/record/chunk.h"
#include "sim/world/world.h"

typedef struct twr_verdict {
    bool ok; /* It has a first keyframe, and every tick that the file holds agrees. */
    twr_status status;
    bool begun; /* Whether `tick` and `hash`, the last that agreed, have a meaning. */
    uint64_t tick;
    uint64_t hash;
    uint64_t first_bad_tick; /* With TWR_MISMATCH. */
    sim_problem problem;     /* Unless `ok`. Its path is the file. */
} twr_verdict;

twr_verdict twr_verify(const char *file, sim_path path);

#endif
