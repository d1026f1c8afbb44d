/* A person on foot who walks into a small boat pushes it. */
#ifndef SIM_PEOPLE_PUSH_H
#define SIM_PEOPLE_PUSH_H

#include "sim/state/world.h"

/* A constraint on a step: travel along `normal`, which is horizontal, must be at least `least`. */
typedef struct wall {
    vec3 normal;
    int64_t least;
} wall;

/* Pushes the boat in the direction of the step, and returns what is left of the step. The step is
 * shortened and not deflected, or the person would slide off a pointed bow. */
vec3 push_boat(sim_world *world, uint32_t boat, const wall *against, vec3 travel);

#endif
