/* What follows from a boat's state: its position and its gauges. */
#include "sim/query/bed.h"
#include "sim/query/query.h"
#include "sim/query/sea.h"
#include "sim/query/waters.h"
#include "sim/state/boat.h"

vec3 boat_position(const sim_world *world, const sim_boat *boat) {
    const pose hull = boat_pose(boat);
    return pose_apply(&hull, world_class_of(world, boat)->origin);
}

vec3 boat_middle(const sim_world *world, const sim_boat *boat) {
    const pose hull = boat_pose(boat);
    return pose_apply(&hull, class_middle(world_class_of(world, boat)));
}

vec3 boat_point_on_hull(const sim_world *world, const sim_boat *boat, vec3 point) {
    const pose hull = boat_pose(boat);
    const vec3 apart = vec3_shorten(vec3_sub(point, hull.origin), MAX_COORDINATE_M * ONE(16));
    return vec3_sub(basis_undo(&hull.axes, apart), world_class_of(world, boat)->origin);
}

/* How much of one part of a hull is in the water, Q16. */
static int32_t wetness_of(const sim_world *world, const sim_boat *boat, hull_part part) {
    const pose hull = boat_pose(boat);
    const compiled_class *class = world_class_of(world, boat);
    const vec3 point = pose_apply(&hull, class->parts[part]);
    const water_body *water =
        water_around(world, (vec3){point.x, hull_middle(class, &hull).y, point.z});
    int64_t surface = boat->surface;
    if ((boat->flags & (BOAT_FORCED | BOAT_ASHORE)) != BOAT_FORCED) {
        if ((boat->flags & BOAT_ASHORE) != 0 || water == NULL || water->desc.kind == WATER_LAVA ||
            point.y < bed_height(world, point.x, point.z)) {
            return 0;
        }
        surface = sea_height_at(world->level, water, &water->now, point.x, point.z);
    }
    return (int32_t)fixed_clamp(ONE(15) + 2 * (surface - point.y), 0, ONE(16));
}

/* The shaft turns with the throttle, and races by a quarter when the propeller lifts out. */
static int32_t rpm_of(const class_desc *class, int64_t throttle, int64_t wetness) {
    const int64_t share = fixed_mul(throttle, ONE(16) + (ONE(16) - wetness) / 4, 16);
    const int64_t full = class->drive == DRIVE_PROPELLER ? decimal_to_fixed(class->max_rpm, 16) : 0;
    return (int32_t)fixed_mul(fixed_limit(share, ONE(16)), full, 16);
}

boat_reading world_read_boat(const sim_world *world, const sim_boat *boat) {
    const compiled_class *class = world_class_of(world, boat);
    const pose hull = boat_pose(boat);
    const attitude angles = attitude_of(&hull.axes);
    const vec3 velocity = {boat->vx, boat->vy, boat->vz};
    const int32_t wetness = wetness_of(world, boat, PART_PROPELLER);
    return (boat_reading){
        .position = pose_apply(&hull, class->origin),
        .heading = angle_to_degrees(angles.heading) % UNITS(360),
        .pitch = angle_to_degrees(angles.pitch),
        .roll = angle_to_degrees(angles.roll),
        .speed = (int32_t)vec3_along(velocity, hull.axes.z),
        .propeller_wetness = wetness,
        .rpm = rpm_of(class->desc, boat->throttle, wetness),
        .still = boat->throttle == 0 && vec3_length((vec3){boat->vx, 0, boat->vz}) < ONE(18),
    };
}

int64_t world_distance_to_hull(const sim_world *world, uint32_t index, int32_t x, int32_t z) {
    const pose hull = boat_pose_at(world, index);
    const vec3 at = pose_undo(&hull, (vec3){x, BOAT(world, index, y), z});
    return vec3_length(bounds_beyond(shape_bounds(&boat_class_at(world, index)->shape), at));
}
