/* Water comes in through holes and leaks, is bailed out, and sinks a hull. */
#ifndef SIM_HULL_FLOODING_H
#define SIM_HULL_FLOODING_H

#include "sim/hull/sea_block.h"
#include "sim/state/world.h"

/* Runs after the kernel's forces, for the boats of a block that are harmed, holed or laden. */
void flooding_step(sim_world *world, uint32_t block, const sea_block *sea);

#endif
