/* A match as a recording left it, ready for a host to carry on. */
#ifndef SERVER_RESUME_RESUME_H
#define SERVER_RESUME_RESUME_H

#include "net/record/replay.h"
#include "server/resume/migrate.h"
#include "server/resume/warning_log.h"

typedef struct lost_boat {
    sim_id id;
    const char *reason;
} lost_boat;

typedef struct saved_match {
    const sim_world *world; /* Null if a folder holds no recording yet. */
    char *file;
    twr_replay replay; /* At its last tick. */

    /* Only with an edited level. */
    level_edit edit;
    sim_world *migrated;
    lost_boat *lost; /* They end with an id of 0. */
} saved_match;

typedef struct resume_desc {
    const char *path;       /* A recording, or a folder of them, of which it takes the newest. */
    const sim_level *level; /* Null is the recording's own. It must outlive the save. */
    sim_path sim_path;
    warning_log log;
} resume_desc;

/* Free the save whether or not this succeeds, and only after the host that uses it. */
bool resume_load(saved_match *save, const resume_desc *desc, sim_problem *problem);
void resume_free(saved_match *save);

/* For a save that was loaded with no level: gives it that of `desc`. */
bool resume_migrate(saved_match *save, const resume_desc *desc, sim_problem *problem);

#endif
