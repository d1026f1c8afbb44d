/* Runs a host in real time on its libuv loop, until its time is up or a signal ends it. */
#ifndef SERVER_PROCESS_LOOP_H
#define SERVER_PROCESS_LOOP_H

#include "server/process/host.h"

typedef struct loop_stats {
    uint64_t ticks;
    uint64_t late_ticks; /* Begun only when the next was due already. */
    uint64_t busy_ns;    /* Spent in ticks, with their network work. */
} loop_stats;

/* Either hook may be null. */
typedef struct loop_desc {
    uint64_t max_ticks;  /* 0 is no limit. */
    bool handle_signals; /* SIGINT and SIGTERM then stop the match, and a second one the wait. */
    void *context;
    void (*ready)(void *context); /* Before the first tick, once signals are being handled. */
    void (*each_second)(void *context, const loop_stats *stats);
} loop_desc;

/* Returns when the host has stopped and its clients have been told. False if it could not start. */
bool loop_run(server_host *host, const loop_desc *desc, loop_stats *stats, sim_problem *problem);

#endif
