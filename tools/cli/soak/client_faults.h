/* What goes wrong for the players of a soak, one fault at a time for each. */
#ifndef TOOLS_CLI_SOAK_CLIENT_FAULTS_H
#define TOOLS_CLI_SOAK_CLIENT_FAULTS_H

#include "tools/testbed/testbed.h"

/* clang-format off */
/* name, how often, the longest in ms, whether it spares those who are still joining */
#define FAULTS(X)            \
    X(calm,  4, 3000, false) \
    X(burst, 4, 1500, false) \
    X(storm, 3, 3000, false) \
    X(delay, 2, 3000, false) \
    X(stall, 2, 3000, false) \
    X(cut,   2, 1000, true)  \
    X(exile, 1, 8000, true)  \
    X(leave, 1, 1000, false) \
    X(drop,  1, 1000, false)
/* clang-format on */

#define FAULT_ONE_MORE(...) +1 /* NOLINT(bugprone-macro-parentheses): a term of a sum. */

enum {
    FAULT_COUNT = 0 FAULTS(FAULT_ONE_MORE)
};

/* A place in the match. Whenever its player has gone, a new one joins, who is likely to follow
 * into other matches. Set `link`, and zero the rest. */
typedef struct fault_victim {
    link_weather link; /* Between faults. */
    testbed_player *player;
    int64_t until_us; /* When the fault in hand ends. */
    bool faulted;
    bool gone; /* A fault has taken the player away. */
} fault_victim;

const char *fault_name(uint32_t fault);

/* Call before each tick. It adds to the count of each fault that it starts. False without memory.
 */
bool faults_advance(fault_victim *victim, net_testbed *bed, random_stream *random,
                    uint64_t counts[FAULT_COUNT]);

#endif
