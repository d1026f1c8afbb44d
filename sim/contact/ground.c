#include "sim/contact/ground.h"

#include "sim/contact/broadphase.h"
#include "sim/query/bed.h"
#include "sim/state/world_data.h"

enum {
    MAX_GROUND_STEPS = 32,
    BANK_BISECTIONS = 7,
};

/* A point that is farther than this under a raised floor has come round its edge. */
#define FLOOR_THICKNESS THOUSANDTHS(500, 16)

manifold point_manifold(const point_path *point, vec3 normal, int64_t gap) {
    manifold t = {.a = point->boat,
                  .normal = normal,
                  .friction = point->boat->friction,
                  .solid = -1,
                  .count = 1};
    pack(t.points[0].arm_a, point->arm);
    t.points[0].gap = (int32_t)fixed_limit(gap, ONE(30));
    return t;
}

static void add_point_contact(const ground_under *ground, const point_path *point, vec3 normal,
                              int64_t gap, solver *into) {
    manifold t = point_manifold(point, normal, gap);
    ground->rules->meet_ground(&t);
    solver_add(into, &t);
}

ground_under ground_under_hull(const sim_world *world, const contact_rules *rules, const body *boat,
                               bounds swept) {
    const int64_t reach = fixed_max(swept.half.x, swept.half.z);
    const int64_t ceiling =
        terrain_ceiling(&world->level->land, swept.middle.x, swept.middle.z, reach);
    return (ground_under){.world = world,
                          .rules = rules,
                          .ceiling = fixed_max(ceiling, world->environment.highest_floor),
                          .grain = bed_grain(world, swept.middle, 2 * reach),
                          .hollowed = bed_is_hollowed(world, swept.middle, 2 * reach),
                          .floored = world->environment.highest_floor > world->level->land.lowest,
                          .hull_height = hull_middle(boat->class, &boat->frame).y};
}

static int64_t clearance_at(const ground_under *ground, vec3 at) {
    return at.y - bed_height(ground->world, at.x, at.z);
}

/* A bank may be so steep that a step passes right through it. This finds how far the point moves,
 * between `clear` and `buried`, until it is deeper in the ground than `allowed`. */
static vec3 find_bank(const ground_under *ground, vec3 from, vec3 clear, vec3 buried,
                      int64_t allowed) {
    for (int i = 0; i < BANK_BISECTIONS; i++) {
        const vec3 middle = vec3_round(vec3_add(clear, buried), 1);
        *(clearance_at(ground, vec3_add(from, middle)) < allowed ? &buried : &clear) = middle;
    }
    return buried;
}

/* Walks the path in steps of half the ground's grain. Up to two facets give a contact, so that a
 * point which is sliding on the flat still meets a cliff. */
static void collide_with_bed(const ground_under *ground, const point_path *point, solver *into) {
    const int64_t run = fixed_max(fixed_abs(point->travel.x), fixed_abs(point->travel.z));
    const int64_t steps =
        run < ground->grain / 2 ? 1 : fixed_min(2 * run / ground->grain + 1, MAX_GROUND_STEPS);
    vec3 last_normal = {0}, last_moved = {0};
    int64_t allowed = INT64_MIN;
    for (int64_t step = 0, found = 0; step <= steps && found < 2; step++) {
        vec3 moved = step == 0 ? (vec3){0} : vec3_over(vec3_times(point->travel, step), steps);
        int64_t clearance = clearance_at(ground, vec3_add(point->from, moved));
        if (ground->hollowed && clearance < allowed) {
            moved = find_bank(ground, point->from, last_moved, moved, allowed);
            clearance = clearance_at(ground, vec3_add(point->from, moved));
        }
        last_moved = moved;
        allowed = fixed_min(clearance, 0) - CONTACT_MARGIN;
        if (clearance > CONTACT_MARGIN) {
            continue;
        }
        const vec3 at = vec3_add(point->from, moved),
                   normal = bed_normal(ground->world, at.x, at.z);
        if (vec3_along(normal, last_normal) < THOUSANDTHS(999, 30)) {
            const int64_t gap = fixed_mul(clearance, normal.y, 30) - vec3_along(moved, normal);
            add_point_contact(ground, point, normal, step == 0 ? gap : fixed_max(gap, 0), into);
            last_normal = normal;
            found++;
        }
    }
}

static void collide_with_floor(const ground_under *ground, const point_path *point, solver *into) {
    const vec3 from = point->from;
    const water_body *water =
        water_around(ground->world, (vec3){from.x, ground->hull_height, from.z});
    if (water == NULL || !water_is_raised(ground->world, water, from)) {
        return;
    }
    const int64_t gap = from.y - water->now.floor;
    if (gap + fixed_min(point->travel.y, 0) <= CONTACT_MARGIN && gap > -FLOOR_THICKNESS) {
        add_point_contact(ground, point, (vec3){0, ONE(30), 0}, gap, into);
    }
}

void ground_collide(const ground_under *ground, const point_path *point, solver *into) {
    collide_with_bed(ground, point, into);
    if (ground->floored) {
        collide_with_floor(ground, point, into);
    }
}
