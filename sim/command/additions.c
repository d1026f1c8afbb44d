/* The commands that add classes and solids to a level, and switch and remove solids. */
#include "sim/command/apply.h"
#include "sim/query/classes.h"
#include "sim/state/boat.h"
#include "sim/state/solids.h"

#include <string.h>

/* Takes the caller's reference to an addition, which may be null after a refusal. */
static bool put(sim_world *world, sim_addition *added, sim_problem *problem) {
    const bool done =
        added != NULL && additions_put(&world->environment.additions, &added, 1, problem);
    environment_note_additions(&world->environment);
    addition_release(added);
    return done;
}

static bool check_name(const char *name, bool is_taken, const char *noun, sim_problem *problem) {
    if (name[0] == '\0') {
        return problem_set(problem, "name", "is required");
    }
    return !is_taken || problem_set(problem, "name", "another %s is called \"%s\"", noun, name);
}

bool apply_define_class(sim_world *world, const addition_command *command, sim_problem *problem) {
    const sim_additions *all = &world->environment.additions;
    byte_reader body = command_body_read(command->body);
    class_desc desc;
    if (!check_name(command->name, world_find_class(world, command->name) >= 0, "class", problem)) {
        return false;
    }
    if (!record_decode(class_desc_schema(), &desc, &body, problem)) {
        return problem_within(problem, "class");
    }
    memcpy(desc.name, command->name, sizeof desc.name);
    sim_addition *added =
        addition_of_class(all, (int32_t)additions_end(all, ADDED_CLASS), &desc, body, problem);
    record_free(class_desc_schema(), &desc);
    return added != NULL ? put(world, added, problem) : problem_within(problem, "class");
}

/* A sleeping boat would not notice a solid come or go. */
static void wake_boats_at(sim_world *world, bounds solid) {
    const bounds near = bounds_sweep(solid, (vec3){0}, ONE(16));
    for (uint32_t i = 0; i < world_boat_count(world); i++) {
        const bounds boat = boat_sphere_at(world, i);
        if (bounds_overlap(&near, &boat)) {
            boat_wake(world, i);
        }
    }
}

static bool put_solid(sim_world *world, uint32_t slot, const solid_desc *desc,
                      byte_reader properties, sim_problem *problem) {
    const environment *env = &world->environment;
    if (!put(world, addition_of_solid((int32_t)slot, desc, properties, problem), problem)) {
        return false;
    }
    wake_boats_at(world, solid_bounds(solids_at(env, env->solid_count + slot)));
    return true;
}

bool apply_add_solid(sim_world *world, const addition_command *command, sim_problem *problem) {
    const environment *env = &world->environment;
    byte_reader body = command_body_read(command->body);
    solid_desc desc;
    if (!check_name(command->name, solids_find(env, command->name) >= 0, "solid", problem) ||
        !record_decode(solid_desc_schema(), &desc, &body, problem)) {
        return false;
    }
    memcpy(desc.name, command->name, sizeof desc.name);
    uint32_t slot = 0;
    while (additions_at(&env->additions, ADDED_SOLID, slot) != NULL) {
        slot++;
    }
    const bool added = put_solid(world, slot, &desc, body, problem);
    record_free(solid_desc_schema(), &desc);
    return added;
}

bool apply_solid(sim_world *world, const solid_command *command, sim_problem *problem) {
    environment *env = &world->environment;
    const solid_desc *desc = solids_describe(env, command->solid);
    if (desc == NULL) {
        return problem_set(problem, "solid", "is not one of the level's");
    }
    if (command->solid < env->solid_count) {
        environment_switch_solid(env, (uint32_t)command->solid, command->enabled != 0);
        return command_note_environment(world);
    }
    solid_desc switched = *desc;
    switched.enabled = command->enabled;
    const uint32_t slot = (uint32_t)command->solid - env->solid_count;
    return put_solid(world, slot, &switched,
                     addition_properties(additions_at(&env->additions, ADDED_SOLID, slot)),
                     problem);
}

/* The level never changes, so one of its own is only switched off. */
bool apply_remove_solid(sim_world *world, const remove_solid_command *command,
                        sim_problem *problem) {
    environment *env = &world->environment;
    const sim_solid *solid = solids_at(env, command->solid);
    if (solid == NULL) {
        return problem_set(problem, "solid", "is not in the world");
    }
    if (command->solid < env->solid_count) {
        return apply_solid(world, &(solid_command){command->solid, 0}, problem);
    }
    const bounds box = solid_bounds(solid);
    if (!additions_remove(&env->additions, ADDED_SOLID, (uint32_t)command->solid - env->solid_count,
                          problem)) {
        return false;
    }
    environment_note_additions(env);
    wake_boats_at(world, box);
    return true;
}
