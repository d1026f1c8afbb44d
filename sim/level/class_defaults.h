/* The settings that a class may leave out, and how its settings must fit each other. */
#ifndef SIM_LEVEL_CLASS_DEFAULTS_H
#define SIM_LEVEL_CLASS_DEFAULTS_H

#include "sim/level/class_desc.h"

/* Takes a class that record_check has passed. Completing a complete class changes nothing. */
bool class_complete(class_desc *desc, sim_problem *problem);

#endif
