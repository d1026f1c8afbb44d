#include "sim/level/class_parts.h"

#include "sim/level/class_units.h"
#include "sim/level/hull_shape.h"
#include "sim/level/top_speed.h"
#include "sim/number/angle.h"

static int32_t push_of(decimal force_per_tonne, int64_t tick_rate) {
    return per_tick(force_per_tonne, 1000 * tick_rate, 24);
}

/* The Q24 step a tick that takes a share from 0 to 1 in so many seconds. It is rounded up, so that
 * filling is never late. */
static int32_t step_to_fill(decimal seconds, int64_t tick_rate) {
    ASSERT(seconds > 0);
    const int64_t ticks = seconds * tick_rate;
    return (int32_t)((ONE(24) * DECIMAL_ONE + ticks - 1) / ticks);
}

static int32_t easing_step(decimal rate, int64_t tick_rate) {
    return rate == 0 ? 2 * ONE(16) : (int32_t)fixed_max(1, per_tick(rate, tick_rate, 16));
}

static int32_t inverse_inertia_of(decimal gyration) {
    return (int32_t)fixed_ratio(DECIMAL_ONE * DECIMAL_ONE, gyration * gyration, 24);
}

static void compile_trim(hull_constants *k, const class_desc *c) {
    k->features |= c->lean != 0 || c->planing_speed != 0 ? FEATURE_TRIM : 0;
    k->per_top_speed = inverse(c->top_speed, 26);
    k->lean_depth = (int32_t)fixed_mul(k->half_beam, angle_sin(angle_from_degrees(c->lean)), 30);
    if (c->planing_speed != 0) {
        k->trim_depth =
            (int32_t)fixed_mul(k->reach, angle_sin(angle_from_degrees(c->planing_trim)), 30);
        k->planing_speed = to_fixed_32(c->planing_speed, 20);
        k->per_planing_ramp = inverse(c->planing_speed * PLANING_RAMP / DECIMAL_ONE, 26);
        k->planing_relief = to_fixed_32(DECIMAL_ONE - c->planing_drag_share, 20);
    }
}

static void compile_drive(hull_constants *k, const class_desc *c, int64_t rate) {
    const decimal thrust = class_has_thrust(c) ? c->thrust_per_tonne : 0;
    set_lever(c, c->propeller_position, &k->propeller_x, &k->propeller_y, &k->propeller_z);
    k->thrust_ahead = push_of(thrust, rate);
    k->thrust_astern = push_of(thrust * c->reverse_share / DECIMAL_ONE, rate);
    k->throttle_step = easing_step(c->throttle_rate, rate);
    k->linear_drag = per_tick(c->linear_drag, rate, 28);
    k->square_drag = per_tick(c->square_drag, rate, 28);
    if (c->drive == DRIVE_OARS) {
        k->features |= FEATURE_OARS;
        k->stroke_step = step_to_fill(c->stroke_seconds, rate);
        k->stroke_ticks = to_fixed_32(c->stroke_seconds * rate, 16);
    }
    const boost_desc *boost = PART_OF(c->boost);
    if (boost != NULL && class_has_thrust(c)) {
        k->features |= FEATURE_BOOST;
        k->thrust_boosted = push_of(thrust + boost->thrust_per_tonne, rate);
        k->boost_drain = step_to_fill(boost->seconds, rate);
        k->boost_refill = step_to_fill(boost->refill_seconds, rate);
    }
}

/* The speed that a unit push to the side gives its point, by rotation and translation together,
 * Q20. */
static int64_t sideways_mobility(const hull_constants *k, int64_t y, int64_t z) {
    return ONE(20) + angular_mobility(y, k->turn_z) + angular_mobility(z, k->turn_y);
}

static void compile_steering(hull_constants *k, const class_desc *c, int64_t rate) {
    set_lever(c, c->rudder_position, &k->rudder_x, &k->rudder_y, &k->rudder_z);
    set_lever(c, c->keel_position, &k->keel_x, &k->keel_y, &k->keel_z);
    k->rudder_force = push_of(c->rudder_force_per_tonne, rate);
    k->per_rudder_speed = inverse(c->rudder_speed, 26);
    k->prop_wash = c->drive == DRIVE_NONE ? 0 : to_fixed_32(c->prop_wash, 20);
    k->rudder_step = easing_step(c->rudder_rate, rate);
    k->rudder_return_step = easing_step(c->rudder_return_rate, rate);
    k->outboard_angle = (int32_t)angle_to_radians(angle_from_degrees(c->outboard_angle));
    k->features |= c->outboard_angle != 0 ? FEATURE_OUTBOARD : 0;
    /* Yaw damping and keel drag may at most stop, in one tick, the motion that they resist. */
    k->yaw_damping = per_tick(fixed_min(c->yaw_damping, UNITS(rate)), rate, 28);
    k->keel_drag = per_tick(fixed_min(c->keel_drag_per_tonne / 1000, UNITS(rate)), rate, 28);
    k->keel_limit = (int32_t)(ONE(48) / sideways_mobility(k, k->keel_y, k->keel_z));
}

