/* Compiles how a class floats: its float points, its cells and its compartments. */
#ifndef SIM_LEVEL_FLOTATION_H
#define SIM_LEVEL_FLOTATION_H

#include "sim/level/compiled_class.h"

/* Takes a class whose body is compiled, and its form, which it may reorder or replace. */
bool flotation_compile(compiled_class *class, hull_form *form, uint32_t tick_rate,
                       sim_problem *problem);

#endif
