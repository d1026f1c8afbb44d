/* What goes wrong for the players of a soak, one fault at a time for each. */
#ifndef TOOLS_SOAK_FAULTS_H
#define TOOLS_SOAK_FAULTS_H

#include "tools/soak/testbed.h"

/* clang-format off */
#define FAULTS(X)                \
    /* name, how often, most ms */ \
    X(calm,  4, 3000)            \
    X(burst, 4, 1500)            \
    X(storm, 3, 3000)            \
    X(delay, 2, 3000)            \
    X(stall, 2, 3000)            \
    X(leave, 1, 1000)            \
    X(drop,  1, 1000)
/* clang-format on */

#define FAULT_ONE_MORE(...) +1 /* NOLINT(bugprone-macro-parentheses): a term of a sum. */

enum {
    FAULT_COUNT = 0 FAULTS(FAULT_ONE_MORE)
};

/* A place in the match. Whenever its player has gone, a new one joins. Set `link`, and zero the
 * rest. */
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
