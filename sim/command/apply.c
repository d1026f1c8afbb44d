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

bool world_apply(sim_world *world, const sim_command *command, sim_problem *problem) {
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

int32_t world_require(const sim_world *world, entity_kind kind, int64_t id, sim_problem *problem) {
    const int32_t index = world_find(world, kind, (sim_id)id);
    if (index < 0) {
        problem_set(problem, state_table_of(kind)->name, "is not in the world");
    }
    return index;
}

bool world_check_room(const sim_world *world, entity_kind kind, int64_t id, sim_problem *problem) {
    const entity_store *store = &world->stores[kind];
    const char *name = state_table_of(kind)->name;
    if (store->count == store->capacity) {
        return problem_set(problem, name, "does not fit: the world has room for %u",
                           (unsigned)store->capacity);
    }
    return (id_generation((sim_id)id) != 0 && !store_slot_taken(store, id_slot((sim_id)id))) ||
           problem_set(problem, name, "needs an id that is not in use");
}
