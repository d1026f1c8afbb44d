/* What stands in a person's way in physics 1, where someone on deck meets none of it. */
#ifndef SIM_PAST_1_OBSTACLES_H
#define SIM_PAST_1_OBSTACLES_H

#include "sim/people/surroundings.h"

/* Slides a tick's travel, Q16 m, along the hulls and solids in its way. A person on foot who walks
 * into a small boat pushes it. */
vec3 physics1_avoid_obstacles(sim_world *world, const sim_person *person, const neighbours *near,
                              vec3 travel);

/* Whether a person could be at a point without being inside a solid or, if `hulls_too`, a hull.
 * The step must not ask about hulls, because that looks at boats outside the person's group. */
bool physics1_has_room(const sim_world *world, vec3 feet, bool hulls_too);

#endif
