/* The commands that make, move and harm boats. */
#include "sim/command/apply.h"
#include "sim/people/crew.h"
#include "sim/world/boat.h"

#include <string.h>

/* Sets a boat's pose from where the middle of its waterline should be. */
static void set_pose(sim_world *world, uint32_t index, quat orientation, vec3 origin, bool rest) {
    const boat_rig *rig = boat_rig_at(world, index);
    boat_set_orientation(world, index, orientation);
    pose hull = boat_pose_at(world, index);
    hull.origin = vec3_sub(origin, basis_apply(&hull.axes, rig->origin));
    if (rest) {
        hull.origin.y = boat_resting_height(world, rig, &hull);
    }
    boat_set_center(world, index, hull.origin);
}

static bool starts_afloat(const sim_world *world, uint32_t index) {
    const vec3 center = boat_center_at(world, index);
    const water_body *water = environment_water_at(&world->environment, center.x, center.z);
    return water != NULL && center.y < water->surface;
}

bool apply_spawn(sim_world *world, const spawn_command *command, sim_problem *problem) {
    const sim_level *level = world->level;
    if (!world_check_room(world, ENTITY_BOAT, command->boat, problem) ||
        !level_check_class(level, command->class, problem) ||
        !level_check_place(level, command->at, "at", problem)) {
        return false;
    }
    const int64_t auto_moor = given_or(
        command->auto_moor, level->desc.auto_moor & level->rigs[command->class].desc->auto_moor);
    const sim_boat boat = {
        .id = (sim_id)command->boat,
        .class = (int32_t)command->class,
        .flags = (auto_moor != 0 ? BOAT_AUTO_MOOR : 0) |
                 (given_or(command->moored, auto_moor) != 0 ? BOAT_MOORED : 0),
        .boost = ONE(24),
        .health = ONE(24),
    };
    const uint32_t index = (uint32_t)store_put(&world->stores[ENTITY_BOAT], boat.fields);
    const attitude level_keel = {.heading = angle_from_degrees(command->heading)};
    set_pose(world, index, attitude_to_quat(level_keel), place_to_vec3(command->at),
             !given(command->at[1]));
    BOAT(world, index, flags) |= starts_afloat(world, index) ? BOAT_AFLOAT : 0;
    return true;
}

bool world_populate(sim_world *world) {
    const level_desc *desc = &world->level->desc;
    for (uint32_t i = 0; i < desc->boats.count; i++) {
        const placed_boat *boat = &desc->boats.items[i];
        spawn_command spawn = {.boat = id_of_placed(i),
                               .class = boat->class,
                               .heading = boat->heading,
                               .moored = boat->moored,
                               .auto_moor = boat->auto_moor};
        memcpy(spawn.at, boat->at, sizeof spawn.at);
        if (!apply_spawn(world, &spawn, NULL)) {
            return false;
        }
    }
    return true;
}

bool apply_remove(sim_world *world, const boat_command *command, sim_problem *problem) {
    const int32_t index = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (index >= 0) {
        crew_abandon(world, (uint32_t)index);
        store_remove(&world->stores[ENTITY_BOAT], (uint32_t)index);
    }
    return index >= 0;
}

bool apply_helm(sim_world *world, const helm_command *command, sim_problem *problem) {
    const int32_t index = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (index < 0) {
        return false;
    }
    const bool by_direction = given(command->direction[0]);
    if (by_direction && (command->throttle != 0 || command->rudder != 0)) {
        return problem_set(problem, "direction",
                           "takes the place of throttle and rudder: give one or the other");
    }
    const helm_order order = {
        .x = decimal_to_fixed(by_direction ? command->direction[0] : command->rudder, 16),
        .y = decimal_to_fixed(by_direction ? command->direction[1] : command->throttle, 16),
        .flags = BOAT_DRIVEN | BOAT_SCRIPTED | (by_direction ? BOAT_BY_DIRECTION : 0) |
                 (command->boost != 0 ? BOAT_WANTS_BOOST : 0),
    };
    crew_give_order(world, (uint32_t)index, order);
    return true;
}

bool apply_release(sim_world *world, const boat_command *command, sim_problem *problem) {
    const int32_t index = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (index >= 0) {
        boat_change_flags(world, (uint32_t)index, 0, BOAT_SCRIPTED);
        crew_take_helm(world, (uint32_t)index);
    }
    return index >= 0;
}

