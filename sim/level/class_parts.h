/* Compiles all of a class but how it floats. Both take a complete description. */
#ifndef SIM_LEVEL_CLASS_PARTS_H
#define SIM_LEVEL_CLASS_PARTS_H

#include "sim/level/compiled_class.h"

/* Starts a class afresh, as a rigid body: its mass, its inertia and its collision shape. */
bool class_compile_body(compiled_class *class, const class_desc *desc, sim_problem *problem);

/* Its drive, steering, trim and damage. The float points must be placed first. */
void class_compile_handling(compiled_class *class, uint32_t tick_rate);

#endif
