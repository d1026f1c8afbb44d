/* In physics 1, each point of a hull feels whichever body's outline it is within. */
#ifndef SIM_PAST_1_WATER_H
#define SIM_PAST_1_WATER_H

#include "sim/hull/sample_water.h"

void physics1_sample_water(const sim_world *world, uint32_t block, sea_block *sea);

#endif
