/* Reads and writes. A pending write hides whatever the file has under its key. */
#include "server/store/store_state.h"

#include "sim/number/assert.h"
#include "sim/schema/schema.h"

#include <string.h>

static bool check_key(const char *key, sim_problem *problem) {
    const size_t size = key != NULL ? strnlen(key, STORE_KEY_CAPACITY) : 0;
    return (size > 0 && size < STORE_KEY_CAPACITY && text_is_plain(key, size)) ||
           problem_set(problem, "key", "must be 1 to %d bytes of plain text",
                       STORE_KEY_CAPACITY - 1);
}

static tw_result fail_to_read(const sim_problem *cause, sim_problem *problem) {
    problem_set(problem, "", "the store cannot be read: %s", cause->message);
    return TW_ERROR_FILE;
}

/* ---- Reading ---- */

/* Leaves the value of the query's row in `value`, with a terminator. */
static bool fetch(game_store *store, sqlite3_stmt *query, bool *found, sim_problem *problem) {
    bool ok = sql_step(query, found, problem);
    const byte_reader row = *found ? sql_bytes(query, 0) : (byte_reader){0};
    twr_buffer_clear(&store->value);
    ok = ok && ((twr_buffer_put(&store->value, row.data, row.size) &&
                 twr_buffer_put(&store->value, "", 1)) ||
                problem_set(problem, "", "out of memory"));
    sqlite3_reset(query);
    return ok;
}

tw_result store_get(game_store *store, store_space space, const char *key, byte_reader *value,
                    sim_problem *problem) {
    ASSERT(space < STORE_SPACE_COUNT);
    *value = (byte_reader){0};
    if (!check_key(key, problem)) {
        return TW_ERROR_ARGUMENT;
    }
    store->reads++;
    sim_problem cause;
    bool found = false;
    if (!fetch(store, pending_query(store->pending.find, space, key), &found, &cause) ||
        (!found && store_reads_file(store) &&
         !fetch(store, file_query(store->file.find[space], key), &found, &cause))) {
        return fail_to_read(&cause, problem);
    }
    *value = (byte_reader){.data = store->value.data, .size = store->value.size - 1};
    return value->size > 0 ? TW_OK : TW_ERROR_NOT_FOUND;
}

typedef struct key_cursor {
    sqlite3_stmt *query; /* Null has no keys. */
    const char *key;     /* Null at the end. */
} key_cursor;

static bool advance(key_cursor *cursor, const char *prefix, sim_problem *problem) {
    bool has_row = false;
    const bool ok = cursor->query == NULL || sql_step(cursor->query, &has_row, problem);
    const char *key = has_row ? sql_text(cursor->query, 0) : NULL;
    cursor->key = key != NULL && strncmp(key, prefix, strlen(prefix)) == 0 ? key : NULL;
    return ok;
}

tw_result store_walk_keys(game_store *store, const store_walk *walk, sim_problem *problem) {
    const char *prefix = walk->prefix != NULL ? walk->prefix : "";
    const char *after = walk->after != NULL ? walk->after : "";
    const char *first = strcmp(prefix, after) > 0 ? prefix : after;
    key_cursor pending = {.query = pending_query(store->pending.keys, walk->space, first)};
    key_cursor filed = {
        .query = store_reads_file(store) ? file_query(store->file.keys[walk->space], first) : NULL};
    sim_problem cause;
    bool ok = advance(&pending, prefix, &cause) && advance(&filed, prefix, &cause);
    while (ok && (pending.key != NULL || filed.key != NULL)) {
        const int order = pending.key == NULL ? 1
                          : filed.key == NULL ? -1
                                              : strcmp(pending.key, filed.key);
        const char *key = order <= 0 ? pending.key : filed.key;
        const bool is_removed = order <= 0 && sqlite3_column_int64(pending.query, 1) == 0;
        if (!is_removed && strcmp(key, after) != 0 && !walk->visit(walk->context, key)) {
            break;
        }
        ok = (order > 0 || advance(&pending, prefix, &cause)) &&
             (order < 0 || advance(&filed, prefix, &cause));
    }
    sqlite3_reset(pending.query);
    sqlite3_reset(filed.query);
    return ok ? TW_OK : fail_to_read(&cause, problem);
}

/* ---- Writing ---- */

static bool add_write(game_store *store, const key_write *write, sim_problem *problem) {
    const bool may_have_file = store->committer != NULL || store->file.db != NULL;
    store->note_is_current = false;
    return pending_add(&store->pending, write, may_have_file, problem);
}

bool store_take_writes(game_store *store, const store_note *note, sim_problem *problem) {
    bool ok = true;
    byte_reader writes = note->writes;
    for (key_write write; ok && note_next_write(&writes, &write);) {
        ok = add_write(store, &write, problem);
    }
    return ok;
}

static bool check_write(store_space space, const char *key, const void *value, size_t size,
                        sim_problem *problem) {
    const int most_kib = space == STORE_PLAYERS ? STORE_MAX_PLAYER_KIB : STORE_MAX_VALUE_KIB;
    return check_key(key, problem) &&
           (size <= (size_t)most_kib << 10 ||
            problem_set(problem, "value", "must be at most %d KiB", most_kib)) &&
           (value != NULL || size == 0 || problem_set(problem, "value", "is null"));
}

tw_result store_set(game_store *store, store_space space, const char *key, const void *value,
                    size_t size, sim_problem *problem) {
    ASSERT(space < STORE_SPACE_COUNT);
    if (!check_write(space, key, value, size, problem)) {
        return TW_ERROR_ARGUMENT;
    }
    const key_write write = {space, key, {.data = size > 0 ? value : NULL, .size = size}};
    if (!add_write(store, &write, problem)) {
        return TW_ERROR_MEMORY;
    }
    store->stamps.now = note_stamp_after(store->stamps.now, &write);
    store->writes++;
    return TW_OK;
}

bool store_has_room(const game_store *store, size_t bytes, sim_problem *problem) {
    return store->pending.bytes + bytes <= (STORE_MAX_PENDING_MIB << 20) + store->restored_bytes ||
           problem_set(problem, "", "%s %d MiB",
                       store->committer != NULL
                           ? "the writes that wait for the store's file may take at most"
                           : "without a folder to record into, the store holds at most",
                       STORE_MAX_PENDING_MIB);
}

static bool is_within_limits(const game_store *store, size_t bytes, bool removes,
                             sim_problem *problem) {
    if (store->tick_writes >= STORE_MAX_TICK_WRITES ||
        store->tick_bytes + bytes > STORE_MAX_TICK_KIB << 10) {
        return problem_set(problem, "", "the store takes at most %d writes and %d KiB in one tick",
                           STORE_MAX_TICK_WRITES, STORE_MAX_TICK_KIB);
    }
    return removes || store_has_room(store, bytes, problem);
}

tw_result store_set_limited(game_store *store, const char *key, const void *value, size_t size,
                            sim_problem *problem) {
    if (!check_write(STORE_KEYS, key, value, size, problem)) {
        store->refusals++;
        return TW_ERROR_ARGUMENT;
    }
    const size_t bytes = strlen(key) + size;
    if (!is_within_limits(store, bytes, size == 0, problem)) {
        store->refusals++;
        return TW_ERROR_FULL;
    }
    store->tick_writes++;
    store->tick_bytes += bytes;
    return store_set(store, STORE_KEYS, key, value, size, problem);
}
