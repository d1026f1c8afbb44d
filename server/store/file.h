/* The store's SQLite file. It has a write-ahead log, so that no writer ever holds up a reader.
 * Problems have no path. */
#ifndef SERVER_STORE_FILE_H
#define SERVER_STORE_FILE_H

#include "platform/path.h"
#include "server/store/note.h"
#include "server/store/sql.h"

enum {
    STORE_SCHEMA = 1 /* The newest that this build reads, and the one it writes. */
};

typedef struct file_path {
    char text[PATH_CAPACITY];
} file_path;

/* False if it is too long. */
bool file_path_in(file_path *path, const char *folder, sim_problem *problem);

/* ---- Reading. A zeroed reader has no file. ---- */

typedef struct file_reader {
    sqlite3 *db;
    sqlite3_stmt *find[STORE_SPACE_COUNT]; /* Binds a key, and gives its value. */
    sqlite3_stmt *keys[STORE_SPACE_COUNT]; /* Likewise, and gives each key from there on. */
    sqlite3_stmt *rows[STORE_SPACE_COUNT]; /* Gives every key and its value, in any order. */
    bool has_stamp; /* An operator removes it, to have any save go with it. */
    uint64_t stamp; /* When it was opened. */
} file_reader;

/* Succeeds with no file if there is none, or it has no table yet. Unless file_claim follows, the
 * file is left exactly as it was, and reads see it as it was opened. */
bool file_open(file_reader *reader, const file_path *path, sim_problem *problem);

/* Reads every page, and fails on damage. */
bool file_check(const file_reader *reader, sim_problem *problem);

/* Readies the file for commits. One that has no stamp gets this one. */
bool file_claim(file_reader *reader, uint64_t stamp, sim_problem *problem);

void file_close(file_reader *reader);

/* Binds `find` or `keys`. The key must outlive the query. */
sqlite3_stmt *file_query(sqlite3_stmt *query, const char *key);

/* ---- Writing ---- */

/* Applies a note whole or not at all, and syncs it. It opens `*db` if that is null, and makes the
 * file if there is none. It is harmless to apply a note twice. */
bool file_commit(sqlite3 **db, const file_path *path, const store_note *note, sim_problem *problem);

#endif
