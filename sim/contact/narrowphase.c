#include "sim/contact/narrowphase.h"

#include "sim/contact/broadphase.h"
#include "sim/contact/ground.h"
#include "sim/query/ropes.h"
#include "sim/state/solids.h"
#include "sim/state/world_data.h"

/* Hulls that overlap by this much, or by a quarter of their height, are pushed apart sideways. */
#define DEEP_OVERLAP THOUSANDTHS(300, 16)

static vec3 travel_of(const sim_level *level, vec3 velocity) {
    return vec3_scale(velocity, level->tick.seconds, 32);
}

/* How far turning can move any point of a hull in a tick. */
static int64_t rotation_margin(const sim_level *level, const body *b) {
    const vec3 spin = vec3_abs(b->now.spin), size = b->class->box.half;
    const int64_t speed =
        fixed_round((spin.x + spin.y) * b->class->radius + spin.z * (size.x + size.y), 22);
    return fixed_mul(speed, level->tick.seconds, 28);
}

void narrowphase_fill(manifold *t, const patch *found, const relative_motion *relative) {
    t->normal = vec3_negate(basis_apply(&t->a->frame.axes, found->normal));
    t->count = found->count;
    for (uint32_t i = 0; i < found->count; i++) {
        pack(t->points[i].arm_a, found->points[i]);
        pack(t->points[i].arm_b,
             t->b == NULL ? (vec3){0}
                          : pose_undo(&relative->frame, vec3_sub(found->points[i], found->travel)));
        t->points[i].gap = (int32_t)found->gaps[i];
    }
}

static bool overlap_deeply(const body *a, const body *b, const patch *patches, uint32_t count) {
    const int64_t height =
        fixed_min(a->class->constants.height, b->class->constants.height) / ONE(4);
    for (uint32_t i = 0; i < count; i++) {
        if (patches[i].gaps[0] < -fixed_min(DEEP_OVERLAP, height / 4)) {
            return true;
        }
    }
    return false;
}

/* The axis of least penetration is often vertical, and would stack the boats. So a deep overlap is
 * undone horizontally, through their centres of mass. */
static manifold sideways_manifold(body *a, body *b) {
    int64_t distance = 0;
    manifold t = {.a = a, .b = b, .solid = -1, .count = 1};
    t.normal = collide_horizontal_exit(shape_bounds(&a->class->shape), &a->frame,
                                       shape_bounds(&b->class->shape), &b->frame, &distance);
    t.points[0].gap = (int32_t)-distance;
    return t;
}

/* Tests one separating axis, across `own`. Most near misses are side by side, and this rejects them
 * for a fifth of the cost of the full test. `apart` and `travel` are those of `other`, relative to
 * `own`. */
static bool stays_abeam(const body *own, const body *other, vec3 apart, vec3 travel,
                        int64_t margin) {
    const vec3 abeam = own->frame.axes.x, across = basis_undo(&other->frame.axes, abeam);
    const bounds *own_box = &own->class->box, *box = &other->class->box;
    const int64_t distance =
        ((vec3_dot(apart, abeam) + vec3_dot(box->middle, across)) >> 30) - own_box->middle.x;
    const int64_t reach =
        (vec3_dot(box->half, vec3_abs(across)) + fixed_abs(vec3_dot(travel, abeam))) >> 30;
    return fixed_abs(distance) > own_box->half.x + reach + margin;
}

FLATTENED uint32_t narrowphase_boats(const sim_level *level, const contact_rules *rules, body *a,
                                     body *b, manifold *found, uint32_t room) {
    ASSERT(a != b && room > 0);
    const compiled_class *class_a = a->class, *class_b = b->class;
    const vec3 apart = vec3_sub(b->frame.origin, a->frame.origin),
               travel = travel_of(level, vec3_sub(b->now.velocity, a->now.velocity));
    const int64_t margin = CONTACT_MARGIN + rotation_margin(level, a) + rotation_margin(level, b);
    if (stays_abeam(a, b, apart, travel, margin) ||
        stays_abeam(b, a, vec3_negate(apart), travel, margin)) {
        return 0;
    }
    const relative_motion relative = {pose_within(&a->frame, &b->frame),
                                      basis_undo(&a->frame.axes, travel), margin};
    const uint32_t max_points = (uint32_t)level->desc.max_contacts;
    patch patches[COLLIDE_MAX_POINTS];
    uint32_t count =
        collide_shapes(&class_a->shape, &class_b->shape, &relative, max_points, patches);
    if (overlap_deeply(a, b, patches, count)) {
        *found = sideways_manifold(a, b);
        return 1;
    }
    count = count < room ? count : room;
    for (uint32_t i = 0; i < count; i++) {
        found[i].a = a;
        found[i].b = b;
        found[i].solid = -1;
        found[i].rope = NULL;
        found[i].kind = MANIFOLD_PLAIN;
        narrowphase_fill(&found[i], &patches[i], &relative);
        rules->rub_hulls(&found[i]);
    }
    return count;
}

