#include "server/store/sql.h"

#include "platform/disk.h"

#include <string.h>

bool sql_fail(sqlite3 *db, sim_problem *problem) {
    const int code = sqlite3_errcode(db);
    const int error = code == SQLITE_IOERR || code == SQLITE_CANTOPEN
                          ? disk_errno_of(sqlite3_system_errno(db))
                          : 0;
    problem_set(problem, "", "%s%s%s", sqlite3_errmsg(db), error != 0 ? ": " : "",
                error != 0 ? strerror(error) : "");
    return problem_set_transient(problem, code == SQLITE_BUSY);
}

bool sql_run(sqlite3 *db, const char *statements, sim_problem *problem) {
    return sqlite3_exec(db, statements, NULL, NULL, NULL) == SQLITE_OK || sql_fail(db, problem);
}

bool sql_prepare(sqlite3 *db, const char *text, sqlite3_stmt **statement, sim_problem *problem) {
    return sqlite3_prepare_v2(db, text, -1, statement, NULL) == SQLITE_OK || sql_fail(db, problem);
}

bool sql_finish(sqlite3_stmt *statement, sim_problem *problem) {
    const bool done = sql_step(statement, &(bool){false}, problem);
    sqlite3_reset(statement);
    return done;
}

bool sql_step(sqlite3_stmt *query, bool *has_row, sim_problem *problem) {
    const int code = sqlite3_step(query);
    *has_row = code == SQLITE_ROW;
    return *has_row || code == SQLITE_DONE || sql_fail(sqlite3_db_handle(query), problem);
}

const char *sql_text(sqlite3_stmt *query, int column) {
    const char *text = (const char *)sqlite3_column_text(query, column);
    return text != NULL ? text : "";
}

byte_reader sql_bytes(sqlite3_stmt *query, int column) {
    const uint8_t *data = sqlite3_column_blob(query, column);
    return (byte_reader){.data = data, .size = (size_t)sqlite3_column_bytes(query, column)};
}

void sql_close(sqlite3 *db) {
    for (sqlite3_stmt *each; db != NULL && (each = sqlite3_next_stmt(db, NULL)) != NULL;) {
        sqlite3_finalize(each);
    }
    sqlite3_close(db);
}
