/* The commands that make, steer and move boats. */
#include "sim/command/apply.h"
#include "sim/level/level_check.h"
#include "sim/people/crew.h"
#include "sim/query/query.h"
#include "sim/query/sea.h"
#include "sim/query/waters.h"
#include "sim/rope/rope.h"
#include "sim/state/boat.h"

#include <string.h>

/* Sets a boat's pose from where the middle of its waterline should be. If `rest_below` is given,
 * the boat comes to rest on the ground or on the water that is at or below that Q16 height. */
static void set_pose(sim_world *world, uint32_t index, quat orientation, vec3 origin,
                     int64_t rest_below) {
    const compiled_class *class = boat_class_at(world, index);
    boat_set_orientation(world, index, orientation);
    pose hull = boat_pose_at(world, index);
    hull.origin = vec3_sub(origin, basis_apply(&hull.axes, class->origin));
    if (given(rest_below)) {
        const water_body *water =
            water_around(world, (vec3){hull.origin.x, rest_below, hull.origin.z});
        hull.origin.y = boat_resting_height(world, class, &hull, water);
    }
    boat_set_center(world, index, hull.origin);
}

static bool starts_afloat(const sim_world *world, uint32_t index) {
    const vec3 center = boat_center_at(world, index);
    const water_body *water = boat_water(world, index);
    return water != NULL && center.y < water->now.surface;
}

/* Adds a boat, or replaces the one in its slot. */
static void launch(sim_world *world, const spawn_command *command) {
    const sim_level *level = world->level;
    const int64_t auto_moor =
        given_or(command->auto_moor,
                 level->desc.auto_moor & world_class(world, command->class)->desc->auto_moor);
    const sim_boat boat = {
        .id = (sim_id)command->boat,
        .class = (int32_t)command->class,
        .flags = (auto_moor != 0 ? BOAT_AUTO_MOOR : 0) |
                 (given_or(command->moored, auto_moor) != 0 ? BOAT_MOORED : 0),
        .boost = ONE(24),
        .health = ONE(24),
        .lightness = ONE(16),
        .pace = ONE(16),
        .thrust = ONE(16),
        .steering = ONE(16),
        .grip = ONE(16),
    };
    const uint32_t index = store_put_with_room(&world->stores[ENTITY_BOAT], boat.fields);
    const attitude level_keel = {.heading = angle_from_degrees(command->heading)};
    set_pose(world, index, attitude_to_quat(level_keel), place_to_vec3(command->at),
             given(command->at[1]) ? UNSET : FROM_THE_SKY);
    const int32_t on_land = boat_class_at(world, index)->desc->wheels.count > 0 ? BOAT_ASHORE : 0;
    BOAT(world, index, flags) |= starts_afloat(world, index) ? BOAT_AFLOAT : on_land;
}

bool apply_spawn(sim_world *world, const spawn_command *command, sim_problem *problem) {
    const bool allowed = world_check_room(world, ENTITY_BOAT, command->boat, problem) &&
                         world_check_class(world, command->class, problem) &&
                         level_check_place(world->level, command->at, "at", problem);
    if (allowed) {
        launch(world, command);
    }
    return allowed;
}

static spawn_command spawn_of_placed(const level_desc *desc, uint32_t index) {
    const placed_boat *boat = &desc->boats.items[index];
    return (spawn_command){.boat = id_of_placed(index),
                           .class = boat->class,
                           .at = {boat->at[0], boat->at[1], boat->at[2]},
                           .heading = boat->heading,
                           .moored = boat->moored,
                           .auto_moor = boat->auto_moor};
}

bool apply_placed_boats(sim_world *world) {
    for (uint32_t i = 0; i < world->level->desc.boats.count; i++) {
        const spawn_command spawn = spawn_of_placed(&world->level->desc, i);
        if (!placed_boat_is_vacancy(&world->level->desc.boats.items[i]) &&
            !world->stages.apply.spawn(world, &spawn, NULL)) {
            return false;
        }
    }
    return true;
}

