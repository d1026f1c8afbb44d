/* The few steps of SQLite's interface that the store repeats. */
#ifndef SERVER_STORE_SQL_H
#define SERVER_STORE_SQL_H

#include "sim/schema/bytes.h"
#include "sim/schema/problem.h"

#include <sqlite3.h>

/* Describes the connection's last failure, and returns false. A lock is a transient problem. */
bool sql_fail(sqlite3 *db, sim_problem *problem);

bool sql_run(sqlite3 *db, const char *statements, sim_problem *problem);
bool sql_prepare(sqlite3 *db, const char *text, sqlite3_stmt **statement, sim_problem *problem);

/* Steps a statement that gives no rows, and resets it. */
bool sql_finish(sqlite3_stmt *statement, sim_problem *problem);

/* Steps a query. False if that fails; otherwise `has_row` tells whether it is at a row. */
bool sql_step(sqlite3_stmt *query, bool *has_row, sim_problem *problem);

/* Both hold until the query next steps or is reset. */
const char *sql_text(sqlite3_stmt *query, int column);
byte_reader sql_bytes(sqlite3_stmt *query, int column);

/* Closes a connection with all its statements. Null is allowed. */
void sql_close(sqlite3 *db);

#endif
