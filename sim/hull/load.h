/* What a boat carries, and where: cargo, people and flood water. */
#ifndef SIM_HULL_LOAD_H
#define SIM_HULL_LOAD_H

#include "sim/hull/sea_block.h"
#include "sim/state/world.h"

/* Tallies the people aboard each boat, and wakes a boat on which one is walking. */
void load_weigh_crews(sim_world *world);

/* Fills in `laden` and its rows, for the kernel. */
void load_weigh_block(const sim_world *world, uint32_t block, sea_block *sea);

#endif
