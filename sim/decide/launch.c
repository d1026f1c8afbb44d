/* A new boat for a player. */
#include "sim/decide/decide.h"

#include <string.h>

bool decide_launch(const sim_world *world, const spawn_desc *spawn, sim_command *command) {
    *command = command_make(COMMAND_SPAWN);
    spawn_command *launch = &command->as.spawn;
    launch->boat = decide_id(world, ENTITY_BOAT);
    launch->class = spawn->class;
    launch->heading = spawn->heading;
    memcpy(launch->at, spawn->at, sizeof launch->at);
    return launch->boat != 0 && decide_spawn_spot(world, launch);
}

sim_command decide_helm_seat(const sim_level *level, sim_id person, sim_id boat, int64_t class) {
    const class_desc *desc = &level_describe(level)->classes.items[class];
    sim_command command = command_make(COMMAND_SEAT);
    command.as.seat = (seat_command){.person = person, .boat = boat};
    for (uint32_t i = desc->seats.count; i-- > 0;) {
        command.as.seat.seat = desc->seats.items[i].role == SEAT_HELM ? i : command.as.seat.seat;
    }
    return command;
}
