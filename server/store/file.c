#include "server/store/file.h"

#include "levels/file/source.h"
#include "platform/disk.h"
#include "sim/schema/lfs_pointer.h"
#include "sim/schema/schema.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum {
    APPLICATION_ID = 0x54575354, /* "TWST" */
    OPENING_WAIT_MS = 2000,
    /* A reader waits only while another program, which died as it wrote, is being recovered from.
     */
    READING_WAIT_MS = 10,
    COMMIT_WAIT_MS = 50,
    STATEMENT_CAPACITY = 256,
};

#define KEY_COLUMN(name)                                           \
    name " TEXT PRIMARY KEY CHECK (typeof(" name ") = 'text' AND " \
         "length(CAST(" name " AS BLOB)) BETWEEN 1 AND 255)"

/* clang-format off */
static const char schema[] =
    "CREATE TABLE keys (" KEY_COLUMN("key") ", value TEXT NOT NULL);"
    "CREATE TABLE players (" KEY_COLUMN("account") ", value BLOB NOT NULL);"
    "CREATE TABLE progress (stamp INTEGER NOT NULL);";
/* clang-format on */
_Static_assert(STORE_KEY_CAPACITY == 256, "the schema states the limit");

/* clang-format off */
#define STATEMENTS(table, key) {                                                                 \
    "SELECT value FROM " table " WHERE " key " = ?",                                             \
    "SELECT " key " FROM " table " WHERE " key " >= ? ORDER BY 1",                               \
    "SELECT " key ", value FROM " table,                                                         \
    "INSERT INTO " table " (" key ", value) VALUES (?, ?2) ON CONFLICT DO UPDATE SET value = ?2", \
    "DELETE FROM " table " WHERE " key " = ?"}
/* clang-format on */

static const struct {
    const char *find, *keys, *rows, *put, *erase;
} tables[STORE_SPACE_COUNT] = {
    [STORE_KEYS] = STATEMENTS("keys", "key"),
    [STORE_PLAYERS] = STATEMENTS("players", "account"),
};

bool file_path_in(file_path *path, const char *folder, sim_problem *problem) {
    /* SQLite may be built to take such a name for a URI. */
    const char *lead = strncmp(folder, "file:", strlen("file:")) == 0 ? "./" : "";
    const int size = snprintf(path->text, sizeof path->text, "%s%s/" STORE_FILE_NAME, lead, folder);
    return (size_t)size < sizeof path->text ||
           problem_set(problem, "", "%s", strerror(ENAMETOOLONG));
}

/* ---- Steps that both sides take ---- */

static bool connect_to(sqlite3 **db, const file_path *path, int flags, int wait_ms,
                       sim_problem *problem) {
    flags |= SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    return (sqlite3_open_v2(path->text, db, flags, NULL) == SQLITE_OK &&
            sqlite3_busy_timeout(*db, wait_ms) == SQLITE_OK) ||
           sql_fail(*db, problem);
}

/* `has_row` may be null. */
static bool ask(sqlite3 *db, const char *text, int64_t *answer, bool *has_row,
                sim_problem *problem) {
    sqlite3_stmt *query = NULL;
    bool found = false;
    const bool ok = sql_prepare(db, text, &query, problem) && sql_step(query, &found, problem);
    *answer = found ? sqlite3_column_int64(query, 0) : 0;
    if (has_row != NULL) {
        *has_row = found;
    }
    sqlite3_finalize(query);
    return ok;
}

typedef struct file_state {
    bool is_blank, has_stamp;
    uint64_t stamp;
} file_state;

static bool examine(sqlite3 *db, file_state *state, sim_problem *problem) {
    int64_t items = 0, application = 0, version = 0, stamp = 0;
    *state = (file_state){0};
    if (!ask(db, "SELECT count(*) FROM sqlite_master", &items, NULL, problem) ||
        !ask(db, "PRAGMA application_id", &application, NULL, problem) ||
        !ask(db, "PRAGMA user_version", &version, NULL, problem)) {
        return false;
    }
    state->is_blank = items == 0 && application == 0 && version == 0;
    if (state->is_blank) {
        return true;
    }
    if (application != APPLICATION_ID || version < 1) {
        return problem_set(problem, "", "it is some other database");
    }
    if (version > STORE_SCHEMA) {
        return problem_set(problem, "",
                           "made by a newer Truewake: it has schema %" PRId64
                           ", and this build reads %d",
                           version, STORE_SCHEMA);
    }
    const bool ok = ask(db, "SELECT stamp FROM progress", &stamp, &state->has_stamp, problem);
    state->stamp = (uint64_t)stamp;
    return ok;
}

