/* A polar: the speed of a boat under sail, by the true wind's speed and angle. */
#ifndef SIM_LEVEL_POLAR_H
#define SIM_LEVEL_POLAR_H

#include "sim/level/class_desc.h"

/* A knot is so many metres an hour. */
#define KNOT_METRES INT64_C(1852)

/* That of a class, or null. */
const polar_desc *polar_of(const class_desc *class);

/* That it is a whole table, whose winds and angles rise. */
bool polar_check(const polar_desc *polar, sim_problem *problem);

/* Both speeds are in m/s. It runs straight between the table's entries, from nothing in a calm and
 * head to wind, and keeps the last beyond them. */
decimal polar_speed(const polar_desc *polar, decimal wind, decimal degrees);

#endif
