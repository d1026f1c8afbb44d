#include "sim/people/path.h"

#include "sim/people/room.h"
#include "sim/query/query.h"
#include "sim/query/raycast.h"
#include "sim/state/boat.h"

#define HALF_WIDTH THOUSANDTHS(150, 16)

#define ARMS_LENGTH THOUSANDTHS(600, 16)

bool path_is_blocked(surroundings *s, vec3 from, vec3 to, int32_t ignored) {
    obstacle_walk walk;
    obstacle_walk_start(&walk, s, segment_bounds(from, to), false);
    for (const obstacle *item; (item = obstacle_walk_next(&walk)) != NULL;) {
        convex_span span;
        if ((item->boat == NO_BOAT || item->boat != ignored) &&
            obstacle_raycast(item, from, to, &span) && vec3_largest(span.normal) != 0) {
            return true;
        }
    }
    sim_hit hit;
    return world_raycast(s->world, surroundings_to_world(s, from), surroundings_to_world(s, to),
                         HIT_GROUND, 0, &hit);
}

bool path_is_clear(surroundings *s, vec3 from, int64_t height, vec3 to, int32_t ignored) {
    const vec3 start = {from.x, height, from.z}, end = {to.x, height, to.z};
    const vec3 aside =
        vec3_scale(vec3_unit((vec3){end.z - start.z, 0, start.x - end.x}), HALF_WIDTH, 30);
    /* The outer lines stop short, so that the way may end close beside a wall. */
    const vec3 short_of_end = vec3_sub(end, vec3_shorten(vec3_sub(end, start), HALF_WIDTH));
    const vec3 offsets[] = {aside, vec3_negate(aside), {0, HALF_WIDTH, 0}};
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++) {
        if (path_is_blocked(s, vec3_add(start, offsets[i]), vec3_add(short_of_end, offsets[i]),
                            ignored)) {
            return false;
        }
    }
    return !path_is_blocked(s, from, start, ignored) && !path_is_blocked(s, start, end, ignored) &&
           !path_is_blocked(s, end, to, ignored);
}

/* A point of the hull itself, near a point of the world. The box round a hull will not do, because
 * its corners may stand out through a wall. */
static vec3 nearest_of_hull(const sim_world *world, uint32_t boat, vec3 to, vec3 otherwise) {
    const sim_shape *shape = &boat_class_at(world, boat)->shape;
    const bounds box = shape_bounds(shape);
    const pose hull = boat_pose_at(world, boat);
    const vec3 on_box = vec3_min(vec3_max(pose_undo(&hull, to), vec3_sub(box.middle, box.half)),
                                 vec3_add(box.middle, box.half));
    convex_span span;
    return shape_raycast(shape, on_box, box.middle, &span)
               ? pose_apply(&hull, vec3_add(on_box, vec3_scale(vec3_sub(box.middle, on_box),
                                                               span.enter, 30)))
               : otherwise;
}

/* The nearest part of a hull may be under a pier, and another part open to the sky. */
static bool reaches_hull(surroundings *s, vec3 chest, const water_access *access, uint32_t boat,
                         vec3 goal) {
    const vec3 nearest = nearest_of_hull(s->world, boat, chest, goal);
    const int64_t height = fixed_max(chest.y, nearest.y);
    goal.y = fixed_min(goal.y, height);
    const vec3 targets[] = {
        nearest, vec3_add(nearest, vec3_shorten(vec3_sub(goal, nearest), ARMS_LENGTH)), goal};
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        const vec3 apart = vec3_sub(targets[i], nearest);
        if (vec3_length(apart) <= s->world->level->people.reach &&
            path_is_clear(s, chest, height, targets[i], (int32_t)boat)) {
            return !water_access_bars(s->world, access, boat_center_at(s->world, boat));
        }
    }
    return false;
}

/* A bollard may be a solid itself. So within arm's length of it, only what the way passes right
 * through counts. */
static bool reaches_bollard(surroundings *s, vec3 chest, vec3 bollard) {
    const vec3 grip = raised(bollard, PERSON_STEP);
    const vec3 beside =
        vec3_sub(grip, vec3_shorten((vec3){grip.x - chest.x, 0, grip.z - chest.z}, ARMS_LENGTH));
    const int64_t height = fixed_max(chest.y, grip.y);
    const vec3 from = {beside.x, height, beside.z}, to = {grip.x, height, grip.z};
    obstacle_walk walk;
    obstacle_walk_start(&walk, s, segment_bounds(from, to), false);
    for (const obstacle *item; (item = obstacle_walk_next(&walk)) != NULL;) {
        convex_span span;
        if (obstacle_raycast(item, from, to, &span) && span.leave < ONE(30)) {
            return false;
        }
    }
    return path_is_clear(s, chest, height, beside, NO_BOAT);
}

bool path_reaches(const sim_world *world, const sim_person *person, int32_t boat, vec3 goal) {
    surroundings s;
    surroundings_init(&s, world, NO_BOAT, false);
    vec3 feet = {0};
    world_person_position(world, person, &feet);
    const vec3 chest = raised(feet, PATH_CLEARS);
    if (boat == NO_BOAT) {
        return reaches_bollard(&s, chest, goal);
    }
    if (person->boat == BOAT(world, (uint32_t)boat, id)) {
        const vec3 seated = raised(goal, PERSON_STEP);
        return !path_is_blocked(&s, chest, seated, boat) ||
               path_is_clear(&s, chest, fixed_max(chest.y, seated.y), seated, boat);
    }
    const water_access access = room_water_access(world, feet, (person_stance)person->stance);
    return reaches_hull(&s, chest, &access, (uint32_t)boat, goal);
}