static angle angle_or(decimal degrees, angle otherwise) {
    return given(degrees) ? angle_from_degrees(degrees) : otherwise;
}

static void place_pose(sim_world *world, uint32_t index, const place_command *command) {
    const pose hull = boat_pose_at(world, index);
    const bool moved = given(command->position[0]);
    const bool turned = given(command->heading) || given(command->pitch) || given(command->roll);
    const attitude was = attitude_of(&hull.axes);
    const attitude wanted = {angle_or(command->heading, was.heading),
                             angle_or(command->pitch, was.pitch),
                             angle_or(command->roll, was.roll)};
    set_pose(world, index, turned ? attitude_to_quat(wanted) : boat_orientation_at(world, index),
             moved ? place_to_vec3(command->position)
                   : pose_apply(&hull, boat_rig_at(world, index)->origin),
             moved && !given(command->position[1]));
}

static int64_t spin_of(decimal degrees_per_second) {
    return fixed_mul(angle_from_degrees(degrees_per_second / 2), TWO_PI_Q28, 37);
}

bool apply_place(sim_world *world, const place_command *command, sim_problem *problem) {
    const int32_t found = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (found < 0 || (given(command->position[0]) &&
                      !level_check_place(world->level, command->position, "position", problem))) {
        return false;
    }
    const uint32_t index = (uint32_t)found;
    const decimal *spin = command->spin;
    place_pose(world, index, command);
    boat_set_motion(world, index,
                    given(command->velocity[0]) ? vec3_from_decimals(command->velocity, 20)
                                                : boat_velocity_at(world, index),
                    given(spin[0]) ? (vec3){spin_of(spin[0]), spin_of(spin[1]), spin_of(spin[2])}
                                   : boat_spin_at(world, index));
    BOAT(world, index, slow_ticks) = 0;
    boat_change_flags(world, index, 0, BOAT_MOORED);
    return true;
}

bool apply_impulse(sim_world *world, const impulse_command *command, sim_problem *problem) {
    const int32_t found = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (found < 0) {
        return false;
    }
    const uint32_t index = (uint32_t)found;
    const boat_rig *rig = boat_rig_at(world, index);
    const decimal *impulse = command->impulse, mass = rig->desc->mass;
    const vec3 push =
        vec3_shorten((vec3){fixed_ratio(impulse[0], mass, 20), fixed_ratio(impulse[1], mass, 20),
                            fixed_ratio(impulse[2], mass, 20)},
                     2 * MAX_SPEED_MPS * ONE(20));
    vec3 spin = boat_spin_at(world, index);
    if (given(command->point[0])) {
        const pose hull = boat_pose_at(world, index);
        const vec3 moment = vec3_round(
            vec3_cross(rig_lever(rig, command->point), basis_undo(&hull.axes, push)), 16);
        spin = vec3_add(spin, rig_turn(rig, vec3_shorten(moment, ONE(31))));
    }
    boat_set_motion(world, index, vec3_add(boat_velocity_at(world, index), push), spin);
    boat_wake(world, index);
    return true;
}

bool apply_damage(sim_world *world, const amount_command *command, sim_problem *problem) {
    const int32_t index = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (index >= 0) {
        /* Rounded up, so that amounts that add up to 1 leave nothing. */
        boat_hurt(world, (uint32_t)index,
                  (command->amount * ONE(24) + DECIMAL_ONE - 1) / DECIMAL_ONE);
    }
    return index >= 0;
}

bool apply_repair(sim_world *world, const amount_command *command, sim_problem *problem) {
    const int32_t found = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (found < 0) {
        return false;
    }
    const uint32_t index = (uint32_t)found;
    const int64_t health = BOAT(world, index, health);
    if (health == 0) {
        return problem_set(problem, "boat", "is wrecked, and past repair");
    }
    BOAT(world, index, health) =
        (int32_t)fixed_min(ONE(24), health + decimal_to_fixed(command->amount, 24));
    boat_wake(world, index);
    return true;
}

bool apply_fire(sim_world *world, const amount_command *command, sim_problem *problem) {
    const int32_t found = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (found >= 0) {
        const uint32_t index = (uint32_t)found;
        BOAT(world, index, fire) = (int32_t)decimal_to_fixed(command->amount, 16);
        boat_change_flags(world, index, BOAT(world, index, fire) > 0 ? BOAT_BURNING : 0,
                          BOAT_BURNING);
    }
    return found >= 0;
}
