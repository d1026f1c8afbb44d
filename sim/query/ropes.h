/* Where a rope's ends are, for the stages of the step. */
#ifndef SIM_QUERY_ROPES_H
#define SIM_QUERY_ROPES_H

#include "sim/level/compiled_class.h"
#include "sim/state/world.h"

/* The indices of a rope's boats; `other` is -1 for a fixed end. False if one is not in the
 * world. */
bool rope_boats(const sim_world *world, const sim_rope *rope, uint32_t *boat, int32_t *other);

/* From the near end to the far one, Q16 m. An anchor's has no height. */
vec3 rope_span(const sim_world *world, const sim_rope *rope);

/* A rope's ends as levers from the centre of mass of the boat that each is fast to. */
vec3 rope_near_arm(const compiled_class *class, const sim_rope *rope);
vec3 rope_far_arm(const compiled_class *class, const sim_rope *rope);

#endif
