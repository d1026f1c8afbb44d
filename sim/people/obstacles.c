#include "sim/people/obstacles.h"

#include "sim/people/push.h"
#include "sim/people/room.h"
#include "sim/shape/collide.h"
#include "sim/state/boat.h"
#include "sim/water/sides.h"

enum {
    MAX_WALLS = 32,
    SLIDING_ROUNDS = 8,
};

#define WALL_CLEARANCE THOUSANDTHS(20, 16)

/* By how much a step may break a wall's constraint. */
#define WALL_TOLERANCE THOUSANDTHS(10, 16)

/* Of a normal's upward part: beyond the first it is a floor's or a ceiling's, and beyond the second
 * a ceiling is level. */
#define FLOOR_COSINE THOUSANDTHS(800, 30)
#define LEVEL_COSINE THOUSANDTHS(999, 30)

typedef struct wall_set {
    surroundings *around;
    vec3 feet;
    person_stance stance;
    int64_t escape; /* The farthest that a tick moves a person out of an overlap. */
    uint32_t count;
    wall walls[MAX_WALLS];
    int32_t boats[MAX_WALLS]; /* Whose each wall is. */
} wall_set;

/* The blocks of a hull give many walls that face one way, of which only the nearest matters. */
static void add_wall(wall_set *set, wall added, int32_t boat) {
    for (uint32_t i = 0; i < set->count; i++) {
        if (set->boats[i] == boat && vec3_equal(set->walls[i].normal, added.normal)) {
            set->walls[i].least = fixed_max(set->walls[i].least, added.least);
            return;
        }
    }
    if (set->count < MAX_WALLS) {
        set->boats[set->count] = boat;
        set->walls[set->count++] = added;
    }
}

/* `normal` points at the person, and need not be level. A sloping ceiling stops a person who walks
 * under it, but never pushes. */
static void add_surface(wall_set *set, vec3 normal, int64_t gap, vec3 motion, int32_t boat) {
    if (normal.y > FLOOR_COSINE || normal.y < -LEVEL_COSINE) {
        return;
    }
    const vec3 level = vec3_unit((vec3){normal.x, 0, normal.z});
    const int64_t room = fixed_div(gap, vec3_along(normal, level), 30);
    const int64_t least = normal.y < -FLOOR_COSINE ? fixed_min(-room, 0)
                                                   : fixed_min(-room, set->escape) +
                                                         fixed_max(vec3_along(motion, level), 0);
    add_wall(set, (wall){level, least}, boat);
}

static void add_obstacles(wall_set *set, vec3 travel) {
    const int64_t margin = vec3_length(travel) + WALL_CLEARANCE;
    const bounds body =
        bounds_transform(shape_bounds(&set->around->world->level->people.full_height),
                         &(pose){set->feet, BASIS_IDENTITY});
    obstacle_walk walk;
    obstacle_walk_start(&walk, set->around, bounds_sweep(body, (vec3){0}, margin), true);
    for (const obstacle *item; (item = obstacle_walk_next(&walk)) != NULL;) {
        const vec3 motion = {item->motion.x, 0, item->motion.z};
        const relative_motion relative = {
            {vec3_sub(item->frame.origin, set->feet), item->frame.axes},
            vec3_sub(motion, travel),
            margin};
        patch found;
        if (collide_convex(room_body_against(set->around, item)->parts, item->part, &relative, 1,
                           &found)) {
            add_surface(set, vec3_negate(found.normal), found.gaps[0], motion, item->boat);
        }
    }
}

static void add_water_edges(wall_set *set, vec3 travel) {
    const surroundings *s = set->around;
    const sim_world *world = s->world;
    const vec3 feet = surroundings_to_world(s, set->feet);
    const vec3 carried =
        vec3_scale(surroundings_velocity(s, set->feet), world->level->tick.seconds, 28);
    const int64_t reach =
        PERSON_RADIUS + vec3_length(travel) + vec3_length(carried) + WALL_CLEARANCE;
    const water_access access = room_water_access(world, feet, set->stance);
    if (!water_access_is_limited(world, &access, feet, reach)) {
        return;
    }
    const environment *env = &world->environment;
    for (const water_body *water = env->waters; water < env->waters + env->water_count; water++) {
        side_walk walk = side_walk_start_for_point(&water->area, feet, reach);
        for (area_side side; side_walk_next(&walk, &side);) {
            const vec3 away = vec3_unit(vec3_sub((vec3){feet.x, 0, feet.z}, side.nearest)),
                       across = side_across(&side);
            const vec3 beyond = side_beside(
                &side, side.along, vec3_along(away, across) > 0 ? vec3_negate(across) : across);
            if (vec3_largest(away) != 0 && water_access_bars(world, &access, beyond)) {
                add_surface(set, basis_undo(&s->frame.axes, away), side.distance - PERSON_RADIUS,
                            basis_undo(&s->frame.axes, vec3_negate(carried)), NO_BOAT);
            }
        }
    }
}

static void add_walls(wall_set *set, vec3 travel) {
    add_obstacles(set, travel);
    if (set->around->world->environment.has_edges) {
        add_water_edges(set, travel);
    }
}

static int64_t shortfall(const wall *w, vec3 travel) {
    return fixed_max(w->least - vec3_along(travel, w->normal), 0);
}

static bool keeps_clear(const wall_set *set, vec3 travel) {
    for (const wall *w = set->walls; w < set->walls + set->count; w++) {
        if (shortfall(w, travel) > WALL_TOLERANCE) {
            return false;
        }
    }
    return true;
}

static vec3 slide(const wall_set *set, vec3 travel) {
    for (int round = 0; round < SLIDING_ROUNDS && (round == 0 || !keeps_clear(set, travel));
         round++) {
        for (const wall *w = set->walls; w < set->walls + set->count; w++) {
            travel = vec3_add(travel, vec3_scale(w->normal, shortfall(w, travel), 30));
        }
    }
    return travel;
}

static vec3 push_boats(sim_world *world, const wall_set *set, vec3 travel) {
    for (uint32_t i = 0; i < set->count; i++) {
        const int32_t boat = set->boats[i];
        if (boat != NO_BOAT &&
            boat_mass_at(world, (uint32_t)boat) <= world->level->people.push_mass) {
            travel = push_boat(world, (uint32_t)boat, &set->walls[i], travel);
        }
    }
    return travel;
}

bool obstacles_avoid(sim_world *world, surroundings *s, vec3 feet, person_stance stance,
                     vec3 *travel) {
    wall_set set;
    set.around = s;
    set.feet = feet;
    set.stance = stance;
    set.escape = fixed_mul(world->level->people.walk_speed, world->level->tick.seconds, 28);
    set.count = 0;
    add_walls(&set, *travel);
    const vec3 wanted = stance == STANCE_STANDING ? push_boats(world, &set, *travel) : *travel;
    vec3 allowed = slide(&set, wanted);
    /* A step that has been turned far aside may meet what the first search passed over. */
    if (vec3_largest(vec3_sub(allowed, *travel)) > PERSON_RADIUS / 2) {
        add_walls(&set, allowed);
        allowed = slide(&set, allowed);
    }
    *travel = keeps_clear(&set, allowed) ? allowed : slide(&set, (vec3){0});
    return keeps_clear(&set, *travel);
}
