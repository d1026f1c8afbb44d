/* `use` and `jump` in physics 1. */
#ifndef SIM_PAST_1_PRESS_H
#define SIM_PAST_1_PRESS_H

#include "sim/state/world.h"

bool physics1_press_use(const sim_world *world, sim_id person, sim_command *command);
bool physics1_press_jump(const sim_world *world, sim_id person, sim_command *command);

#endif
