/* The writes that are not yet in the store's file, in a database in memory. It keeps only the last
 * for each key, so a key that is written in every tick costs no more than any other. */
#ifndef SERVER_STORE_PENDING_H
#define SERVER_STORE_PENDING_H

#include "server/store/note.h"
#include "server/store/sql.h"

typedef struct pending_writes {
    sqlite3 *db;
    sqlite3_stmt *insert, *erase, *drop, *measure;
    sqlite3_stmt *find;     /* Binds a space and a key, and gives the value. */
    sqlite3_stmt *keys;     /* Likewise, and gives each key from there on, and its value's size. */
    sqlite3_stmt *in_order; /* Gives the space, key and value of each, the oldest first. */
    int64_t last_serial;    /* Each write has the next. */
    uint64_t count, bytes;  /* Of keys and values. */
} pending_writes;

/* Close it whether or not this succeeds. */
bool pending_open(pending_writes *pending, sim_problem *problem);
void pending_close(pending_writes *pending);

/* A removal is kept like any write if it `hides` what a file may hold. */
bool pending_add(pending_writes *pending, const key_write *write, bool hides, sim_problem *problem);

/* Forgets the writes up to that one. */
bool pending_drop(pending_writes *pending, int64_t serial, sim_problem *problem);

/* Binds `find` or `keys`. The key must outlive the query. */
sqlite3_stmt *pending_query(sqlite3_stmt *query, store_space space, const char *key);

#endif
