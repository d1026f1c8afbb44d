/* Keeps the kernel's arithmetic stable and within its formats, for any state of a class. */
#ifndef SIM_LEVEL_CLASS_LIMITS_H
#define SIM_LEVEL_CLASS_LIMITS_H

#include "sim/level/compiled_class.h"

/* Refuses a class that could diverge or overflow, and sets the limits on the moment of its lift. */
bool class_limits_apply(compiled_class *class, uint32_t tick_rate, sim_problem *problem);

#endif
