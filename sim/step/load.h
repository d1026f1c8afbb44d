/* Makes a level ready to run, under one version of the physics. */
#ifndef SIM_STEP_LOAD_H
#define SIM_STEP_LOAD_H

#include "sim/level/level.h"

/* Checks a description and works out what the step needs from it. It takes over the heap parts of
 * both arguments, whether or not it succeeds. Null if the level is refused. */
sim_level *level_create(level_desc *desc, terrain_desc *grid, sim_problem *problem);

/* Reads what level_encode wrote, and trusts none of it. */
sim_level *level_decode(byte_reader *reader, sim_problem *problem);

#endif
