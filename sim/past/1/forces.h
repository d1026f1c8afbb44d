/* The hull's forces in physics 1: waves lift and do not push, and weight has no place. */
#ifndef SIM_PAST_1_FORCES_H
#define SIM_PAST_1_FORCES_H

#include "sim/hull/sea_block.h"
#include "sim/state/world.h"

void physics1_apply_forces(sim_world *world, uint32_t block, sea_block *sea);

/* People weigh nothing. */
void physics1_weigh_crews(sim_world *world);

#endif
