/* What can be learnt of a mismatch from the file alone, and how to learn the rest. */
#ifndef TOOLS_CLI_REPLAY_MISMATCH_H
#define TOOLS_CLI_REPLAY_MISMATCH_H

#include "tools/cli/replay/differences.h"

/* For a replay that stopped at a mismatch. The recording's side comes first. Nothing is found
 * unless the tick has a keyframe, or a small change to one field gives the recorded hash. */
void mismatch_find(twr_replay *replay, difference_list *list);

/* Each gives the differences, or if there are none, the commands that will get them. */
void mismatch_put(json_line *line, const twr_replay *replay, const difference_list *list);
void mismatch_print(const twr_replay *replay, const difference_list *list);

#endif
