#include "sim/step/decide.h"

#include "sim/people/press.h"

bool decide_use(const sim_world *world, sim_id person, sim_command *command) {
    return press_use(world, person, command);
}

bool decide_jump(const sim_world *world, sim_id person, sim_command *command) {
    return press_jump(world, person, command);
}
