/* The store: values under text keys, which outlast matches. docs/store.md is its manual.
 *
 * Use it from the thread that ticks. A read sees every write before it, and no call that a tick
 * makes waits for a write or a lock. */
#ifndef SERVER_STORE_STORE_H
#define SERVER_STORE_STORE_H

#include "sim/schema/bytes.h"
#include "sim/schema/problem.h"

#include <truewake/base.h>

enum {
    STORE_KEY_CAPACITY = 256, /* With its terminator. */
    STORE_MAX_VALUE_KIB = 256,
};

/* Each is a table of the file. Recordings hold these numbers. */
typedef enum store_space {
    STORE_KEYS,    /* The game's own. */
    STORE_PLAYERS, /* Those who are put away, by account. */
    STORE_SPACE_COUNT,
} store_space;

typedef struct game_store game_store;

/* Null without memory. */
game_store *store_create(void);
void store_destroy(game_store *store); /* Null is allowed. */

/* ---- Keys. One is plain text, and not empty: any other gives TW_ERROR_ARGUMENT. ---- */

/* TW_ERROR_NOT_FOUND if there is none, which must not be confused with TW_ERROR_FILE. The bytes
 * have a zero after them, and hold until the next store_get. */
tw_result store_get(game_store *store, store_space space, const char *key, byte_reader *value,
                    sim_problem *problem);

/* A size of 0 removes the key. */
tw_result store_set(game_store *store, store_space space, const char *key, const void *value,
                    size_t size, sim_problem *problem);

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

#endif
