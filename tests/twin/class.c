/* From the simulation's descriptions to the twin's. */
#include "tests/twin/twin.h"

#define RADIANS_PER_DEGREE 0.017453292519943295

static double real(decimal value) {
    return (double)value / 1e6;
}

static triple triple_of(int32_t x, int32_t y, int32_t z, int bits) {
    return (triple){ldexp(x, -bits), ldexp(y, -bits), ldexp(z, -bits)};
}

static triple lever_of(const class_desc *desc, const decimal point[3]) {
    const decimal *center = desc->center_of_mass;
    return (triple){real(point[0] - center[0]), real(point[1] - center[1]),
                    real(point[2] - center[2])};
}

/* The cells' lift carries the weight at the resting waterline. Gives the stiffness in heave there.
 */
static double set_cells(twin_class *class, const compiled_class *compiled) {
    const hull_cells *cells = &compiled->cells;
    class->on_cells = true;
    class->cell_aspect = triple_of((int32_t)cells->across, ONE(16), (int32_t)cells->along, 16);
    for (int i = 0; i < HULL_CELLS; i++) {
        class->cells[i] = (twin_cell){triple_of(cells->x[i], cells->y[i], cells->z[i], 16),
                                      ldexp(cells->half_height[i], -15),
                                      GRAVITY_MPS2 * 16 * cells->area[i] / (double)cells->at_rest};
    }
    return 6 * ldexp(compiled->constants.spring, -28) / class->dt;
}

/* Six equal springs that carry the weight at the draught, damped to a share of critical. */
static void set_floating(twin_class *class, const compiled_class *compiled) {
    const class_desc *desc = compiled->desc;
    const hull_constants *k = &compiled->constants;
    const double stiffness = desc->buoyancy == BUOYANCY_VOLUME ? set_cells(class, compiled)
                                                               : GRAVITY_MPS2 / real(desc->draught);
    class->spring = stiffness / 6;
    class->damper = 2 * real(desc->bounce_damping) * sqrt(stiffness) / 6;
    class->roll_share = ldexp(k->roll_share, -24);
    class->height = ldexp(k->height, -20);
    class->deepest = ldexp(k->deepest, -20);
    class->lift_foot = ldexp(k->lift_foot, -20);
    class->per_draught = 1 / real(desc->draught);
    class->middle = triple_of(k->base_x, k->base_y + k->height / 2, k->base_z, 20);
    for (int i = 0; i < 6; i++) {
        class->floats[i] = triple_of((i % 2 * 2 - 1) * k->half_beam, 0, (i / 2 - 1) * k->reach, 20);
    }
    class->agility = (triple){pow(real(desc->gyration[0]), -2), pow(real(desc->gyration[1]), -2),
                              pow(real(desc->gyration[2]), -2)};
}

/* The taper at which thrust equals drag at `speed`, which is negative astern. */
static twin_gear gear_for(const twin_class *class, double thrust, double wet, double speed) {
    const double drag = twin_drag(class, speed) * fabs(speed);
    return (twin_gear){thrust,
                       thrust * speed != 0 ? fmax(1 - drag / (thrust * wet), 0) / speed : 0};
}

static void set_drive(twin_class *class, const class_desc *desc) {
    const double thrust = desc->drive == DRIVE_NONE ? 0 : real(desc->thrust_per_tonne) / 1000;
    const double wet = twin_wetness(-real(desc->propeller_position[1]));
    const double top = real(desc->top_speed), astern = real(desc->reverse_share);
    class->ahead = gear_for(class, thrust, wet, top);
    class->astern = gear_for(class, thrust * astern, wet, -top * astern);
    const boost_desc *boost = PART_OF(desc->boost);
    if (boost) {
        class->boosted = gear_for(class, thrust + real(boost->thrust_per_tonne) / 1000, wet,
                                  top + real(boost->speed));
        class->boost_seconds = real(boost->seconds);
        class->boost_refill_seconds = real(boost->refill_seconds);
    }
    class->stroke_seconds = desc->drive == DRIVE_OARS ? real(desc->stroke_seconds) : 0;
}

