/* A match as a recording left it, ready for a host to carry on. */
#ifndef SERVER_PROCESS_RESUME_H
#define SERVER_PROCESS_RESUME_H

#include "net/record/replay.h"
#include "server/process/carry.h"
#include "server/process/host.h"

struct saved_match {
    const sim_world *world; /* Null if a folder holds no recording yet. */
    char *file;
    twr_replay replay; /* At its last tick. */

    /* Only with an edited level. */
    sim_world *carried;
    carried_boat *boats;
};

typedef struct resume_desc {
    const char *path;       /* A recording, or a folder of them, of which it takes the newest. */
    const sim_level *level; /* Null is the recording's own. It must outlive the save. */
    sim_path sim_path;
    host_log log;
} resume_desc;

/* Free the save whether or not this succeeds, and only after the host that uses it. */
bool resume_load(saved_match *save, const resume_desc *desc, sim_problem *problem);
void resume_free(saved_match *save);

/* Brings back the players, to a match that was just created from `save->world`. */
bool resume_roster(const saved_match *save, server_match *match, sim_problem *problem);

#endif
