/* What stands in a person's way. People give way to everything, and pass through each other. */
#ifndef SIM_PEOPLE_OBSTACLES_H
#define SIM_PEOPLE_OBSTACLES_H

#include "sim/state/world.h"

enum {
    PERSON_MAX_NEIGHBOURS = 16
};

/* The boats that a person might touch in this tick, in order. If there are more, these are the
 * boats with the lowest ids. */
typedef struct neighbours {
    uint32_t count;
    uint32_t boats[PERSON_MAX_NEIGHBOURS];
} neighbours;

/* Slides a tick's travel, Q16 m, along the hulls and solids in its way. A person on foot who walks
 * into a small boat pushes it. */
vec3 obstacles_avoid(sim_world *world, const sim_person *person, const neighbours *near,
                     vec3 travel);

/* Whether a person could be at a point without being inside a solid or, if `hulls_too`, a hull.
 * The step must not ask about hulls, because that looks at boats outside the person's group. */
bool obstacles_leave_room(const sim_world *world, vec3 feet, bool hulls_too);

#endif
