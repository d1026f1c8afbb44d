/* Finds the water around a block of boats, for the kernel, which cannot look things up. */
#ifndef SIM_HULL_SAMPLE_WATER_H
#define SIM_HULL_SAMPLE_WATER_H

#include "sim/hull/sea_block.h"
#include "sim/state/world.h"

void sample_water_block(const sim_world *world, uint32_t block, sea_block *sea);

#endif
