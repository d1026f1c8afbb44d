#include "server/store/pending.h"

#include "net/record/buffer.h"
#include "sim/schema/schema.h"

#include <stdlib.h>
#include <string.h>

struct game_store {
    pending_writes pending;
    byte_writer value; /* The last that was got. */
};

game_store *store_create(void) {
    game_store *store = calloc(1, sizeof *store);
    if (store != NULL && !pending_open(&store->pending, NULL)) {
        store_destroy(store);
        return NULL;
    }
    return store;
}

void store_destroy(game_store *store) {
    if (store != NULL) {
        pending_close(&store->pending);
        twr_buffer_free(&store->value);
        free(store);
    }
}

static bool check_key(const char *key, sim_problem *problem) {
    const size_t size = key != NULL ? strnlen(key, STORE_KEY_CAPACITY) : 0;
    return (size > 0 && size < STORE_KEY_CAPACITY && text_is_plain(key, size)) ||
           problem_set(problem, "key", "must be 1 to %d bytes of plain text",
                       STORE_KEY_CAPACITY - 1);
}

tw_result store_get(game_store *store, store_space space, const char *key, byte_reader *value,
                    sim_problem *problem) {
    if (!check_key(key, problem)) {
        return TW_ERROR_ARGUMENT;
    }
    sqlite3_stmt *query = pending_query(store->pending.find, space, key);
    bool found = false;
    bool ok = sql_step(query, &found, problem);
    const byte_reader row = found ? sql_bytes(query, 0) : (byte_reader){0};
    twr_buffer_clear(&store->value);
    ok = ok && twr_buffer_put(&store->value, row.data, row.size) &&
         twr_buffer_put(&store->value, "", 1);
    sqlite3_reset(query);
    *value = (byte_reader){.data = store->value.data, .size = row.size};
    return !ok ? TW_ERROR_MEMORY : found ? TW_OK : TW_ERROR_NOT_FOUND;
}

tw_result store_set(game_store *store, store_space space, const char *key, const void *value,
                    size_t size, sim_problem *problem) {
    if (!check_key(key, problem)) {
        return TW_ERROR_ARGUMENT;
    }
    if (size > STORE_MAX_VALUE_KIB << 10) {
        problem_set(problem, "value", "must be at most %d KiB", STORE_MAX_VALUE_KIB);
        return TW_ERROR_ARGUMENT;
    }
    const store_write write = {space, key, {.data = value, .size = size}};
    return pending_add(&store->pending, &write, false, problem) ? TW_OK : TW_ERROR_MEMORY;
}

tw_result store_walk_keys(game_store *store, const store_walk *walk, sim_problem *problem) {
    const char *prefix = walk->prefix != NULL ? walk->prefix : "";
    const char *after = walk->after != NULL ? walk->after : "";
    sqlite3_stmt *query =
        pending_query(store->pending.keys, walk->space, strcmp(prefix, after) > 0 ? prefix : after);
    bool ok = true;
    for (bool goes_on = true; goes_on && (ok = sql_step(query, &goes_on, problem)) && goes_on;) {
        const char *key = sql_text(query, 0);
        goes_on = strncmp(key, prefix, strlen(prefix)) == 0 &&
                  (strcmp(key, after) == 0 || walk->visit(walk->context, key));
    }
    sqlite3_reset(query);
    return ok ? TW_OK : TW_ERROR_MEMORY;
}
