/* Builds a hull's collision shape, and the points that are tested against the ground. */
#ifndef SIM_LEVEL_HULL_SHAPE_H
#define SIM_LEVEL_HULL_SHAPE_H

#include "sim/level/compiled_class.h"

/* Sets the shape, the ground points and the bounds, from the description, the float points and the
 * parts. */
bool hull_shape_build(compiled_class *class, sim_problem *problem);

#endif
