/* What the `replay` commands share. */
#ifndef TOOLS_CLI_REPLAY_COMMON_H
#define TOOLS_CLI_REPLAY_COMMON_H

#include "net/record/verify.h"
#include "tools/cli/cli.h"

/* Ticks as a recording numbers them, or as "12.5s" of the match's time. Null is the very end. */
typedef struct span_settings {
    const char *from, *to;
} span_settings;

/* clang-format off */
#define SPAN_OPTIONS(type) \
    {"--from", "TICK", "Begin at this tick, or at a time such as 90s", CLI_INTO(type, span.from)}, \
    {"--to", "TICK", "End at this tick or time", CLI_INTO(type, span.to)}
/* clang-format on */

/* Opens a file, brings it to the span's first tick and gives the last, which may lie past the
 * file's. Close the replay in any case. Trouble is printed, except a mismatch on that very tick,
 * which the replay is left to show. */
cli_status replay_open_span(twr_replay *replay, const char *file, const span_settings *span,
                            const cli_context *context, uint64_t *last_tick);

/* Prints why a replay stopped, unless it holds, and gives the exit status for that. */
cli_status replay_conclude(const twr_replay *replay);

/* Its name; or else its place in the level, as in "boats[2]", or its slot, as in "person 3". */
const char *replay_name(const twr_replay *replay, entity_ref entity, char buffer[NAME_CAPACITY]);

#endif
