#include "sim/people/room.h"

#include "sim/people/deck.h"
#include "sim/query/bed.h"
#include "sim/shape/collide.h"
#include "sim/state/boat.h"

enum {
    ENCLOSURE_BEARINGS = 8
};

/* A rim that is lower than this can be clambered over. */
#define ENCLOSURE_HEIGHT THOUSANDTHS(1100, 16)

/* One who has walked up to a wall overlaps it by no more than this. */
#define BRUSHING THOUSANDTHS(4, 16)

footing room_natural_floor(const surroundings *s, vec3 from) {
    if (s->deck == NO_BOAT) {
        return footing_natural(s->world, from);
    }
    const vec3 at = pose_apply(&s->frame, from);
    const int64_t rise = fixed_div(bed_height(s->world, at.x, at.z) - at.y, s->frame.axes.y.y, 30);
    return (footing){.height = from.y + rise, .stance = STANCE_STANDING, .surface = INT32_MIN};
}

floor_found room_floor_below(surroundings *s, vec3 from, int64_t lowest) {
    floor_found found = {room_natural_floor(s, from), NO_BOAT};
    const vec3 to = {from.x, fixed_max(lowest, found.at.height), from.z};
    if (to.y >= from.y) {
        return found;
    }
    obstacle_walk walk;
    obstacle_walk_start(&walk, s, segment_bounds(from, to), false);
    for (const obstacle *item; (item = obstacle_walk_next(&walk)) != NULL;) {
        convex_span span;
        if (!item->has_floor || !obstacle_raycast(item, from, to, &span) || span.normal.y <= 0) {
            continue;
        }
        const int64_t height = from.y - fixed_mul(from.y - to.y, span.enter, 30);
        /* Where two floors are flush, a person stays aboard. */
        const bool stays = item->boat == s->deck && found.boat != s->deck;
        if (height + (stays ? UNDERFOOT : 0) >= found.at.height) {
            found = (floor_found){
                {height, STANCE_STANDING, .on_solid = true, .surface = found.at.surface},
                item->boat};
        }
    }
    return found;
}

const sim_shape *room_body_against(const surroundings *s, const obstacle *item) {
    const person_constants *people = &s->world->level->people;
    return item->has_floor ? &people->above_step : &people->full_height;
}

static bool pierces(const obstacle *item, vec3 feet, int64_t from) {
    convex_span span;
    return obstacle_raycast(item, raised(feet, from), raised(feet, PERSON_HEIGHT), &span);
}

bool room_is_pierced(surroundings *s, vec3 feet) {
    obstacle_walk walk;
    obstacle_walk_start(
        &walk, s, segment_bounds(raised(feet, PERSON_STEP), raised(feet, PERSON_HEIGHT)), false);
    for (const obstacle *item; (item = obstacle_walk_next(&walk)) != NULL;) {
        if (pierces(item, feet, PERSON_STEP)) {
            return true;
        }
    }
    return false;
}

bool room_is_free(surroundings *s, vec3 feet) {
    const pose body = {feet, BASIS_IDENTITY};
    obstacle_walk walk;
    obstacle_walk_start(&walk, s,
                        bounds_transform(shape_bounds(&s->world->level->people.full_height), &body),
                        false);
    for (const obstacle *item; (item = obstacle_walk_next(&walk)) != NULL;) {
        const relative_motion relative = {
            .frame = {vec3_sub(item->frame.origin, feet), item->frame.axes}};
        patch found;
        if (pierces(item, feet, UNDERFOOT) ||
            (collide_convex(room_body_against(s, item)->parts, item->part, &relative, 1, &found) &&
             found.gaps[0] < -BRUSHING)) {
            return false;
        }
    }
    return true;
}

/* `at` is in the world. */
static bool encloses(const sim_world *world, uint32_t boat, vec3 at) {
    const compiled_class *class = boat_class_at(world, boat);
    const pose hull = boat_pose_at(world, boat);
    const vec3 from = pose_undo(&hull, at);
    if (vec3_largest(bounds_beyond(shape_bounds(&class->shape), from)) > 0) {
        return false;
    }
    for (int64_t i = 0; i < ENCLOSURE_BEARINGS; i++) {
        const vec3 way = heading_vector(deck_heading(&hull) + FULL_TURN * i / ENCLOSURE_BEARINGS);
        convex_span span;
        if (!shape_raycast(
                &class->shape, from,
                vec3_add(from, basis_undo(&hull.axes, vec3_scale(way, 2 * class->radius, 30))),
                &span)) {
            return false;
        }
    }
    return true;
}

bool room_is_enclosed(surroundings *s, vec3 feet, bool afoot) {
    const vec3 at = raised(feet, ENCLOSURE_HEIGHT);
    surroundings_look(s, segment_bounds(feet, at));
    for (uint32_t i = 0; i < s->near.count; i++) {
        const uint32_t boat = s->near.boats[i];
        if ((int32_t)boat != s->deck && boat_class_at(s->world, boat)->shape.part_count > 1 &&
            (afoot || !deck_is_open(s->world, boat)) &&
            encloses(s->world, boat, surroundings_to_world(s, at)) && surroundings_meet(s, boat)) {
            return true;
        }
    }
    return false;
}

/* A swimmer goes by the calm surface, so that no wave lifts them over an edge. */
water_access room_water_access(const sim_world *world, vec3 feet, person_stance stance) {
    const water_body *own = water_around(world, raised(feet, PERSON_STEP));
    const int64_t wades = feet.y + PERSON_WADES, calm = own != NULL ? own->now.surface : INT32_MIN;
    return (water_access){
        .own = own,
        .highest_surface =
            (own != NULL && stance == STANCE_SWIMMING ? calm : fixed_max(calm, wades)) + WATER_STEP,
        .highest_floor = feet.y + PERSON_STEP,
        .top = feet.y + PERSON_HEIGHT};
}

bool room_is_barred(const sim_world *world, water_access access, vec3 feet) {
    access.highest_surface = fixed_max(access.highest_surface, feet.y);
    access.highest_floor = feet.y + PERSON_STEP;
    access.top = feet.y + PERSON_HEIGHT;
    return water_access_bars(world, &access, feet);
}
