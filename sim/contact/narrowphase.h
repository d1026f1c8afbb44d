/* The narrowphase: the contact manifolds of a body in this tick. */
#ifndef SIM_CONTACT_NARROWPHASE_H
#define SIM_CONTACT_NARROWPHASE_H

#include "sim/contact/rules.h"

/* Turns a patch, which is in A's frame, into the points and normal of a manifold. */
void narrowphase_fill(manifold *t, const patch *found, const relative_motion *relative);

/* Fills up to `room` manifolds between two boats, and returns how many. */
uint32_t narrowphase_boats(const sim_level *level, const contact_rules *rules, body *a, body *b,
                           manifold *found, uint32_t room);

/* Adds a boat's manifolds with the ground, the solids, and the edges of the level and its waters.
 */
void narrowphase_level(const sim_world *world, const contact_rules *rules, body *boat,
                       solver *into);

/* The manifold that stands for a rope in this tick. `b` is null for a fixed end. */
manifold narrowphase_rope(const sim_world *world, uint32_t index, body *a, body *b);

#endif