/* The system caches the file, and every commit empties a reader's own cache, so that is small. */
static bool configure(sqlite3 *db, sim_problem *problem) {
    int64_t has_log = 0;
    return sql_run(
               db,
               "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -1000",
               problem) &&
           ask(db, "SELECT journal_mode = 'wal' FROM pragma_journal_mode", &has_log, NULL,
               problem) &&
           (has_log != 0 || problem_set(problem, "", "it cannot have a write-ahead log here"));
}

static bool set_stamp(sqlite3 *db, uint64_t stamp, sim_problem *problem) {
    sqlite3_stmt *insert = NULL;
    const bool ok = sql_run(db, "DELETE FROM progress", problem) &&
                    sql_prepare(db, "INSERT INTO progress VALUES (?)", &insert, problem) &&
                    sqlite3_bind_int64(insert, 1, (int64_t)stamp) == SQLITE_OK &&
                    sql_finish(insert, problem);
    sqlite3_finalize(insert);
    return ok;
}

/* ---- Reading ---- */

static bool is_missing(const char *path) {
    return !disk_has(path) && errno == ENOENT;
}

/* The last connection to close moves a log into the file, and deletes the log. */
static void spare_log(sqlite3 *db, bool spares) {
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, (int)spares, NULL);
}

bool file_open(file_reader *reader, const file_path *path, sim_problem *problem) {
    *reader = (file_reader){0};
    if (is_missing(path->text)) {
        return true;
    }
    char log[sizeof path->text + sizeof "-wal"];
    snprintf(log, sizeof log, "%s-wal", path->text);
    file_state state = {0};
    bool ok = connect_to(&reader->db, path, 0, OPENING_WAIT_MS, problem);
    if (ok) {
        spare_log(reader->db, !is_missing(log));
        ok = sql_run(reader->db, "BEGIN", problem) && examine(reader->db, &state, problem);
    }
    /* Closing a file drops the process's locks on it, so a real database is never opened here. */
    if (!ok && sqlite3_errcode(reader->db) == SQLITE_NOTADB && source_is_lfs_pointer(path->text)) {
        problem_set(problem, "", LFS_POINTER_MESSAGE);
    }
    for (store_space space = 0; ok && !state.is_blank && space < STORE_SPACE_COUNT; space++) {
        ok = sql_prepare(reader->db, tables[space].find, &reader->find[space], problem) &&
             sql_prepare(reader->db, tables[space].keys, &reader->keys[space], problem) &&
             sql_prepare(reader->db, tables[space].rows, &reader->rows[space], problem);
    }
    reader->has_stamp = state.has_stamp;
    reader->stamp = state.stamp;
    if (!ok || state.is_blank) {
        file_close(reader);
    }
    return ok;
}

bool file_check(const file_reader *reader, sim_problem *problem) {
    sqlite3_stmt *query = NULL;
    bool ok = sql_prepare(reader->db, "PRAGMA quick_check(1)", &query, problem) &&
              sql_step(query, &(bool){false}, problem);
    if (ok && strcmp(sql_text(query, 0), "ok") != 0) {
        const char *report = sql_text(query, 0), *last_line = strrchr(report, '\n');
        ok = problem_set(problem, "", "it is damaged: %s", last_line ? last_line + 1 : report);
    }
    sqlite3_finalize(query);
    return ok;
}

bool file_claim(file_reader *reader, uint64_t stamp, sim_problem *problem) {
    sqlite3 *db = reader->db;
    spare_log(db, false);
    const bool ok = sql_run(db, "COMMIT", problem) && configure(db, problem) &&
                    (reader->has_stamp || set_stamp(db, stamp, problem));
    sqlite3_busy_timeout(db, READING_WAIT_MS);
    return ok;
}

void file_close(file_reader *reader) {
    sql_close(reader->db);
    *reader = (file_reader){0};
}

sqlite3_stmt *file_query(sqlite3_stmt *query, const char *key) {
    sqlite3_bind_text(query, 1, key, -1, SQLITE_STATIC);
    return query;
}

/* ---- Writing ---- */

static bool open_for_commits(sqlite3 **db, const file_path *path, sim_problem *problem) {
    const bool ok =
        connect_to(db, path, SQLITE_OPEN_CREATE, COMMIT_WAIT_MS, problem) &&
        configure(*db, problem) &&
        sql_run(*db, "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16000000", problem);
    if (!ok) {
        sql_close(*db);
        *db = NULL;
    }
    return ok;
}

