/* One way of making a server's tick long. */
#ifndef TOOLS_CLI_BENCH_STALLS_CASE_H
#define TOOLS_CLI_BENCH_STALLS_CASE_H

#include <stdbool.h>
#include <stdio.h>
#include <truewake/server.h>

#define STALL_LEVEL_FILE "stall.json"

typedef struct stall_case {
    const char *name, *summary;
    void (*write_level)(FILE *out); /* The keys of STALL_LEVEL_FILE. */
    const char *rules;              /* Lua, or null. */
    uint32_t ticks;
    /* Either may be null. The first is off the clock, and the second counts with the next tick. */
    bool (*prepare)(tw_server *server);
    bool (*act)(tw_server *server, uint32_t tick);
    /* Whether what the case is about came to pass. Without it, the rules must have called
     * game.finish. */
    bool (*has_happened)(tw_server *server);
} stall_case;

/* They end with one that has no name. */
extern const stall_case stall_cases[];

#endif
