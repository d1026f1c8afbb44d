/* From a person's input to the step that the ground allows. */
#ifndef SIM_PEOPLE_GAIT_H
#define SIM_PEOPLE_GAIT_H

#include "sim/state/person.h"

/* Turns a person as their input says, and returns the velocity that they want, Q16 m/s. Bearings
 * count from `north`, which on deck is the boat's own. */
vec3 gait_steer(const sim_world *world, sim_person *person, int64_t speed, angle north);

/* Takes out the part of a step that would go up a cliff. Q16 m, in the world. */
vec3 gait_avoid_cliffs(const sim_world *world, vec3 feet, vec3 travel);

#endif
