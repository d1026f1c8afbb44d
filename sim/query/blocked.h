/* Stretches of the map in which no boat can start, which a search may pass over unseen. */
#ifndef SIM_QUERY_BLOCKED_H
#define SIM_QUERY_BLOCKED_H

#include "sim/level/compiled_class.h"
#include "sim/state/world.h"

/* Q16 m. */
typedef struct blocked_query {
    const sim_world *world;
    int64_t radius;
    int64_t lowest, highest; /* Where a corner of the hull could rest, on any water of the world. */
} blocked_query;

blocked_query blocked_prepare(const sim_world *world, const compiled_class *class);

/* Within this distance of a spot, a hull that is afloat is sure to be beyond the walls or inside a
 * solid. Negative if that is not sure even of the spot itself. */
int64_t blocked_reach(const blocked_query *query, vec3 at);

#endif