static int32_t along_hull(const hull_constants *k, int64_t z) {
    return (int32_t)fixed_limit(fixed_div(z - k->base_z, k->reach, 16), THOUSANDTHS(1500, 16));
}

/* Short waves die away above a deep bottom, and cancel out along a long hull. The cutoff is no less
 * than the spacing of the float points, so a short wave cannot alias into a long one. */
static void compile_waves(hull_constants *k, const class_desc *c) {
    k->wave_cutoff = to_fixed_32(c->length * 2 / 5 + c->draught * 4, 16);
    k->propeller_along = along_hull(k, k->propeller_z);
    k->rudder_along = along_hull(k, k->rudder_z);
    k->keel_along = along_hull(k, k->keel_z);
}

static void compile_sail(compiled_class *class, int64_t rate) {
    const sail_desc *sail = PART_OF(class->desc->sail);
    if (sail == NULL) {
        return;
    }
    hull_constants *k = &class->constants;
    k->features |= FEATURE_SAIL | (sail->polar.count > 0 ? FEATURE_POLAR : 0);
    k->sail_force = per_tick(sail->force_per_tonne / 1000, 100 * rate, 30);
    set_lever(class->desc, sail->position, &k->sail_x, &k->sail_y, &k->sail_z);
    sail_point from = {0};
    for (uint32_t step = 0, next = 0; step < SAIL_STEPS + 2; step++) {
        const decimal at = UNITS(180) * step / SAIL_STEPS;
        while (next < sail->curve.count && sail->curve.items[next].angle <= at) {
            from = sail->curve.items[next++];
        }
        const sail_point to = next < sail->curve.count ? sail->curve.items[next] : from;
        const int64_t share =
            to.angle > from.angle ? fixed_div(at - from.angle, to.angle - from.angle, 16) : 0;
        class->sail.shares[step][0] =
            to_fixed_32(from.drive + fixed_mul(to.drive - from.drive, share, 16), 16);
        class->sail.shares[step][1] =
            to_fixed_32(from.side + fixed_mul(to.side - from.side, share, 16), 16);
    }
}

static void place_points(compiled_class *class) {
    const class_desc *c = class->desc;
    class->parts[PART_PROPELLER] = class_lever(class, c->propeller_position);
    class->parts[PART_RUDDER] = class_lever(class, c->rudder_position);
    class->parts[PART_KEEL] = class_lever(class, c->keel_position);
    for (uint32_t i = 0; i < c->seats.count; i++) {
        class->seats[i] = class_lever(class, c->seats.items[i].position);
    }
    const decimal across = given_or(c->float_size[0], c->beam);
    const decimal along = given_or(c->float_size[1], c->length * 4 / 5);
    for (int64_t i = 0; i < FLOAT_POINTS; i++) {
        class->floats[i] = class_lever(
            class, (decimal[]){c->float_center[0] + (1 - 2 * (i % 2)) * across / 2, -c->draught,
                               c->float_center[1] + (1 - i / 2) * along / 2});
    }
}

bool class_compile_body(compiled_class *class, const class_desc *desc, sim_problem *problem) {
    *class = (compiled_class){.desc = desc,
                              .origin = vec3_negate(vec3_from_decimals(desc->center_of_mass, 16)),
                              .mass = decimal_to_fixed(desc->mass, 16),
                              .friction = decimal_to_fixed(desc->friction, 16),
                              .moored_yield = decimal_to_fixed(desc->moored_yield, 12),
                              .safe_speed = decimal_to_fixed(desc->safe_impact_speed, 20),
                              .wreck_speed = decimal_to_fixed(desc->wreck_impact_speed, 20)};
    place_points(class);
    if (!hull_shape_build(class, problem)) {
        return false;
    }
    hull_constants *k = &class->constants;
    k->radius = (int32_t) class->radius;
    k->turn_x = inverse_inertia_of(desc->gyration[0]);
    k->turn_y = inverse_inertia_of(desc->gyration[1]);
    k->turn_z = inverse_inertia_of(desc->gyration[2]);
    return true;
}

void class_compile_handling(compiled_class *class, uint32_t tick_rate) {
    const class_desc *desc = class->desc;
    hull_constants *k = &class->constants;
    compile_trim(k, desc);
    compile_drive(k, desc, tick_rate);
    compile_steering(k, desc, tick_rate);
    compile_waves(k, desc);
    compile_sail(class, tick_rate);
    k->features |= desc->wheels.count > 0 ? FEATURE_WHEELS : 0;
    k->leak_step = desc->leak_seconds > 0
                       ? step_to_fill(fixed_max(desc->leak_seconds, MILLI(100)), tick_rate)
                       : 0;
    k->bail_step = step_to_fill(desc->bail_seconds, tick_rate);
    k->burn_step = step_to_fill(desc->burn_seconds, tick_rate);
    k->flood_step = step_to_fill(desc->flood_seconds, tick_rate);
    k->mooring_strength = to_fixed_32(desc->mooring_strength, 20);
}
