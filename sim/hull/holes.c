#include "sim/hull/holes.h"

#include "sim/state/bilge.h"
#include "sim/state/boat.h"

#define LEAST_AREA (ONE(24) / 10000 + 1)

enum {
    SECTIONS_PER_HOLE = 10 /* A blow that would wreck a hull opens a tenth of its wet section. */
};

static boat_hole merged(boat_hole a, boat_hole b) {
    const int64_t share = fixed_div(b.area, fixed_max(a.area + b.area, 1), 16);
    const vec3 mean = vec3_add(a.point, vec3_scale(vec3_sub(b.point, a.point), share, 16));
    /* It is as low as the lower, so that a hole under water is never lifted out. */
    return (boat_hole){
        a.compartment, {mean.x, fixed_min(a.point.y, b.point.y), mean.z}, a.area + b.area};
}

/* With more holes than compartments, some share one. This joins the two that are nearest in height.
 */
static void merge_nearest(boat_hole holes[MAX_HOLES + 1]) {
    int64_t least = INT64_MAX;
    int kept = 0, dropped = 0;
    for (int i = 0; i < MAX_HOLES; i++) {
        for (int j = i + 1; j <= MAX_HOLES; j++) {
            const int64_t apart = fixed_abs(holes[i].point.y - holes[j].point.y);
            if (holes[i].compartment == holes[j].compartment && apart < least) {
                least = apart;
                kept = i;
                dropped = j;
            }
        }
    }
    ASSERT(kept < dropped);
    holes[kept] = merged(holes[kept], holes[dropped]);
    holes[dropped] = holes[MAX_HOLES];
}

void holes_open(sim_world *world, uint32_t index, vec3 point, int64_t area) {
    bilge b = bilge_at(world, index);
    boat_hole holes[MAX_HOLES + 1];
    for (uint32_t i = 0; i < b.hole_count; i++) {
        holes[i] = b.holes[i];
    }
    holes[b.hole_count++] =
        (boat_hole){compartments_find(&b.class->compartments, point.z), point, area};
    if (b.hole_count > MAX_HOLES) {
        merge_nearest(holes);
        b.hole_count = MAX_HOLES;
    }
    for (uint32_t i = 0; i < b.hole_count; i++) {
        b.holes[i] = holes[i];
    }
    bilge_store_holes(world, index, &b);
    boat_wake(world, index);
}

void holes_report(sim_world *world, uint32_t index, vec3 point) {
    const pose hull = boat_pose_at(world, index);
    world_emit(world, (sim_event){.type = EVENT_HOLED,
                                  .boat = BOAT(world, index, id),
                                  .point = pose_apply(&hull, point)});
}

void holes_close(sim_world *world, uint32_t index, int64_t share) {
    bilge b = bilge_at(world, index);
    const uint32_t count = b.hole_count;
    b.hole_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        boat_hole hole = b.holes[i];
        hole.area -= fixed_mul(hole.area, share, 24);
        b.holes[b.hole_count] = hole;
        b.hole_count += hole.area >= LEAST_AREA / 2;
    }
    bilge_store_holes(world, index, &b);
}

/* From the keel to where the empty boat floats. */
static int64_t draught_of(const compiled_class *class) {
    return class->origin.y + class->waterline - (class->hull.middle.y - class->hull.half.y);
}

int64_t holes_area_of_blow(const compiled_class *class, int64_t damage) {
    if (class->desc->bulkheads.count == 0 || damage <= 0) {
        return 0;
    }
    const int64_t section = fixed_mul(2 * class->hull.half.x, draught_of(class), 16);
    return fixed_clamp(fixed_mul(section, fixed_min(damage, ONE(24)), 16) / SECTIONS_PER_HOLE,
                       LEAST_AREA, 250 * ONE(24));
}

/* Wherever a blow lands, the seams open below it, as far down as half the draught. */
void holes_strike(sim_world *world, uint32_t index, vec3 point, int64_t speed) {
    const compiled_class *class = boat_class_at(world, index);
    if (class->desc->bulkheads.count == 0 || speed <= class->safe_speed) {
        return;
    }
    const int64_t area = holes_area_of_blow(
        class, fixed_div(speed - class->safe_speed,
                         fixed_max(class->wreck_speed - class->safe_speed, 1), 24));
    point.y = fixed_min(point.y, class->origin.y + class->waterline - draught_of(class) / 2);
    holes_open(world, index, point, fixed_max(area, LEAST_AREA));
    holes_report(world, index, point);
}
