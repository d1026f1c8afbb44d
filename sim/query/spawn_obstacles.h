/* Finds stretches of the map in which no boat can spawn, so that the search for a spot can skip
 * them. */
#ifndef SIM_QUERY_SPAWN_OBSTACLES_H
#define SIM_QUERY_SPAWN_OBSTACLES_H

#include "sim/level/compiled_class.h"
#include "sim/state/world.h"

/* Q16 m. */
typedef struct spawn_obstacles {
    const sim_world *world;
    int64_t radius;
    int64_t lowest, highest; /* Where a corner of the hull could rest, on any water of the world. */
} spawn_obstacles;

spawn_obstacles spawn_obstacles_of(const sim_world *world, const compiled_class *class);

/* Within this distance of a spot, a hull that is afloat is sure to be beyond the walls or inside a
 * solid. Negative if even the spot itself may be free. */
int64_t spawn_blocked_radius(const spawn_obstacles *query, vec3 at);

#endif
