/* A hull's form: what it hits with, and where it meets the ground. */
#ifndef SIM_LEVEL_HULL_SHAPE_H
#define SIM_LEVEL_HULL_SHAPE_H

#include "sim/level/compiled_class.h"

/* Sets the class's form, skids and bounds, from its class, float points and parts. */
bool hull_shape_build(compiled_class *class, sim_problem *problem);

#endif
