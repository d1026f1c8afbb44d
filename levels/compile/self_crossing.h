/* Polygons that cross themselves. The simulation can run an area with such an outline, and a
 * recording may hold one, so it is the compiler that refuses them. */
#ifndef LEVELS_COMPILE_SELF_CROSSING_H
#define LEVELS_COMPILE_SELF_CROSSING_H

#include "sim/level/level.h"

/* Gives `level` back, unless the outline of some water, shelter or trigger crosses itself: then it
 * destroys the level and gives null. `level` may be null. */
sim_level *refuse_self_crossing(sim_level *level, sim_problem *problem);

#endif
