/* Finds what a body touches in this tick. */
#ifndef SIM_CONTACT_NARROWPHASE_H
#define SIM_CONTACT_NARROWPHASE_H

#include "sim/contact/solver.h"
#include "sim/state/world.h"

/* Fills up to `room` touches between two boats, and returns how many. */
uint32_t touches_between(const sim_level *level, body *a, body *b, touch *found, uint32_t room);

/* Adds the touches with the ground, the solids and the level's walls. */
void touches_with_level(const sim_world *world, body *boat, solver *into);

/* The contact that stands for a rope in this tick. `b` is null for a fixed end. */
touch rope_touch(const sim_world *world, uint32_t index, body *a, body *b);

#endif
