#include "sim/command/apply.h"

#define APPLY_CASE(upper, name, ...) \
    case COMMAND_##upper:            \
        return world->stages.apply.name(world, &command->as.name, problem);

static bool dispatch(sim_world *world, const sim_command *command, sim_problem *problem) {
    switch (command->type) {
        COMMANDS(APPLY_CASE)
    default:
        return false;
    }
}

static bool check(const sim_command *command, uint32_t physics, sim_problem *problem) {
    const command_info *info = command_info_of(command->type);
    if (info->since > physics) {
        return problem_set(problem, "", "needs physics %u, and this is physics %u",
                           (unsigned)info->since, (unsigned)physics);
    }
    return record_check(info->schema(), &command->as, problem) &&
           record_check_physics(info->schema(), &command->as, physics, problem);
}

bool command_apply(sim_world *world, const sim_command *command, sim_problem *problem) {
    if ((unsigned)command->type >= COMMAND_TYPE_COUNT) {
        return problem_set(problem, "", "is not a command");
    }
    report_open(&world->report);
    if (!check(command, level_physics(world->level), problem) ||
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
