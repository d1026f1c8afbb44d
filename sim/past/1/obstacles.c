#include "sim/past/1/obstacles.h"

#include "sim/people/footing.h"
#include "sim/people/push.h"
#include "sim/shape/collide.h"
#include "sim/state/boat.h"

enum {
    MAX_WALLS = 24,
    WALLS_PER_SHAPE = 4,
    SLIDING_ROUNDS = 3,
};

#define WALL_CLEARANCE THOUSANDTHS(20, 16)

typedef struct wall_set {
    pose person;
    int64_t margin;
    int64_t escape; /* The farthest that a tick moves a person out of an overlap. */
    uint32_t count;
    wall walls[MAX_WALLS];
} wall_set;

static wall_set walls_at(const sim_world *world, vec3 feet) {
    return (wall_set){
        .person = {feet, BASIS_IDENTITY},
        .escape = fixed_mul(world->level->people.walk_speed, world->level->tick.seconds, 28)};
}

static void add_wall(wall_set *s, vec3 normal, int64_t gap, vec3 motion) {
    ASSERT(normal.y == 0);
    if (s->count < MAX_WALLS) {
        s->walls[s->count++] =
            (wall){normal, fixed_min(-gap, s->escape) + fixed_max(vec3_along(motion, normal), 0)};
    }
}

/* Adds the walls of a shape, and returns whether the shape is within the margin at all. Floors and
 * ceilings give no walls, but a person who overlaps a hull vertically is moved out sideways. */
static bool add_shape_walls(wall_set *s, const sim_shape *person, const sim_shape *shape,
                            const pose *frame, vec3 motion, bool is_hull) {
    const relative_motion relative = {pose_within(&s->person, frame), motion, s->margin};
    patch patches[WALLS_PER_SHAPE];
    const uint32_t count = collide_shapes(person, shape, &relative, WALLS_PER_SHAPE, patches);
    for (const patch *found = patches; found < patches + count; found++) {
        if (fixed_abs(found->normal.y) < THOUSANDTHS(800, 30)) {
            add_wall(s, vec3_unit((vec3){-found->normal.x, 0, -found->normal.z}), found->gaps[0],
                     motion);
        } else if (is_hull && found->gaps[0] < -WALL_CLEARANCE) {
            int64_t distance = 0;
            const vec3 out = collide_horizontal_exit(shape_bounds(person), &s->person,
                                                     shape_bounds(shape), frame, &distance);
            add_wall(s, out, -distance, motion);
        }
    }
    return count > 0;
}

static void add_solid_walls(const sim_world *world, wall_set *s) {
    const sim_level *level = world->level;
    tree_walk walk;
    tree_walk_start(
        &walk, &level->solids.tree,
        bounds_sweep(bounds_transform(shape_bounds(&level->people.above_step), &s->person),
                     (vec3){0}, s->margin));
    for (uint32_t index = 0; tree_walk_next(&walk, &index);) {
        if (environment_solid_on(&world->environment, index)) {
            const sim_solid *item = &level->solids.items[index];
            add_shape_walls(s, &level->people.above_step, &item->shape, &item->frame, (vec3){0},
                            false);
        }
    }
}

static bool add_hull_walls(const sim_world *world, wall_set *s, uint32_t boat, vec3 motion) {
    const compiled_class *class = boat_class_at(world, boat);
    const pose hull = boat_pose_at(world, boat);
    const person_constants *people = &world->level->people;
    return add_shape_walls(s, class->desc->deck != 0 ? &people->above_step : &people->full_height,
                           &class->shape, &hull, motion, true);
}

static vec3 slide(const wall_set *s, vec3 travel) {
    for (int round = 0; round < SLIDING_ROUNDS; round++) {
        for (const wall *w = s->walls; w < s->walls + s->count; w++) {
            travel = vec3_add(
                travel,
                vec3_scale(w->normal, fixed_max(w->least - vec3_along(travel, w->normal), 0), 30));
        }
    }
    return travel;
}

vec3 physics1_avoid_obstacles(sim_world *world, const sim_person *person, const neighbours *near,
                              vec3 travel) {
    wall_set s = walls_at(world, person_feet(person));
    s.margin = vec3_length(travel) + WALL_CLEARANCE;
    for (uint32_t i = 0; i < near->count; i++) {
        const uint32_t boat = near->boats[i], first = s.count;
        if (!add_hull_walls(
                world, &s, boat,
                vec3_scale(boat_velocity_at(world, boat), world->level->tick.seconds, 32))) {
            continue;
        }
        world_link(world, ENTITY_PERSON, person->id, ENTITY_BOAT, BOAT(world, boat, id));
        if (s.count > first && person->stance == STANCE_STANDING &&
            boat_mass_at(world, boat) <= world->level->people.push_mass) {
            travel = push_boat(world, boat, &s.walls[first], travel);
        }
    }
    /* Solids come last, so that a hull cannot shove anyone through a solid. */
    s.margin = fixed_max(s.margin, vec3_length(slide(&s, travel)) + WALL_CLEARANCE);
    add_solid_walls(world, &s);
    return slide(&s, travel);
}

static bool overlaps(const sim_shape *person, const pose *at, const sim_shape *shape,
                     const pose *frame) {
    const relative_motion relative = {.frame = pose_within(at, frame)};
    patch found;
    return collide_shapes(person, shape, &relative, 1, &found) > 0;
}

bool physics1_has_room(const sim_world *world, vec3 feet, bool hulls_too) {
    const sim_level *level = world->level;
    const pose at = {feet, BASIS_IDENTITY};
    const bounds box = bounds_transform(shape_bounds(&level->people.full_height), &at);
    tree_walk walk;
    tree_walk_start(&walk, &level->solids.tree, box);
    for (uint32_t index = 0; tree_walk_next(&walk, &index);) {
        const sim_solid *item = &level->solids.items[index];
        if (environment_solid_on(&world->environment, index) &&
            overlaps(&level->people.above_step, &at, &item->shape, &item->frame)) {
            return false;
        }
    }
    for (uint32_t i = 0; hulls_too && i < world_boat_count(world); i++) {
        const bounds round_boat = boat_sphere_at(world, i);
        if (bounds_overlap(&box, &round_boat)) {
            const pose hull = boat_pose_at(world, i);
            if (overlaps(&level->people.full_height, &at, &boat_class_at(world, i)->shape, &hull)) {
                return false;
            }
        }
    }
    return true;
}
