#include "sim/command/apply.h"

#define APPLY_CASE(upper, name, ...) \
    case COMMAND_##upper:            \
        return apply_##name(world, &command->as.name, problem);

static bool dispatch(sim_world *world, const sim_command *command, sim_problem *problem) {
    switch (command->type) {
        COMMANDS(APPLY_CASE)
    default:
        return false;
    }
}

bool command_apply(sim_world *world, const sim_command *command, sim_problem *problem) {
    if ((unsigned)command->type >= COMMAND_TYPE_COUNT) {
        return problem_set(problem, "", "is not a command");
    }
    report_open(&world->report);
    if (!record_check(command_info_of(command->type)->schema(), &command->as, problem) ||
        !dispatch(world, command, problem)) {
        return false;
    }
    entity_ref subjects[COMMAND_MAX_SUBJECTS];
    const uint32_t count = command_subjects(command, subjects);
    for (uint32_t i = 1; i < count; i++) {
        world_link(world, subjects[0].kind, subjects[0].id, subjects[i].kind, subjects[i].id);
    }
    return true;
}
