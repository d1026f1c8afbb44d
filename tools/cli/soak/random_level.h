/* The levels of the soak: small and crowded, with every feature that a level can have. */
#ifndef TOOLS_CLI_SOAK_RANDOM_LEVEL_H
#define TOOLS_CLI_SOAK_RANDOM_LEVEL_H

#include "levels/file/report.h"
#include "sim/level/level.h"
#include "sim/number/random.h"

enum {
    ARENA_REACH_M = 70 /* All that is in one lies about this near its middle. */
};

/* `random` picks the tick rate, the view distance, the weather and the rules. As level_parse. */
sim_level *arena_make(random_stream *random, uint32_t players, level_report *report);

#endif
