/* A server with no client whose store a test uses, and the store's file as an operator sees it. Any
 * failure here fails the test.
 *
 *   TestSuite(name, .init = folder_enter, .fini = keeper_close); */
#ifndef TESTS_SERVER_STORE_FIXTURE_H
#define TESTS_SERVER_STORE_FIXTURE_H

#include "tests/server/fixture.h"

#include <sqlite3.h>

#define STORE_FILE "saves/store.sqlite"
#define SUPERVISED .record_dir = "saves", .resume = "saves"

extern tw_server *keeper;
extern char keeper_log[1 << 14]; /* Of the last one that was started. */

/* It is unpaced, and has no socket. The second gives the error, and expects one. */
void keeper_start(tw_server_desc desc);
const char *keeper_refuse(tw_server_desc desc);
void keeper_stop(void);
void keeper_close(void);

void keeper_run(uint32_t ticks);
void keeper_settle(void); /* Runs until the file has every write. */

/* A value of null removes the key, and one that is not there reads as "". */
void keeper_write(const char *key, const char *value);
const char *keeper_read(const char *key);

/* Runs statements on a connection of their own. It gives the rows, as `sqlite3` would but with
 * spaces between them, until the next call. */
const char *operator_ask(const char *file, const char *statements);

/* Holds the lock that a writer needs, until the connection is closed. */
sqlite3 *operator_lock(void);

void shell(const char *command);
void pause_us(uint32_t microseconds); /* Under a second. */

#endif