/* Writes to a file that has lost its name would be lost with it. */
static bool is_in_place(sqlite3 *db, sim_problem *problem) {
    int has_moved = 0;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    return has_moved == 0 || problem_set(problem, "", "the file was deleted or moved");
}

/* Before a save replaces what the file holds. */
static bool keep_copy(sqlite3 *db, const file_path *path, const store_note *note,
                      sim_problem *problem) {
    file_state state;
    if (!examine(db, &state, problem)) {
        return false;
    }
    if (state.is_blank || (state.has_stamp && note_follows(note, state.stamp))) {
        return true;
    }
    char name[sizeof path->text + 32], draft[sizeof name + sizeof ".part"];
    snprintf(name, sizeof name, "%s.replaced-%016" PRIx64, path->text, state.stamp);
    snprintf(draft, sizeof draft, "%s.part", name);
    disk_remove(draft);
    sqlite3_stmt *copy = NULL;
    const bool ok = sql_prepare(db, "VACUUM INTO ?", &copy, problem) &&
                    sql_finish(file_query(copy, draft), problem) &&
                    (disk_replace(name, draft) || problem_set(problem, "", "%s", strerror(errno)));
    sqlite3_finalize(copy);
    disk_remove(draft);
    return ok;
}

static bool make_tables(sqlite3 *db, sim_problem *problem) {
    char marks[STATEMENT_CAPACITY];
    snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, STORE_SCHEMA);
    return sql_run(db, marks, problem) && sql_run(db, schema, problem);
}

/* Within the transaction: gives the note the tables that it expects. */
static bool prepare_tables(sqlite3 *db, const store_note *note, sim_problem *problem) {
    file_state state;
    if (!examine(db, &state, problem)) {
        return false;
    }
    if (!note->is_whole && (state.is_blank || state.has_stamp) &&
        !note_follows(note, state.stamp)) {
        return problem_set(problem, "", "another store has been put in its place");
    }
    return state.is_blank
               ? make_tables(db, problem)
               : !note->is_whole || sql_run(db, "DELETE FROM keys; DELETE FROM players", problem);
}

/* So that `sqlite3` shows it, and its functions for JSON take it. */
static bool is_legible(const key_write *write) {
    const char *text = (const char *)write->value.data;
    bool is_text = write->space == STORE_KEYS;
    for (size_t start = 0, at = 0; is_text && at <= write->value.size; at++) {
        if (at == write->value.size || text[at] == '\n' || text[at] == '\r' || text[at] == '\t') {
            is_text = text_is_plain(text + start, at - start);
            start = at + 1;
        }
    }
    return is_text;
}

static bool apply_writes(sqlite3 *db, byte_reader writes, sim_problem *problem) {
    sqlite3_stmt *put[STORE_SPACE_COUNT] = {0}, *erase[STORE_SPACE_COUNT] = {0};
    bool ok = true;
    for (store_space space = 0; ok && space < STORE_SPACE_COUNT; space++) {
        ok = sql_prepare(db, tables[space].put, &put[space], problem) &&
             sql_prepare(db, tables[space].erase, &erase[space], problem);
    }
    for (key_write write; ok && note_next_write(&writes, &write);) {
        const byte_reader *value = &write.value;
        sqlite3_stmt *change = value->size > 0 ? put[write.space] : erase[write.space];
        if (value->size > 0 && is_legible(&write)) {
            sqlite3_bind_text64(change, 2, (const char *)value->data, value->size, SQLITE_STATIC,
                                SQLITE_UTF8);
        } else if (value->size > 0) {
            sqlite3_bind_blob64(change, 2, value->data, value->size, SQLITE_STATIC);
        }
        ok = sql_finish(file_query(change, write.key), problem);
    }
    for (store_space space = 0; space < STORE_SPACE_COUNT; space++) {
        sqlite3_finalize(put[space]);
        sqlite3_finalize(erase[space]);
    }
    return ok;
}

bool file_commit(sqlite3 **connection, const file_path *path, const store_note *note,
                 sim_problem *problem) {
    if (*connection == NULL && !open_for_commits(connection, path, problem)) {
        return false;
    }
    sqlite3 *db = *connection;
    const bool ok = is_in_place(db, problem) &&
                    (!note->is_whole || keep_copy(db, path, note, problem)) &&
                    sql_run(db, "BEGIN IMMEDIATE", problem) && prepare_tables(db, note, problem) &&
                    apply_writes(db, note->writes, problem) &&
                    set_stamp(db, note->stamps.now, problem) && sql_run(db, "COMMIT", problem);
    if (!sqlite3_get_autocommit(db)) {
        sql_run(db, "ROLLBACK", NULL);
    }
    return ok;
}
