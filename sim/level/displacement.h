/* Settles which of a class's mass and draught follows from the other, and completes the class. */
#ifndef SIM_LEVEL_DISPLACEMENT_H
#define SIM_LEVEL_DISPLACEMENT_H

#include "sim/level/hull_form.h"

/* Fills in all that a class leaves out, checks it, and builds its form, which must be freed even
 * after a refusal. Completing a complete class changes nothing. */
bool displacement_complete(class_desc *desc, hull_form *form, sim_problem *problem);

/* The waterline at which a complete class floats, in the hull's frame. Refuses a mass that would
 * sink the hull, or hardly wet it. */
bool displacement_waterline(const class_desc *desc, const hull_form *form, int64_t *waterline,
                            sim_problem *problem);

/* The mass of a volume of water. */
decimal displacement_mass(int64_t volume);

#endif
