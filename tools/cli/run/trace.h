/* The trace: a world's state and events as lines of JSON. docs/scenarios.md lists the keys. */
#ifndef TOOLS_CLI_RUN_TRACE_H
#define TOOLS_CLI_RUN_TRACE_H

#include "net/client/game_data.h"
#include "sim/step/step.h"

#include <stdio.h>

/* Gives the name of a boat, a person, a solid or a body of water. */
typedef struct trace_names {
    const char *(*find)(const void *context, field_target target, int64_t id);
    const void *context;
} trace_names;

typedef struct trace trace;

/* Null without memory. */
trace *trace_create(const sim_world *world, trace_names names);
void trace_destroy(trace *log);

/* Adds all that is hashed: each entity's fields, and the hash of the environment. */
void trace_include_state(trace *log);

/* Adds the values that `game` holds for each boat and person. It must outlast the trace. */
void trace_include_values(trace *log, const client_game *game);

/* Keeps the events of the step just taken for the next line. False without memory. */
bool trace_gather(trace *log);

void trace_write_line(trace *log, FILE *out);

#endif
