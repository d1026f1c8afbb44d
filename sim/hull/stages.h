/* The stages of the step that run the hull kernel on a block of boats. */
#ifndef SIM_HULL_STAGES_H
#define SIM_HULL_STAGES_H

#include "sim/hull/sea_block.h"
#include "sim/state/world.h"

void hull_apply_forces(sim_world *world, uint32_t block, sea_block *sea);
void hull_integrate(sim_world *world, uint32_t block);

#endif
