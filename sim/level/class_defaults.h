/* The settings that a class may leave out, and how its settings must fit each other. */
#ifndef SIM_LEVEL_CLASS_DEFAULTS_H
#define SIM_LEVEL_CLASS_DEFAULTS_H

#include "sim/level/class_desc.h"

/* Takes a class that record_check has passed, and that has its size and its draught. Filling it in
 * again changes nothing. `float_size` and `leeway` stay out if they are left out. */
void class_fill_defaults(class_desc *c);

/* Puts a point that was left out on the centre line. */
void class_default_point(decimal point[3], decimal y, decimal z);

bool class_check_settings(const class_desc *desc, sim_problem *problem);

#endif
