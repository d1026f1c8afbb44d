/* Polygons that cross themselves. The simulation can run an area with such an outline, and a
 * recording may hold one, so it is the compiler that refuses them. */
#ifndef LEVELS_COMPILE_TANGLE_H
#define LEVELS_COMPILE_TANGLE_H

#include "sim/level/level.h"
#include "sim/number/vector.h"

#define TANGLE_LIMIT ONE(29)

/* Corners are on the map, in Q8 m within TANGLE_LIMIT, and their array is used as scratch. An
 * outline may touch itself. */
bool tangle_found(vec3 *corners, uint32_t count);

/* Passes on a level, unless some water, shelter or trigger crosses itself: then it destroys the
 * level and gives null. It takes null. */
sim_level *tangle_refuse(sim_level *level, sim_problem *problem);

#endif
