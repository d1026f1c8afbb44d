#include "sim/step/decide.h"

#include "sim/state/world_data.h"

bool decide_use(const sim_world *world, sim_id person, sim_command *command) {
    return world->stages.decide_use(world, person, command);
}

bool decide_jump(const sim_world *world, sim_id person, sim_command *command) {
    return world->stages.decide_jump(world, person, command);
}
