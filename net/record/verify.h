/* Replays a whole file, and says whether it holds. */
#ifndef NET_RECORD_VERIFY_H
#define NET_RECORD_VERIFY_H

#include "net/record/replay.h"

typedef struct twr_verdict {
    bool ok; /* It has a first keyframe, and every tick that the file holds agrees. */
    twr_status status;
    uint64_t tick; /* The last that agreed. */
    uint64_t hash;
    uint64_t first_bad_tick; /* With TWR_MISMATCH. */
    sim_problem problem;     /* Unless `ok`. Its path is the file. */
} twr_verdict;

/* twr_replay_open for a file that may be packed. `file` must outlive the replay. */
bool twr_replay_open_file(twr_replay *replay, const char *file, sim_path path);

twr_verdict twr_verify(const char *file, sim_path path);

#endif
