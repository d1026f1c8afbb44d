/* A session that records into a temporary folder on a faulty disk, and can be stopped and resumed
 * from there. It checks all the while that the recorder keeps its word. */
#ifndef TOOLS_CLI_SOAK_SAVED_SERVER_H
#define TOOLS_CLI_SOAK_SAVED_SERVER_H

#include "server/resume/resume.h"
#include "tools/cli/soak/save_audit.h"
#include "tools/cli/soak/store_audit.h"
#include "tools/testbed/faulty_disk.h"

#include <limits.h>

/* Set the first three, and zero the rest. */
typedef struct saved_server {
    match_desc desc; /* Its journal is told of everything too. */
    session_desc session_desc;
    uint64_t file_ticks;

    server_session *session; /* While it is down, the one that stopped. */
    server_match *match;     /* That session's. */
    save_audit audit;
    uint64_t joins; /* Of the sessions before this one. */
    bool failed;
    sim_problem problem; /* The first. */

    char folder[PATH_CAPACITY];
    faulty_disk *disk;
    disk_condition condition;
    twr_recorder *recorder; /* Null while it is down. */
    game_store *store;      /* Likewise. */
    saved_match save;
    uint32_t first_moment; /* The audit's, for this match. */
    uint64_t first_mark;   /* The recorder's, for that moment. */
    uint64_t steps;        /* Of all its matches, less those that crashes undid. */
    int64_t now_us;        /* It stands still while the server is down. */
    int64_t sound_us;      /* Of steps for which the disk has taken every write. */
    uint32_t crashes;
} saved_server;

void saved_server_open(saved_server *server, uint64_t disk_seed);
void saved_server_tick(saved_server *server);
void saved_server_set_disk(saved_server *server, disk_condition condition);

/* Each just after a tick. The first shows a result, and stops the match until the second begins
 * another. The level must outlive that. */
void saved_server_finish(saved_server *server, const char *result, uint32_t intermission_ms);
void saved_server_change(saved_server *server, const sim_level *level);

/* Ends the recording, and tells no client. On a dying disk that is a crash, with a power cut.
 * Stopping and resuming each end a stall first, as they would wait for it in real time. */
void saved_server_stop(saved_server *server);
void saved_server_resume(saved_server *server);

/* While it is down. Adds the recordings to `verified`. */
void saved_server_verify(saved_server *server, uint64_t *verified);

/* Deletes the folder too. */
void saved_server_close(saved_server *server);

#endif