static void collide_with_solids(const sim_world *world, const contact_rules *rules, body *boat,
                                bounds swept, vec3 travel, int64_t margin, solver *into) {
    const sim_level *level = world->level;
    solid_walk walk;
    solid_walk_start(&walk, &world->environment, swept);
    for (const sim_solid *item; (item = solid_walk_next(&walk)) != NULL;) {
        const relative_motion relative = {pose_within(&boat->frame, &item->frame),
                                          basis_undo(&boat->frame.axes, vec3_negate(travel)),
                                          .margin = margin};
        patch patches[COLLIDE_MAX_POINTS];
        const uint32_t count = collide_shapes(
            &boat->class->shape, &item->shape, &relative,
            (uint32_t)fixed_max(level->desc.max_contacts, PATCH_MAX_POINTS), patches);
        for (uint32_t i = 0; i < count; i++) {
            manifold t = {.a = boat,
                          .friction = fixed_mul(boat->friction, item->grip, 16),
                          .solid = (int32_t)walk.index};
            narrowphase_fill(&t, &patches[i], &relative);
            if (!rules->rolls_over(&t, &item->shape, &relative)) {
                rules->meet_ground(&t);
                solver_add(into, &t);
            }
        }
    }
}

static void collide_with_wall(const contact_rules *rules, const point_path *point, vec3 axis,
                              int64_t half_size, solver *into) {
    const vec3 outward = vec3_dot(point->from, axis) < 0 ? vec3_negate(axis) : axis;
    const int64_t gap = half_size - vec3_dot(point->from, outward);
    if (gap - fixed_max(vec3_dot(point->travel, outward), 0) <= CONTACT_MARGIN) {
        manifold t = point_manifold(point, vec3_times(outward, -ONE(30)), gap);
        rules->meet_level_edge(&t);
        solver_add(into, &t);
    }
}

static bool is_in_open_water(const sim_world *world, const body *boat, vec3 travel) {
    const sim_level *level = world->level;
    const vec3 reach = vec3_add(vec3_abs(travel),
                                vec3_times((vec3){1, 1, 1}, boat->class->radius + CONTACT_MARGIN));
    const vec3 center = boat->frame.origin;
    return center.y - reach.y >
               fixed_max(solids_top(&world->environment), world->environment.highest_floor) &&
           fixed_abs(center.x) + reach.x < level->tick.half_width &&
           fixed_abs(center.z) + reach.z < level->tick.half_depth;
}

void narrowphase_level(const sim_world *world, const contact_rules *rules, body *boat,
                       solver *into) {
    const sim_level *level = world->level;
    const compiled_class *class = boat->class;
    const vec3 travel = travel_of(level, boat->now.velocity);
    const int64_t margin = CONTACT_MARGIN + rotation_margin(level, boat);
    if (world->environment.has_edges) {
        rules->meet_water_edges(world, boat, travel, margin, into);
    }
    if (is_in_open_water(world, boat, travel)) {
        return;
    }
    const bounds swept = bounds_sweep(bounds_transform(class->box, &boat->frame), travel, margin);
    collide_with_solids(world, rules, boat, swept, travel, margin, into);

    const ground_under ground = ground_under_hull(world, rules, boat, swept);
    const bool near_wall = fixed_abs(swept.middle.x) + swept.half.x >= level->tick.half_width ||
                           fixed_abs(swept.middle.z) + swept.half.z >= level->tick.half_depth;
    for (uint32_t i = 0; (near_wall || swept.middle.y - swept.half.y <= ground.ceiling) &&
                         i < class->ground_point_count;
         i++) {
        const point_path point = {
            boat, class->ground_points[i], pose_apply(&boat->frame, class->ground_points[i]),
            travel_of(level, body_point_velocity(boat, class->ground_points[i]))};
        if (point.from.y + fixed_min(point.travel.y, 0) - CONTACT_MARGIN <= ground.ceiling) {
            ground_collide(&ground, &point, into);
        }
        if (near_wall) {
            collide_with_wall(rules, &point, (vec3){1, 0, 0}, level->tick.half_width, into);
            collide_with_wall(rules, &point, (vec3){0, 0, 1}, level->tick.half_depth, into);
        }
    }
}

manifold narrowphase_rope(const sim_world *world, uint32_t index, body *a, body *b) {
    sim_rope *rope = world_rope(world, index);
    const vec3 span = rope_span(world, rope);
    manifold t = {.a = a, .b = b, .normal = vec3_unit(span), .solid = -1, .rope = rope, .count = 1};
    pack(t.points[0].arm_a, rope_near_arm(a->class, rope));
    pack(t.points[0].arm_b, b != NULL ? rope_far_arm(b->class, rope) : (vec3){0});
    t.points[0].gap = (int32_t)fixed_limit(rope->length - vec3_length(span), ONE(30));
    return t;
}
