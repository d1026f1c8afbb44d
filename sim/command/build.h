/* Makes a `build` ready to apply. */
#ifndef SIM_COMMAND_BUILD_H
#define SIM_COMMAND_BUILD_H

#include "sim/command/hull_edit.h"
#include "sim/state/world.h"

/* Completes a build that has its boat, its edit, and perhaps a class and a name. It refuses a boat
 * that is not there. Each part that will be cut off gets an id in the lowest free slot, which the
 * caller may replace. The world must be whole. */
bool decide_build(const sim_world *world, build_command *command, sim_problem *problem);

/* The `build` that lays down a hull for a boat which is spawned next, with the same id and class.
 * `blocks` is from grid_encode. Without a corner, the hull lies about the boat's position. If the
 * spawn fails, `remove` takes the hull away. */
sim_command command_lay_down(sim_id boat, int64_t class, const decimal corner[3],
                             command_body blocks);

#endif
