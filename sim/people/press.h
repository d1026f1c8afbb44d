/* Turns a press of `use` or `jump` into a command, by the rules in sim/step/decide.h. */
#ifndef SIM_PEOPLE_PRESS_H
#define SIM_PEOPLE_PRESS_H

#include "sim/state/world.h"

bool press_use(const sim_world *world, sim_id person, sim_command *command);
bool press_jump(const sim_world *world, sim_id person, sim_command *command);

#endif
