/* Makes a level ready to run, under one version of the physics. */
#ifndef SIM_STEP_LOAD_H
#define SIM_STEP_LOAD_H

#include "sim/level/level.h"

/* Checks a description and compiles it for the newest physics, even if it names an older version.
 * It takes over the heap parts of both arguments, whether or not it succeeds. Null if the level is
 * refused. */
sim_level *level_create(level_desc *desc, terrain_desc *grid, sim_problem *problem);

/* The same for any version that this build has, which only old recordings call for. */
sim_level *level_create_for_physics(level_desc *desc, terrain_desc *grid, uint32_t physics,
                                    sim_problem *problem);

/* Reads what level_encode wrote, and trusts none of it. The level keeps its version of the physics.
 */
sim_level *level_decode(byte_reader *reader, sim_problem *problem);

/* Whether the newest physics takes a class. */
bool level_takes_class(const class_desc *desc, uint32_t tick_rate, sim_problem *problem);

/* Makes a class that physics 1 takes into one that the newest does, by filling in the old defaults
 * if the new ones will not serve. False for any other class. */
bool level_adapt_first_class(class_desc *desc, uint32_t tick_rate);

#endif
