/* The ground as hulls, people and rays meet it: the terrain, less the beds that bodies of water
 * hollow in it. Q16 m.
 *
 * A body whose floor lies below the terrain hollows a bed within its outline, with banks that
 * shelve down to that floor. Where two such bodies meet there is no bank between them. */
#ifndef SIM_QUERY_BED_H
#define SIM_QUERY_BED_H

#include "sim/state/environment.h"
#include "sim/state/world.h"

int64_t bed_height(const sim_world *world, int64_t x, int64_t z);

/* The same without a world. */
int64_t bed_height_under(const sim_level *level, const environment *env, int64_t x, int64_t z);

/* The upward normal, Q30. */
vec3 bed_normal(const sim_world *world, int64_t x, int64_t z);

/* Whether a hollow may come within `reach` of a point of the map. */
bool bed_is_hollowed(const sim_world *world, vec3 at, int64_t reach);

/* It changes whenever a hollow does, and is 0 while there is none. */
uint32_t bed_revision(const sim_world *world);

/* The size of the smallest feature that a search within `reach` of a point must not step over. */
int64_t bed_grain(const sim_world *world, vec3 at, int64_t reach);

#endif
