/* A replay as the lines of a trace. */
#ifndef TOOLS_CLI_REPLAY_TRACE_LINES_H
#define TOOLS_CLI_REPLAY_TRACE_LINES_H

#include "net/record/replay.h"
#include "tools/cli/run/trace.h"

#include <cJSON.h>

/* It must not be moved while it is open. */
typedef struct trace_lines {
    const twr_replay *replay;
    trace *log;
    char *name; /* Room for one that has to be made up. */
} trace_lines;

/* False without memory. Close it in any case. */
bool trace_lines_open(trace_lines *lines, const twr_replay *replay, bool with_state);
void trace_lines_close(trace_lines *lines);

/* What trace_write_line would write, for cJSON_Delete. Null without memory. */
cJSON *trace_lines_take(trace_lines *lines);

#endif
