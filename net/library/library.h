/* The inside of a tw_client, and the manners of the ABI. Tests and tools may reach the core through
 * this; a game cannot. */
#ifndef NET_LIBRARY_LIBRARY_H
#define NET_LIBRARY_LIBRARY_H

#include "net/client/client.h"
#include "net/library/dialer.h"
#include "net/library/views/state.h"

typedef struct offline_stage offline_stage;

struct tw_client {
    offline_stage *offline; /* Null for a client of a server. */
    bool own_transport;
    client_dialer dialer;
    secure_channel secure;
    uint32_t buttons_down;
    net_client core;
    view_state views;
};

/* Copies a struct to a caller whose idea of its size may be older or newer. */
tw_result library_give(void *to, uint32_t to_size, const void *from, size_t from_size);

#define LIBRARY_UNKNOWN_BITS "has a flag or a reserved member that this version does not know"

/* Copies a caller's struct that starts with its own size. */
bool library_take(void *to, size_t to_size, const void *from);

/* Writes a problem into a caller's `error`, which may be null, and hands the result on. */
tw_result library_explain(tw_result result, const sim_problem *problem, char *error,
                          uint32_t error_size);

/* offline/stage.c */
void offline_update(offline_stage *stage, double now_seconds);
void offline_destroy(offline_stage *stage); /* Null is allowed. */

#endif
