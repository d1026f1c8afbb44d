/* How people walk, swim, fall and are thrown overboard in physics 1. */
#ifndef SIM_PAST_1_WALK_H
#define SIM_PAST_1_WALK_H

#include "sim/state/world.h"

void physics1_step_people(sim_world *world);
void physics1_abandon_boat(sim_world *world, uint32_t boat);

#endif
