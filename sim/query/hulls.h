/* A boat's hull as geometry, for overlap tests outside the simulation. */
#ifndef SIM_QUERY_HULLS_H
#define SIM_QUERY_HULLS_H

#include "sim/level/compiled_class.h"
#include "sim/state/world.h"

/* The class of the boat at an index, and its frame about its centre of mass. */
const compiled_class *world_boat_class(const sim_world *world, uint32_t index);
pose world_boat_pose(const sim_world *world, uint32_t index);

#endif
