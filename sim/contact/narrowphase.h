/* The narrowphase: the contact manifolds of a body in this tick. */
#ifndef SIM_CONTACT_NARROWPHASE_H
#define SIM_CONTACT_NARROWPHASE_H

#include "sim/contact/solver.h"
#include "sim/state/world.h"

/* Fills up to `room` manifolds between two boats, and returns how many. */
uint32_t narrowphase_boats(const sim_level *level, body *a, body *b, manifold *found,
                           uint32_t room);

/* Adds a boat's manifolds with the ground, the solids and the level's walls. */
void narrowphase_level(const sim_world *world, body *boat, solver *into);

/* The manifold that stands for a rope in this tick. `b` is null for a fixed end. */
manifold narrowphase_rope(const sim_world *world, uint32_t index, body *a, body *b);

#endif
