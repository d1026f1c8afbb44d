/* Decisions that need a look at the whole world. They change nothing: the match applies what they
 * return as commands, and recordings and clients see only those commands. */
#ifndef SIM_STEP_DECIDE_H
#define SIM_STEP_DECIDE_H

#include "sim/command/build.h"
#include "sim/query/new_id.h"
#include "sim/query/spawn.h"

/* The command that a press results in; false if the press does nothing.
 *
 * `use` takes the nearest boat within reach: it boards one, helm first, or rights a small one that
 * has capsized. At a bollard it recalls the berth's boat. From a seat it moves to the next. It
 * needs a clear path to the boat or the bollard. */
bool decide_use(const sim_world *world, sim_id person, sim_command *command);

/* `jump` leaves the boat, for footing beside it if there is any. From a seat on a boat with a deck
 * it only stands up. Either way it takes the nearest floor with headroom and a clear path. */
bool decide_jump(const sim_world *world, sim_id person, sim_command *command);

#endif
