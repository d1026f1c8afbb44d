/* Turns a press of `jump` into a command, by the rules in sim/step/decide.h. */
#ifndef SIM_PEOPLE_JUMP_H
#define SIM_PEOPLE_JUMP_H

#include "sim/state/world.h"

bool jump_decide(const sim_world *world, sim_id person, sim_command *command);

#endif
