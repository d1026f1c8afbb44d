#include "sim/contact/water_edge.h"

#include "sim/contact/island.h"
#include "sim/contact/narrowphase.h"
#include "sim/query/waters.h"
#include "sim/state/world_data.h"
#include "sim/water/sides.h"

#define HALF_THICKNESS THOUSANDTHS(25, 16)

typedef struct edge_search {
    const sim_world *world;
    body *boat;
    water_access access;
    vec3 travel;
    int64_t margin, reach;
} edge_search;

/* The higher water may lie on either hand of a side: outside a lock, say, or inside a lake. A
 * manifold counts if it holds the hull back from that water. */
static bool holds_back(const edge_search *s, const area_side *side, const manifold *t) {
    const vec3 across = side_across(side);
    const vec3 beyond = vec3_along(t->normal, across) > 0 ? vec3_negate(across) : across;
    for (uint32_t i = 0; i < t->count; i++) {
        const vec3 point = pose_apply(&s->boat->frame, unpack(t->points[i].arm_a));
        const int64_t along = vec3_along(vec3_sub(point, side->start), side->direction);
        if (water_access_bars(s->world, &s->access, side_beside(side, along, beyond))) {
            return true;
        }
    }
    return false;
}

/* The wall is too tall for the hull to be pushed over or under it, and has no friction. */
static void collide_with_side(const edge_search *s, const area_side *side, solver *into) {
    const pose *hull = &s->boat->frame;
    const pose frame = {{side->nearest.x, hull->origin.y, side->nearest.z},
                        {side_across(side), {0, ONE(30), 0}, side->direction}};
    const vec3 low = {-HALF_THICKNESS, -4 * s->reach, -fixed_min(side->along, 2 * s->reach)};
    const vec3 high = {HALF_THICKNESS, 4 * s->reach,
                       fixed_min(side->length - side->along, 2 * s->reach)};
    box_storage storage;
    convex slab = convex_box_in(&storage, low, high);
    const sim_shape wall = {&slab, 1, {&(tree_node){.box = bounds_between(low, high)}}};

    const relative_motion relative = {pose_within(hull, &frame),
                                      basis_undo(&hull->axes, vec3_negate(s->travel)), s->margin};
    patch patches[PATCH_MAX_POINTS];
    const uint32_t count =
        collide_shapes(&s->boat->class->shape, &wall, &relative, PATCH_MAX_POINTS, patches);
    for (uint32_t i = 0; i < count; i++) {
        manifold t = {.a = s->boat, .solid = -1, .kind = MANIFOLD_WATER_EDGE};
        narrowphase_fill(&t, &patches[i], &relative);
        if (holds_back(s, side, &t)) {
            solver_add(into, &t);
        }
    }
}

void water_edges_collide(const sim_world *world, body *boat, vec3 travel, int64_t margin,
                         solver *into) {
    const vec3 center = boat->frame.origin;
    const int64_t reach = boat->class->radius + vec3_length(travel) + margin;
    const bool forced_afloat =
        (BOAT(world, member_of(boat)->index, flags) & (BOAT_FORCED | BOAT_ASHORE)) == BOAT_FORCED;
    if (forced_afloat || !water_limit_is_near(world, center, reach)) {
        return;
    }
    const edge_search s = {world,  boat,   hull_water_access(world, boat->class, &boat->frame),
                           travel, margin, reach};
    if (!water_access_is_limited(world, &s.access, center, reach)) {
        return;
    }
    const environment *env = &world->environment;
    for (const water_body *water = env->waters; water < env->waters + env->water_count; water++) {
        side_walk walk = side_walk_start(&water->area, center, reach);
        for (area_side side; side_walk_next(&walk, &side);) {
            collide_with_side(&s, &side, into);
        }
    }
}
