/* Amphibians: the choice between their two modes, and driving ashore. */
#ifndef SIM_HULL_WHEELS_H
#define SIM_HULL_WHEELS_H

#include "sim/hull/sea_block.h"
#include "sim/state/world.h"

/* Runs after the kernel's forces, for the amphibians of a block. */
void wheels_step(sim_world *world, uint32_t block, const sea_block *sea);

/* Gives an event if the mode changes. */
void wheels_set_mode(sim_world *world, uint32_t index, bool ashore);

#endif