/* The controls have 65,536 notches. The rudder changes pace as it passes centre, so without them
 * the two models would disagree by a whole tick whenever it lands there exactly. */
static double notched(double share) {
    return round(share * 65536) / 65536;
}

static double step_or_at_once(decimal rate, uint32_t tick_rate) {
    return rate == 0 ? 2 : notched(real(rate) / tick_rate);
}

twin_class twin_class_of(const compiled_class *compiled, uint32_t tick_rate) {
    const class_desc *desc = compiled->desc;
    twin_class class = {
        .dt = 1.0 / tick_rate,
        .propeller = lever_of(desc, desc->propeller_position),
        .rudder = lever_of(desc, desc->rudder_position),
        .keel = lever_of(desc, desc->keel_position),
        .linear_drag = real(desc->linear_drag),
        .square_drag = real(desc->square_drag),
        .keel_drag = real(desc->keel_drag_per_tonne) / 1000,
        .keel_square_drag = real(desc->keel_square_drag),
        .yaw_square_damping = real(desc->yaw_square_damping),
        .yaw_damping = fmin(real(desc->yaw_damping), tick_rate),
        .outboard_angle = real(desc->outboard_angle) * RADIANS_PER_DEGREE,
        .rudder_force = real(desc->rudder_force_per_tonne) / 1000,
        .per_rudder_speed = 1 / real(desc->rudder_speed),
        .prop_wash = desc->drive == DRIVE_NONE ? 0 : real(desc->prop_wash),
        .throttle_step = step_or_at_once(desc->throttle_rate, tick_rate),
        .rudder_step = step_or_at_once(desc->rudder_rate, tick_rate),
        .rudder_return_step = step_or_at_once(desc->rudder_return_rate, tick_rate),
        .per_top_speed = 1 / real(desc->top_speed),
        .lean_slope = sin(real(desc->lean) * RADIANS_PER_DEGREE),
        .trim_slope = sin(real(desc->planing_trim) * RADIANS_PER_DEGREE),
        .planing_speed = real(desc->planing_speed),
        .planing_drag_share = real(desc->planing_drag_share),
    };
    set_floating(&class, compiled);
    set_drive(&class, desc);
    /* A push on the keel both moves and turns the hull, and may at most stop the slide. */
    const double mobility = 1 + class.keel.y * class.keel.y * class.agility.z +
                            class.keel.z * class.keel.z * class.agility.y;
    class.keel_limit = tick_rate / mobility;
    return class;
}

twin_boat twin_boat_of(const twin_class *class, const sim_boat *boat) {
    return (twin_boat){
        .class = class,
        .center = triple_of(boat->x, boat->y, boat->z, 16),
        .velocity = triple_of(boat->vx, boat->vy, boat->vz, 20),
        .orientation = {triple_of(boat->qx, boat->qy, boat->qz, 24), ldexp(boat->qw, -24)},
        .spin = triple_of(boat->spin_x, boat->spin_y, boat->spin_z, 22),
        .helm = {.throttle = ldexp(boat->helm_throttle, -16),
                 .rudder = ldexp(boat->helm_rudder, -16)},
        .throttle = ldexp(boat->throttle, -16),
        .rudder = ldexp(boat->rudder, -16),
        .stroke = ldexp(boat->stroke, -24),
        .boost = ldexp(boat->boost, -24),
        .afloat = (boat->flags & BOAT_AFLOAT) != 0,
    };
}

twin_helm twin_helm_of(const helm_command *command) {
    return (twin_helm){notched(real(command->throttle)), notched(real(command->rudder)),
                       real(given_or(command->direction[0], 0)),
                       real(given_or(command->direction[1], 0)), command->boost != 0};
}
