#include "sim/query/raycast.h"

#include "sim/query/bed.h"
#include "sim/query/sea.h"
#include "sim/query/waters.h"
#include "sim/state/boat.h"
#include "sim/state/solids.h"

/* The whole of a segment, in the units of `share`. */
#define WHOLE ONE(30)

/* A segment, and the nearest hit on it so far. */
typedef struct ray {
    vec3 from, to;
    bool in_flight;
    sim_hit best;
} ray;

static vec3 point_at(const ray *r, int64_t share) {
    return vec3_add(r->from, vec3_scale(vec3_sub(r->to, r->from), share, 30));
}

static void offer(ray *r, hit_kind kind, int64_t share, vec3 normal, int32_t id) {
    ASSERT(share >= 0 && share <= WHOLE);
    if (r->best.kind == 0 || share < r->best.share) {
        r->best = (sim_hit){kind, share, point_at(r, share), normal, id};
    }
}

static void try_shape(ray *r, const sim_shape *shape, const pose *frame, hit_kind kind,
                      int32_t id) {
    convex_span span;
    if (shape_raycast(shape, pose_undo(frame, r->from), pose_undo(frame, r->to), &span) &&
        (vec3_largest(span.normal) != 0 || (r->in_flight && kind == HIT_BOAT))) {
        offer(r, kind, span.enter, basis_apply(&frame->axes, span.normal), id);
    }
}

static bounds bounds_of_ray(const ray *r) {
    return bounds_sweep((bounds){.middle = r->from}, vec3_sub(r->to, r->from), 2);
}

static void try_solids(const sim_world *world, ray *r) {
    solid_walk walk;
    solid_walk_start(&walk, &world->environment, bounds_of_ray(r));
    for (const sim_solid *solid; (solid = solid_walk_next(&walk)) != NULL;) {
        try_shape(r, &solid->shape, &solid->frame, HIT_SOLID, (int32_t)walk.index);
    }
}

static void try_boats(const sim_world *world, ray *r, sim_id ignored) {
    const bounds box = bounds_of_ray(r);
    for (uint32_t i = 0; i < world_boat_count(world); i++) {
        const compiled_class *class = boat_class_at(world, i);
        const bounds round_boat = boat_sphere_at(world, i);
        if (BOAT(world, i, id) != ignored && bounds_overlap(&box, &round_boat)) {
            const pose hull = boat_pose_at(world, i);
            try_shape(r, &class->shape, &hull, HIT_BOAT, BOAT(world, i, id));
        }
    }
}

/* Bisects the part of the ray from `first` to `last` until the pieces are short, and skips each
 * piece that is above all the ground near
 * it. */
static bool try_ground(const sim_world *world, ray *r, int64_t first, int64_t last) {
    const terrain *land = &world->level->land;
    const vec3 start = point_at(r, first), end = point_at(r, last),
               middle = vec3_round(vec3_add(start, end), 1);
    const int64_t run = fixed_max(fixed_abs(end.x - start.x), fixed_abs(end.z - start.z));
    if (fixed_min(start.y, end.y) > terrain_ceiling(land, middle.x, middle.z, run / 2 + 1)) {
        return false;
    }
    const int64_t above = start.y - bed_height(world, start.x, start.z),
                  below = bed_height(world, end.x, end.z) - end.y;
    const bool crosses = above >= 0 && below > 0;
    if (last - first > 1 && run > (crosses ? ONE(10) : bed_grain(world, middle, run) / 4)) {
        const int64_t half = (first + last) / 2;
        return try_ground(world, r, first, half) || try_ground(world, r, half, last);
    }
    if (crosses) {
        offer(r, HIT_GROUND,
              first + fixed_mul(last - first, fixed_div(above, above + below, 28), 28),
              bed_normal(world, middle.x, middle.z), 0);
    }
    return crosses;
}

static void try_waters(const sim_world *world, ray *r) {
    const environment *env = &world->environment;
    for (const water_body *water = env->waters; water < env->waters + env->water_count; water++) {
        const int64_t above = r->from.y - water->now.surface, below = water->now.surface - r->to.y;
        if (above < 0 || below <= 0) {
            continue;
        }
        const int64_t share = fixed_ratio(above, above + below, 30);
        const vec3 at = point_at(r, share);
        if (water_around(world, at) == water && bed_height(world, at.x, at.z) < at.y) {
            offer(r, HIT_WATER, share, (vec3){0, ONE(30), 0}, water->id);
        }
    }
}

static void try_waves(const sim_world *world, ray *r) {
    const vec3 end = r->to;
    const water_body *water =
        water_around(world, (vec3){end.x, fixed_max(r->from.y, end.y), end.z});
    if (water == NULL || water->now.surface <= bed_height(world, end.x, end.z)) {
        return;
    }
    const int64_t height = sea_height_at(world->level, water, &water->now, end.x, end.z);
    const int64_t above = fixed_max(r->from.y - height, 0), below = height - end.y;
    if (below > 0) {
        offer(r, HIT_WATER, fixed_ratio(above, above + below, 30), (vec3){0, ONE(30), 0},
              water->id);
    }
}

static bool first_hit(const sim_world *world, ray r, unsigned kinds, sim_id ignored, sim_hit *hit) {
    if ((kinds & HIT_GROUND) != 0) {
        try_ground(world, &r, 0, WHOLE);
    }
    if ((kinds & HIT_SOLID) != 0) {
        try_solids(world, &r);
    }
    if ((kinds & HIT_BOAT) != 0) {
        try_boats(world, &r, ignored);
    }
    if ((kinds & HIT_WATER) != 0) {
        (r.in_flight ? try_waves : try_waters)(world, &r);
    }
    *hit = r.best;
    return r.best.kind != 0;
}

bool world_raycast(const sim_world *world, vec3 from, vec3 to, unsigned kinds, sim_id ignored,
                   sim_hit *hit) {
    return first_hit(world, (ray){.from = from, .to = to}, kinds, ignored, hit);
}

bool world_raycast_flight(const sim_world *world, vec3 from, vec3 to, unsigned kinds,
                          sim_id ignored, sim_hit *hit) {
    return first_hit(world, (ray){.from = from, .to = to, .in_flight = true}, kinds, ignored, hit);
}

bool raycast_solids(const sim_world *world, vec3 from, vec3 to, sim_hit *hit) {
    return world_raycast(world, from, to, HIT_SOLID, 0, hit);
}
