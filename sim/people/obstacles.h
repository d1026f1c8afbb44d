/* What stands in a person's way. People give way to everything, and pass through each other. */
#ifndef SIM_PEOPLE_OBSTACLES_H
#define SIM_PEOPLE_OBSTACLES_H

#include "sim/people/surroundings.h"

/* Slides a tick's travel, Q16 m in the frame of the surroundings, along the solids, hulls and edges
 * of water in its way. What is moving carries the person before it, and a person on foot pushes a
 * small boat. False if they are squeezed, so that no travel would do. */
bool obstacles_avoid(sim_world *world, surroundings *s, vec3 feet, person_stance stance,
                     vec3 *travel);

#endif
