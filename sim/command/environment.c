/* The commands that change the water and the weather. */
#include "sim/command/apply.h"
#include "sim/state/boat.h"

#include <string.h>

bool command_note_environment(sim_world *world) {
    environment_rehash(&world->environment);
    environment_set_tick(&world->environment, world->tick);
    for (uint32_t i = 0; i < world_boat_count(world); i++) {
        boat_wake(world, i);
    }
    return true;
}

static int64_t ticks_in(const sim_world *world, decimal seconds) {
    return fixed_quotient(seconds * world->level->desc.tick_rate, DECIMAL_ONE);
}

typedef struct water_range {
    water_body *first, *end;
} water_range;

/* The body that a command names, or all of them if it names none. */
static bool choose_waters(const sim_world *world, int64_t id, water_range *range,
                          sim_problem *problem) {
    const environment *env = &world->environment;
    const int32_t index = given(id) ? environment_find_water(env, (sim_id)id) : 0;
    if (index < 0) {
        problem_set(problem, "water", "is not in the world");
        return false;
    }
    *range = (water_range){env->waters + index,
                           env->waters + (given(id) ? (uint32_t)index + 1 : env->water_count)};
    return true;
}

bool apply_add_water(sim_world *world, const add_water_command *command, sim_problem *problem) {
    environment *env = &world->environment;
    if (env->water_count == env->water_capacity) {
        return problem_set(problem, "water", "does not fit: the world has room for %u bodies",
                           (unsigned)env->water_capacity);
    }
    if (command->water == 0 || environment_find_water(env, (sim_id)command->water) >= 0) {
        return problem_set(problem, "water", "needs an id that is not in use");
    }
    /* After its id, the command has the rows of a water_desc. */
    water_desc desc;
    _Static_assert(sizeof *command == offsetof(add_water_command, name) + sizeof desc,
                   "one layout");
    memcpy(&desc, (const char *)command + offsetof(add_water_command, name), sizeof desc);
    if (!water_check(&desc, env->tick_rate, problem)) {
        return false;
    }
    water_init(&env->waters[env->water_count++], (sim_id)command->water, &desc, env->tick_rate);
    return command_note_environment(world);
}

bool apply_move_water(sim_world *world, const move_water_command *command, sim_problem *problem) {
    water_range range = {0};
    if (!choose_waters(world, command->water, &range, problem)) {
        return false;
    }
    for (water_body *body = range.first; body < range.end; body++) {
        body->desc.center[0] = given_or(command->center[0], body->desc.center[0]);
        body->desc.center[1] = given_or(command->center[1], body->desc.center[1]);
        body->desc.heading = given_or(command->heading, body->desc.heading);
        water_update_outline(body);
        if (given(command->surface)) {
            body->desc.surface = command->surface;
            ramp_aim(&body->level, (decimal[3]){command->surface}, world->tick,
                     ticks_in(world, command->seconds));
        }
    }
    return command_note_environment(world);
}

bool apply_remove_water(sim_world *world, const water_command *command, sim_problem *problem) {
    environment *env = &world->environment;
    water_range range = {0};
    if (!choose_waters(world, command->water, &range, problem)) {
        return false;
    }
    for (water_body *body = range.end; body < env->waters + env->water_count; body++) {
        body[-1] = *body;
    }
    env->water_count--;
    return command_note_environment(world);
}

bool apply_waves(sim_world *world, const waves_command *command, sim_problem *problem) {
    const uint32_t rate = world->environment.tick_rate;
    water_range range = {0};
    if (!choose_waters(world, command->water, &range, problem) ||
        !water_check_waves(command->waves.items, command->waves.count, rate, problem)) {
        return false;
    }
    for (const water_body *body = range.first; body < range.end; body++) {
        if (!water_has_room(body, command->waves.count, world->tick)) {
            return problem_set(
                problem, "waves",
                "would make more than %d trains with those that are still fading: wait for them",
                WATER_MAX_TRAINS);
        }
    }
    for (water_body *body = range.first; body < range.end; body++) {
        water_fade_waves(body, command->waves.items, command->waves.count, rate, world->tick,
                         ticks_in(world, command->seconds));
    }
    return command_note_environment(world);
}

bool apply_current(sim_world *world, const current_command *command, sim_problem *problem) {
    water_range range = {0};
    if (!choose_waters(world, command->water, &range, problem)) {
        return false;
    }
    for (water_body *body = range.first; body < range.end; body++) {
        memcpy(body->desc.current, command->current, sizeof command->current);
        ramp_aim(&body->current, (decimal[3]){command->current[0], command->current[1]},
                 world->tick, ticks_in(world, command->seconds));
    }
    return command_note_environment(world);
}

bool apply_wind(sim_world *world, const wind_command *command, sim_problem *problem) {
    if (!given(command->speed) && !given(command->from) && !given(command->gusts)) {
        return problem_set(problem, "", "needs speed, from or gusts");
    }
    wind_change(&world->environment.wind, command->speed, command->from, command->gusts,
                world->tick, ticks_in(world, command->seconds));
    return command_note_environment(world);
}
