/* The step of everyone who is not seated: on land, on deck, in the water or in the air. */
#ifndef SIM_PEOPLE_WALK_H
#define SIM_PEOPLE_WALK_H

#include "sim/state/world.h"

/* Runs after the forces and before contact, so that a push on a boat meets the ground's
 * friction. */
void people_step(sim_world *world);

#endif
