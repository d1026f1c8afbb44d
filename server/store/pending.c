#include "server/store/pending.h"

#include <string.h>

/* Without auto_vacuum, the memory of the largest backlog would be kept for good. */
static const char schema[] = "PRAGMA auto_vacuum = FULL;"
                             "PRAGMA temp_store = MEMORY;"
                             "CREATE TABLE writes (serial INTEGER PRIMARY KEY, space INTEGER,"
                             "    key TEXT, value BLOB, UNIQUE (space, key))";

bool pending_open(pending_writes *pending, sim_problem *problem) {
    *pending = (pending_writes){0};
    const struct {
        sqlite3_stmt **statement;
        const char *text;
    } statements[] = {
        {&pending->insert, "REPLACE INTO writes (space, key, value, serial) VALUES (?, ?, ?, ?)"},
        {&pending->erase, "DELETE FROM writes WHERE space = ? AND key = ?"},
        {&pending->drop, "DELETE FROM writes WHERE serial <= ?"},
        {&pending->measure,
         "SELECT count(*), total(length(CAST(key AS BLOB))) + total(length(value)) FROM writes"},
        {&pending->find, "SELECT value FROM writes WHERE space = ? AND key = ?"},
        {&pending->keys,
         "SELECT key, length(value) FROM writes WHERE space = ? AND key >= ? ORDER BY key"},
        {&pending->in_order, "SELECT space, key, value FROM writes ORDER BY serial"},
    };
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    bool ok = (sqlite3_open_v2(":memory:", &pending->db, flags, NULL) == SQLITE_OK ||
               sql_fail(pending->db, problem)) &&
              sql_run(pending->db, schema, problem);
    for (size_t i = 0; ok && i < sizeof statements / sizeof *statements; i++) {
        ok = sql_prepare(pending->db, statements[i].text, statements[i].statement, problem);
    }
    return ok;
}

void pending_close(pending_writes *pending) {
    sql_close(pending->db);
}

sqlite3_stmt *pending_query(sqlite3_stmt *query, store_space space, const char *key) {
    sqlite3_bind_int(query, 1, (int)space);
    sqlite3_bind_text(query, 2, key, -1, SQLITE_STATIC);
    return query;
}

bool pending_add(pending_writes *pending, const key_write *write, bool hides,
                 sim_problem *problem) {
    const size_t key_size = strlen(write->key);
    bool had = false;
    const bool looked =
        sql_step(pending_query(pending->find, write->space, write->key), &had, problem);
    const size_t old_bytes = had ? key_size + sql_bytes(pending->find, 0).size : 0;
    sqlite3_reset(pending->find);

    const bool keeps = hides || write->value.size > 0;
    if (keeps) {
        sqlite3_bind_blob64(pending->insert, 3, write->value.data, write->value.size,
                            SQLITE_STATIC);
        sqlite3_bind_int64(pending->insert, 4, pending->last_serial + 1);
    }
    sqlite3_stmt *change = keeps ? pending->insert : pending->erase;
    if (!looked || !sql_finish(pending_query(change, write->space, write->key), problem)) {
        return false;
    }
    pending->last_serial++;
    pending->count = pending->count - had + keeps;
    pending->bytes = pending->bytes - old_bytes + (keeps ? key_size + write->value.size : 0);
    return true;
}

bool pending_drop(pending_writes *pending, int64_t serial, sim_problem *problem) {
    sqlite3_bind_int64(pending->drop, 1, serial);
    const bool dropped =
        sql_finish(pending->drop, problem) && sql_step(pending->measure, &(bool){false}, problem);
    if (dropped) {
        pending->count = (uint64_t)sqlite3_column_int64(pending->measure, 0);
        pending->bytes = (uint64_t)sqlite3_column_int64(pending->measure, 1);
    }
    sqlite3_reset(pending->measure);
    return dropped;
}
