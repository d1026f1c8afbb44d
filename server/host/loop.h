/* Runs a host in real time on its libuv loop, until its time is up, its rules end the match or a
 * signal does. */
#ifndef SERVER_HOST_LOOP_H
#define SERVER_HOST_LOOP_H

#include "server/host/host.h"

typedef struct loop_stats {
    uint64_t ticks;
    uint64_t late_ticks; /* Begun only when the next was due already. */
    uint64_t busy_ns;    /* Spent in ticks, with their network work. */
} loop_stats;

typedef struct loop_desc {
    uint64_t max_ticks;  /* 0 is no limit. */
    bool handle_signals; /* SIGINT and SIGTERM then stop the match, and a second one the wait. */
    /* Null leaves SIGHUP alone. One that comes of a terminal's closing stops the match instead. */
    void (*on_sighup)(void *context);
    void *context;
} loop_desc;

/* Returns when the host has stopped and its clients have been told. False if it could not start.
 * It adds to `stats` as it goes. */
bool loop_run(server_host *host, const loop_desc *desc, loop_stats *stats, sim_problem *problem);

/* For a loop of another's: one tick, and after host_stop the wait for clients to be told. */
void loop_tick(server_host *host, loop_stats *stats);
void loop_linger(server_host *host);

#endif
