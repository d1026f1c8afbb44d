/* The store: values under text keys, which outlast matches. docs/store.md is its manual.
 *
 * A write first waits in memory, and every save of the match holds those that wait, as its *note*.
 * Once a note is on the disk, another thread commits it to the file. So the file is never ahead of
 * the recording, and the last note makes up for whatever it lacks.
 *
 * Use it from the thread that ticks. A read sees every write before it, and no call that a tick
 * makes waits for a write or a lock. */
#ifndef SERVER_STORE_STORE_H
#define SERVER_STORE_STORE_H

#include "net/record/archive.h"
#include "net/record/buffer.h"
#include "server/resume/warning_log.h"

#include <truewake/base.h>

#define STORE_FILE_NAME "store.sqlite"

enum {
    STORE_KEY_CAPACITY = 256, /* With its terminator. */
    STORE_MAX_VALUE_KIB = 256,
    STORE_MAX_PLAYER_KIB = 480 * 1024, /* Nearly all that one save can hold. */
    STORE_MAX_TICK_WRITES = 4096,
    STORE_MAX_TICK_KIB = 1024,
    STORE_MAX_PENDING_MIB = 128, /* Without a file, that is the whole store. */
    STORE_MAX_WHOLE_MIB = 500,   /* In a save that stands alone. */
};

/* Each is a table of the file. Recordings hold these numbers. */
typedef enum store_space {
    STORE_KEYS,    /* The game's own. */
    STORE_PLAYERS, /* Those who are put away, by account. */
    STORE_SPACE_COUNT,
} store_space;

typedef struct game_store game_store;

typedef struct store_desc {
    twr_archive *archive;    /* The folder of its file; it takes a reference. Null is in memory. */
    const char *save_file;   /* That is being resumed. Null for a new match. */
    const byte_writer *note; /* That save's TWR_STATE_STORE. */
    warning_log log;         /* May be zero. */
} store_desc;

/* Null if the file is damaged or newer, or cannot be brought to the save's tick. Nothing is stored
 * in the file, and none is made, until a note has been saved. */
game_store *store_open(const store_desc *desc, sim_problem *problem);

/* Whether it holds exactly what it did when a save took that note. */
bool store_is_at(const game_store *store, const byte_writer *note);

/* Null is allowed. With `is_saved`, the last note is on the disk, and this waits briefly for the
 * file to take it. False if some writes are then only in the recording, for the next start. */
bool store_close(game_store *store, bool is_saved, sim_problem *problem);

/* ---- Keys. One is plain text, and not empty: any other gives TW_ERROR_ARGUMENT. ---- */

/* TW_ERROR_NOT_FOUND if there is none, which must not be confused with TW_ERROR_FILE. The bytes
 * have a zero after them, and hold until the next store_get. */
tw_result store_get(game_store *store, store_space space, const char *key, byte_reader *value,
                    sim_problem *problem);

/* A size of 0 removes the key. */
tw_result store_set(game_store *store, store_space space, const char *key, const void *value,
                    size_t size, sim_problem *problem);

/* The same for a game's own keys, which get TW_ERROR_FULL beyond the limits on a tick's writes and
 * on those that wait. The server's own writes are never refused for those. */
tw_result store_set_limited(game_store *store, const char *key, const void *value, size_t size,
                            sim_problem *problem);

/* Whether so many more bytes would be within the limit on writes that wait. */
bool store_has_room(const game_store *store, size_t bytes, sim_problem *problem);

/* False ends the walk. It may get, but neither set nor walk. */
typedef bool store_visitor(void *context, const char *key);

typedef struct store_walk {
    store_space space;
    const char *prefix; /* Null is "". */
    const char *after;  /* Likewise. */
    store_visitor *visit;
    void *context;
} store_walk;

/* Visits the keys that have the prefix and come after `after`, in the order of their bytes. */
tw_result store_walk_keys(game_store *store, const store_walk *walk, sim_problem *problem);

/* ---- Saving ---- */

/* The source of TWR_STATE_STORE, for the match's one recorder. Its subject is the store. */
twr_encoder store_encode_note;

/* After every tick, with recorder_mark and the recorder's `saved_mark`; or 0 without one. */
void store_end_tick(game_store *store, uint64_t mark, uint64_t saved_mark);

/* Fills an empty buffer with a note that needs no file, for a save that stands alone. */
bool store_encode_whole(game_store *store, byte_writer *note, sim_problem *problem);

/* Waits up to that long for the commit that is under way, if any. False if it still is. */
bool store_await_commit(game_store *store, uint64_t timeout_ms);

typedef struct store_health {
    uint64_t reads, writes, refusals; /* Of all time. The last were beyond a limit. */
    uint64_t commits, failed_commits;
    uint64_t pending_writes, pending_bytes;
    uint64_t delay_ms;    /* For which the commit that is under way has been. */
    sim_problem obstacle; /* To that commit. Its path is the file. */
} store_health;

store_health store_describe(game_store *store);

#endif
