/* The commands that make ropes fast and take them away. */
#include "sim/query/ropes.h"
#include "sim/command/apply.h"
#include "sim/level/level_check.h"
#include "sim/query/bed.h"
#include "sim/query/waters.h"
#include "sim/rope/rope.h"
#include "sim/state/boat.h"

/* By how much shorter than the distance between its ends a new rope may be. */
#define SHORTFALL THOUSANDTHS(50, 16)

/* Finds a boat that has room for another rope. */
static bool require_rope_room(const sim_world *world, int64_t id, const char *key, uint32_t *index,
                              sim_problem *problem) {
    const int32_t found = world_find(world, ENTITY_BOAT, (sim_id)id);
    uint32_t ropes = 0;
    for (uint32_t i = 0; i < world_count(world, ENTITY_ROPE); i++) {
        ropes += world_rope(world, i)->boat == id || world_rope(world, i)->other == id;
    }
    *index = (uint32_t)found;
    return (found >= 0 || problem_set(problem, key, "is not in the world")) &&
           (ropes < ROPES_PER_BOAT ||
            problem_set(problem, key, "already has %d ropes", ROPES_PER_BOAT));
}

/* The bow (1) or the stern (-1), at the waterline. */
static vec3 end_of(const sim_world *world, uint32_t boat, int64_t end) {
    const compiled_class *class = boat_class_at(world, boat);
    return vec3_add(class->amidships,
                    (vec3){0, 0, end * decimal_to_fixed(class->desc->length, 15)});
}

static vec3 point_or(const decimal point[3], vec3 otherwise) {
    return given(point[0]) ? vec3_from_decimals(point, 16) : otherwise;
}

static sim_rope rope_between(vec3 near, vec3 far, decimal breaking_load) {
    return (sim_rope){.x = (int32_t)near.x,
                      .y = (int32_t)near.y,
                      .z = (int32_t)near.z,
                      .far_x = (int32_t)fixed_limit(far.x, MAX_COORDINATE_M * ONE(16)),
                      .far_y = (int32_t)fixed_limit(far.y, MAX_ALTITUDE_M * ONE(16)),
                      .far_z = (int32_t)fixed_limit(far.z, MAX_COORDINATE_M * ONE(16)),
                      .breaking_load = (int32_t)(given_or(breaking_load, 0) / DECIMAL_ONE)};
}

static bool make_fast(sim_world *world, sim_rope *rope, decimal length, sim_problem *problem) {
    const int64_t distance = vec3_length(rope_span(world, rope));
    const int64_t wanted = given(length)
                               ? decimal_to_fixed(length, 16)
                               : fixed_clamp(distance, 2 * SHORTFALL, MAX_ROPE_M * ONE(16));
    if (distance > wanted + SHORTFALL) {
        return problem_set(
            problem, "length", "is %s m, but the ends are %s m apart",
            decimal_spell(decimal_from_fixed(wanted, 16)).text,
            decimal_spell(decimal_from_fixed(distance, 16) / MILLI(10) * MILLI(10)).text);
    }
    uint32_t boat = 0;
    int32_t other = 0;
    rope->length = (int32_t)wanted;
    rope_boats(world, rope, &boat, &other);
    ASSERT(boat < world_boat_count(world) && (other >= 0) == (rope->other != 0));
    store_put_with_room(&world->stores[ENTITY_ROPE], rope->fields);
    boat_change_flags(world, boat, 0, BOAT_MOORED);
    boat_change_flags(world, other >= 0 ? (uint32_t)other : boat, 0, BOAT_MOORED);
    return true;
}

bool apply_anchor(sim_world *world, const anchor_command *command, sim_problem *problem) {
    uint32_t boat = 0;
    if (!world_check_room(world, ENTITY_ROPE, command->rope, problem) ||
        !require_rope_room(world, command->boat, "boat", &boat, problem)) {
        return false;
    }
    const pose hull = boat_pose_at(world, boat);
    const vec3 bow = end_of(world, boat, 1);
    vec3 dropped = pose_apply(&hull, vec3_add(bow, boat_class_at(world, boat)->origin));
    const water_body *water = boat_water(world, boat);
    dropped.y = fixed_max(bed_height(world, dropped.x, dropped.z),
                          water != NULL ? water->now.floor : NO_FLOOR);
    sim_rope rope = rope_between(bow, dropped, command->breaking_load);
    rope.id = (sim_id)command->rope;
    rope.boat = (sim_id)command->boat;
    rope.anchor = 1;
    return make_fast(world, &rope, command->length, problem);
}

static sim_rope dock_line(const sim_world *world, uint32_t boat, const rope_command *command) {
    const pose hull = boat_pose_at(world, boat);
    vec3 to = place_to_vec3(command->to);
    to.y = given(command->to[1]) ? to.y : pose_apply(&hull, boat_class_at(world, boat)->origin).y;
    return rope_between(
        point_or(command->point, end_of(world, boat, pose_undo(&hull, to).z < 0 ? -1 : 1)), to,
        command->breaking_load);
}

static bool check_far_end(const sim_world *world, const rope_command *command, uint32_t *other,
                          sim_problem *problem) {
    if (given(command->other) == given(command->to[0])) {
        return problem_set(problem, "other",
                           "give either it or \"to\", for what the rope leads to");
    }
    if (given(command->other)) {
        return (command->other != command->boat ||
                problem_set(problem, "other", "must be another boat")) &&
               require_rope_room(world, command->other, "other", other, problem);
    }
    return (!given(command->other_point[0]) ||
            problem_set(problem, "other_point", "has a meaning only with \"other\"")) &&
           level_check_place(world->level, command->to, "to", problem);
}

bool apply_rope(sim_world *world, const rope_command *command, sim_problem *problem) {
    uint32_t boat = 0, other = 0;
    if (!world_check_room(world, ENTITY_ROPE, command->rope, problem) ||
        !require_rope_room(world, command->boat, "boat", &boat, problem) ||
        !check_far_end(world, command, &other, problem)) {
        return false;
    }
    sim_rope rope = given(command->other)
                        ? rope_between(point_or(command->point, end_of(world, boat, -1)),
                                       point_or(command->other_point, end_of(world, other, 1)),
                                       command->breaking_load)
                        : dock_line(world, boat, command);
    rope.id = (sim_id)command->rope;
    rope.boat = (sim_id)command->boat;
    rope.other = (sim_id)given_or(command->other, 0);
    return make_fast(world, &rope, command->length, problem);
}

bool apply_cut(sim_world *world, const cut_command *command, sim_problem *problem) {
    const int32_t index = world_require(world, ENTITY_ROPE, command->rope, problem);
    if (index >= 0) {
        rope_remove(world, (uint32_t)index);
    }
    return index >= 0;
}

bool apply_untie(sim_world *world, const boat_command *command, sim_problem *problem) {
    const bool found = world_require(world, ENTITY_BOAT, command->boat, problem) >= 0;
    if (found) {
        rope_untie(world, (sim_id)command->boat);
    }
    return found;
}
