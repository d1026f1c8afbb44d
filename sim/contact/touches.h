/* Finds what a body touches in this tick. */
#ifndef SIM_CONTACT_TOUCHES_H
#define SIM_CONTACT_TOUCHES_H

#include "sim/contact/solver.h"
#include "sim/world/world.h"

/* Fills up to `room` touches between two boats, and returns how many. */
uint32_t touches_between(const sim_level *level, body *a, body *b, touch *found, uint32_t room);

/* Adds the touches with the ground, the solids and the level's walls. */
void touches_with_level(const sim_world *world, body *boat, solver *into);

#endif
