/* Polygons that cross themselves. The simulation can run an area with such an outline, and a
 * recording may hold one, so it is the compiler that refuses them. */
#ifndef LEVELS_COMPILE_TANGLE_H
#define LEVELS_COMPILE_TANGLE_H

#include "sim/level/level.h"

/* Passes on a level, unless some water, shelter or trigger crosses itself: then it destroys the
 * level and gives null. It takes null. */
sim_level *tangle_refuse(sim_level *level, sim_problem *problem);

#endif
