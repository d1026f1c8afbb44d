#include "sim/people/escape.h"

#include "sim/people/rings.h"
#include "sim/people/room.h"
#include "sim/state/world_data.h"

enum {
    MAX_LAYERS = 32 /* How many things, one on another, a search passes through. */
};

#define RING_SPACING THOUSANDTHS(150, 16)

/* More than half the size of any solid. */
#define FARTHEST (4000 * ONE(16))

/* A place on the far side of something counts as this much farther off, so that someone who is
 * squeezed against a wall does not come out through it. */
#define THROUGH_A_SOLID (50 * ONE(16))
#define THROUGH_A_HULL (3 * ONE(16))

typedef struct search {
    surroundings *around;
    vec3 start;
    water_access access;
    bool in_solid, in_hull; /* Then the way out must cross one. */
    vec3 best;
    int64_t cost;
} search;

bool escape_is_needed(surroundings *s, vec3 feet, person_stance stance) {
    return room_is_pierced(s, feet) ||
           room_is_enclosed(s, feet, stance == STANCE_STANDING || stance == STANCE_SWIMMING);
}

/* The things that the line from a person's feet to their crown runs through. */
typedef struct stack {
    int64_t bottom, top;
    bool any_solid, any_hull, has_floor;
} stack;

static stack stack_at(surroundings *s, vec3 feet) {
    const vec3 from = raised(feet, UNDERFOOT), to = raised(feet, PERSON_HEIGHT);
    stack found = {INT64_MAX, INT64_MIN, .has_floor = true};
    obstacle_walk walk;
    obstacle_walk_start(&walk, s, segment_bounds(from, to), false);
    for (const obstacle *item; (item = obstacle_walk_next(&walk)) != NULL;) {
        convex_span span;
        if (obstacle_raycast(item, from, to, &span) &&
            obstacle_raycast(item, raised(feet, -2 * FARTHEST), raised(feet, 2 * FARTHEST),
                             &span)) {
            found.bottom = fixed_min(
                found.bottom, feet.y + fixed_mul(4 * FARTHEST, span.enter, 30) - 2 * FARTHEST);
            found.top = fixed_max(found.top,
                                  feet.y + fixed_mul(4 * FARTHEST, span.leave, 30) - 2 * FARTHEST);
            found.any_solid |= item->boat == NO_BOAT;
            found.any_hull |= item->boat != NO_BOAT;
            found.has_floor &= item->has_floor;
        }
    }
    return found;
}

static int64_t detour_to(const search *e, vec3 feet) {
    const vec3 from = raised(e->start, PERSON_HEIGHT / 2), to = raised(feet, PERSON_HEIGHT / 2);
    int64_t detour = 0;
    obstacle_walk walk;
    obstacle_walk_start(&walk, e->around, segment_bounds(from, to), false);
    for (const obstacle *item; (item = obstacle_walk_next(&walk)) != NULL;) {
        const int64_t cost = item->boat == NO_BOAT ? (e->in_solid ? 0 : THROUGH_A_SOLID)
                                                   : (e->in_hull ? 0 : THROUGH_A_HULL);
        convex_span span;
        detour = cost > detour && obstacle_raycast(item, from, to, &span) ? cost : detour;
    }
    return detour;
}

static void consider(search *e, vec3 feet, bool afoot) {
    surroundings *s = e->around;
    if (!room_is_free(s, feet) || room_is_enclosed(s, feet, afoot) ||
        room_is_barred(s->world, e->access, surroundings_to_world(s, feet))) {
        return;
    }
    const int64_t cost = vec3_length(vec3_sub(feet, e->start)) + detour_to(e, feet);
    if (cost < e->cost) {
        e->best = feet;
        e->cost = cost;
    }
}

/* Goes up or down through whatever is at a spot, to the first gap. */
static void search_column(search *e, vec3 feet, int64_t ground, bool upward) {
    for (int layer = 0;
         layer < MAX_LAYERS && feet.y >= ground && vec3_length(vec3_sub(feet, e->start)) < e->cost;
         layer++) {
        const stack found = stack_at(e->around, feet);
        if (!found.any_solid && !found.any_hull) {
            if (upward || layer > 0) {
                consider(e, feet, feet.y <= ground + UNDERFOOT);
            }
            return;
        }
        if (upward && !found.has_floor) {
            return;
        }
        feet.y = upward ? found.top : found.bottom - PERSON_HEIGHT - UNDERFOOT;
    }
}

static bool is_in_level(const surroundings *s, vec3 feet) {
    const tick_constants *tick = &s->world->level->tick;
    const vec3 at = surroundings_to_world(s, feet);
    return fixed_abs(at.x) + PERSON_RADIUS <= tick->half_width &&
           fixed_abs(at.z) + PERSON_RADIUS <= tick->half_depth;
}

vec3 escape_find(surroundings *s, vec3 feet, person_stance stance) {
    const stack holding = stack_at(s, feet);
    search e = {.around = s,
                .start = feet,
                .access = room_water_access(s->world, surroundings_to_world(s, feet), stance),
                .in_solid = holding.any_solid,
                .in_hull = holding.any_hull || room_is_enclosed(s, feet, true),
                .cost = FARTHEST};
    ring_walk rings = {.middle = feet, .first = FULL_TURN / 4, .spacing = RING_SPACING};
    for (vec3 spot; ring_walk_next(&rings, e.cost, &spot);) {
        if (is_in_level(s, spot)) {
            const int64_t ground = room_natural_floor(s, raised(spot, PERSON_STEP)).height;
            spot.y = fixed_max(spot.y, ground);
            search_column(&e, spot, ground, true);
            search_column(&e, spot, ground, false);
        }
    }
    if (e.cost < FARTHEST) {
        return e.best;
    }
    vec3 above = surroundings_to_world(s, feet);
    above.y = footing_below(s->world, (vec3){above.x, FROM_THE_SKY, above.z}).height;
    return pose_undo(&s->frame, above);
}
