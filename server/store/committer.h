/* Commits notes to the store's file on a thread of its own, one at a time. It tries each until it
 * succeeds. */
#ifndef SERVER_STORE_COMMITTER_H
#define SERVER_STORE_COMMITTER_H

#include "server/store/file.h"

typedef struct store_committer store_committer;

typedef struct committer_status {
    bool is_busy;
    uint64_t busy_ms;
    uint64_t commits, failures;
    sim_problem cause; /* Of this note's last failure; or empty. */
} committer_status;

/* It keeps the folder locked for as long as it may write there. If it `owes_reader`, the first
 * commit opens one too, which would otherwise hold up a tick. */
store_committer *committer_start(twr_archive *archive, const file_path *path, bool owes_reader,
                                 sim_problem *problem);

/* While it is not busy. The first takes the buffer, and leaves it zeroed. The second fills in
 * `reader` once, after the first commit. */
void committer_give(store_committer *committer, byte_writer *note);
void committer_take_reader(store_committer *committer, file_reader *reader);

/* Waits up to that long for it not to be busy. */
committer_status committer_wait(store_committer *committer, uint64_t timeout_ms);

/* Tries no more. A thread that the disk holds up for longer is left to end by itself. */
void committer_stop(store_committer *committer, uint64_t timeout_ms);

#endif
