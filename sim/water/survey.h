/* Finds the water around a block of boats, for the kernel, which cannot look things up. */
#ifndef SIM_WATER_SURVEY_H
#define SIM_WATER_SURVEY_H

#include "sim/world/world_data.h"

void survey_block(const sim_world *world, uint32_t block, sea_block *sea);

/* How wet one part of a hull is, Q16, for a gauge. */
int32_t survey_wetness(const sim_world *world, const sim_boat *boat, hull_part part);

#endif
