/* One side of a diff: a recording, or a trace in JSON lines. */
#ifndef TOOLS_CLI_REPLAY_DIFF_SIDE_H
#define TOOLS_CLI_REPLAY_DIFF_SIDE_H

#include "tools/cli/cli.h"
#include "tools/cli/replay/differences.h"
#include "tools/cli/replay/trace_lines.h"

typedef struct account {
    const char *file;
    bool is_recording;
    uint64_t tick;
    cli_status status; /* Of trouble, which has been printed. A mismatch is none. */

    twr_replay replay;
    replay_lines lines;

    FILE *text;
    char *buffer;
    size_t buffer_size;
    uint64_t line_number;
    cJSON *line;
} account;

/* Stops at the first tick. Close it whether or not this succeeds. */
bool account_open(account *side, const char *file, sim_path path);
void account_close(account *side);

/* Goes on to the first tick that it has from `tick` on, which may be that of a mismatch. False if
 * there is none. */
bool account_advance(account *side, uint64_t tick);

/* Of the state that it has now. */
uint64_t account_hash(const account *side);

/* Between two that are at the same tick. */
void account_compare(finding_list *list, account *first, account *second);

#endif