/* A built boat's hull goes from every world, even from one that lacks the boat. */
bool apply_remove(sim_world *world, const boat_command *command, sim_problem *problem) {
    environment *env = &world->environment;
    const sim_id boat = (sim_id)command->boat;
    const bool is_built = world_built_hull(world, boat) != NULL;
    const int32_t index = world_require(world, ENTITY_BOAT, boat, is_built ? NULL : problem);
    sim_additions without = {0};
    additions_copy(&without, &env->additions);
    const bool allowed =
        is_built ? additions_remove(&without, ADDED_HULL, id_slot(boat), problem) : index >= 0;
    if (allowed && index >= 0) {
        world->stages.abandon_boat(world, (uint32_t)index);
        rope_untie(world, boat);
        store_remove(&world->stores[ENTITY_BOAT], (uint32_t)index);
    }
    additions_copy(&env->additions, &without);
    additions_clear(&without);
    environment_note_additions(env);
    return allowed;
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
        .bailers = (int32_t)command->bail,
    };
    crew_set_helm(world, (uint32_t)index, order);
    return true;
}

bool apply_release(sim_world *world, const boat_command *command, sim_problem *problem) {
    const int32_t index = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (index >= 0) {
        boat_change_flags(world, (uint32_t)index, 0, BOAT_SCRIPTED);
        crew_update_helm(world, (uint32_t)index);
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
                   : pose_apply(&hull, boat_class_at(world, index)->origin),
             moved && !given(command->position[1]) ? FROM_THE_SKY : UNSET);
    if (moved || turned) {
        world->stages.note_move(world, index, COMMAND_PLACE);
    }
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
    const compiled_class *class = boat_class_at(world, index);
    const decimal *impulse = command->impulse,
                  mass = class->desc->mass + UNITS(BOAT(world, index, cargo));
    const vec3 push =
        vec3_shorten((vec3){fixed_ratio(impulse[0], mass, 20), fixed_ratio(impulse[1], mass, 20),
                            fixed_ratio(impulse[2], mass, 20)},
                     2 * MAX_SPEED_MPS * ONE(20));
    vec3 spin = boat_spin_at(world, index);
    if (given(command->point[0])) {
        const pose hull = boat_pose_at(world, index);
        const vec3 moment = vec3_round(
            vec3_cross(class_lever(class, command->point), basis_undo(&hull.axes, push)), 16);
        spin = vec3_add(spin, class_spin_change(class, vec3_shorten(moment, ONE(31))));
    }
    boat_set_motion(world, index, vec3_add(boat_velocity_at(world, index), push), spin);
    boat_wake(world, index);
    return true;
}

bool apply_right(sim_world *world, const boat_command *command, sim_problem *problem) {
    const int32_t found = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (found < 0) {
        return false;
    }
    const uint32_t index = (uint32_t)found;
    if ((BOAT(world, index, flags) & BOAT_WRECKED) != 0) {
        return problem_set(problem, "boat", "is wrecked, and past saving");
    }
    const pose hull = boat_pose_at(world, index);
    const attitude upright = {.heading = attitude_of(&hull.axes).heading};
    set_pose(world, index, attitude_to_quat(upright),
             pose_apply(&hull, boat_class_at(world, index)->origin),
             hull_middle(boat_class_at(world, index), &hull).y);
    world->stages.note_move(world, index, COMMAND_RIGHT);
    boat_set_motion(world, index, (vec3){0}, (vec3){0});
    boat_change_flags(world, index, 0, BOAT_CAPSIZED);
    return true;
}

bool apply_recall(sim_world *world, const recall_command *command, sim_problem *problem) {
    const int32_t found = world_require(world, ENTITY_BOAT, command->boat, problem);
    const berth_desc *berth = level_berth_of(world->level, (sim_id)command->boat);
    if (found < 0) {
        return false;
    }
    if (berth == NULL || world_boat_has_crew(world, (sim_id)command->boat)) {
        return problem_set(problem, "boat", berth == NULL ? "has no berth" : "has someone aboard");
    }
    spawn_command afresh = spawn_of_placed(&world->level->desc, id_slot((sim_id)command->boat));
    memcpy(afresh.at, given(command->at[0]) ? command->at : berth->at, sizeof afresh.at);
    afresh.heading = berth->heading;
    if (world_built_hull(world, (sim_id)command->boat) != NULL) {
        afresh.class = BOAT(world, (uint32_t)found, class);
    }
    if (!level_check_place(world->level, afresh.at, "at", problem)) {
        return false;
    }
    launch(world, &afresh);
    world->stages.note_move(world, (uint32_t)found, COMMAND_RECALL);
    world_emit(world, (sim_event){.type = EVENT_RECALLED, .boat = (sim_id)command->boat});
    return true;
}
