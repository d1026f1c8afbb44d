/* The inside of the store, for the files of this folder. */
#ifndef SERVER_STORE_STORE_STATE_H
#define SERVER_STORE_STORE_STATE_H

#include "server/store/committer.h"
#include "server/store/pending.h"

/* A note on its way to the file. */
typedef struct outgoing_note {
    byte_writer bytes;
    int64_t serial; /* Of its last write. */
    uint64_t stamp;
    uint64_t mark; /* It is on the disk once that is; 0 until the end of its tick. */
} outgoing_note;

typedef enum commit_stage {
    COMMIT_NONE,
    COMMIT_SEALED, /* It waits for the recording. */
    COMMIT_GIVEN,
} commit_stage;

struct game_store {
    pending_writes pending;
    bool is_whole; /* Those are all of the store: it is in memory, or a save replaces the file. */
    note_stamps stamps;
    byte_writer value; /* The last that was got. */

    file_path path;
    file_reader file;           /* Zero until there is one. */
    store_committer *committer; /* Null in memory. */

    outgoing_note noted;  /* The last that the recorder was given. */
    bool note_is_current; /* Nothing has changed since. */
    outgoing_note sealed; /* The next for the file. */
    commit_stage stage;
    int64_t committed_serial;

    uint32_t tick_writes;
    uint64_t tick_bytes;
    uint64_t restored_bytes; /* That were pending at the start, and count against no limit. */
    uint64_t reads, writes, refusals;
};

static inline bool store_reads_file(const game_store *store) {
    return store->file.db != NULL && !store->is_whole;
}

/* store.c: makes a note's writes pending. */
bool store_take_writes(game_store *store, const store_note *note, sim_problem *problem);

/* commits.c: has the file take what it can, in the little time that a server has to stop. */
bool store_finish_commits(game_store *store, bool is_saved, sim_problem *problem);

#endif
