/* One side of a diff: a recording, or a trace in JSON lines. */
#ifndef TOOLS_CLI_REPLAY_DIFF_SIDE_H
#define TOOLS_CLI_REPLAY_DIFF_SIDE_H

#include "tools/cli/cli.h"
#include "tools/cli/replay/differences.h"
#include "tools/cli/replay/trace_lines.h"

typedef struct diff_side {
    const char *file;
    bool is_recording;
    uint64_t tick;
    cli_status status; /* Of trouble, which has been printed. A mismatch is none. */

    twr_replay replay;
    trace_lines lines;

    FILE *text;
    char *buffer;
    size_t buffer_size;
    uint64_t line_number;
    cJSON *line;
} diff_side;

/* Stops at the first tick. Close it whether or not this succeeds. */
bool diff_side_open(diff_side *side, const char *file, sim_path path);
void diff_side_close(diff_side *side);

/* Goes on to the first tick that it has from `tick` on, which may be that of a mismatch. False if
 * there is none. */
bool diff_side_advance(diff_side *side, uint64_t tick);

/* Of the state that it has now. */
uint64_t diff_side_hash(const diff_side *side);

/* Between two that are at the same tick. */
void diff_side_compare(difference_list *list, diff_side *first, diff_side *second);

#endif
