/* One tick of the twin: each force in turn, at its point, and then a semi-implicit Euler step. */
#include "tests/twin/twin.h"

/* The hull as this tick finds it, and the sums of what acts on it. All in the hull's frame. */
typedef struct body {
    triple sky;  /* Straight up. */
    triple flow; /* Its velocity through the water. */
    double depth;
    triple force, torque;
} body;

/* fmin and fmax are library calls, which would make the twin slower than it need be. */
static double clamp(double value, double low, double high) {
    const double raised = value > low ? value : low;
    return raised < high ? raised : high;
}

static inline void push_at(body *b, triple point, triple force) {
    b->force = plus(b->force, force);
    b->torque = plus(b->torque, cross(point, force));
}

static double depth_at(const body *b, triple point) {
    return b->depth - dot(b->sky, point);
}

double twin_wetness(double depth) {
    return clamp(0.5 + 2 * depth, 0, 1);
}

double twin_planing(const twin_class *class, double speed) {
    return class->planing_speed > 0 ? clamp((speed / class->planing_speed - 1) / 0.15, 0, 1) : 0;
}

double twin_drag(const twin_class *class, double speed) {
    return (class->linear_drag + class->square_drag * fabs(speed)) *
           (1 - twin_planing(class, speed) * (1 - class->planing_drag_share));
}

/* ---- The helm ---- */

static twin_helm steer_by_direction(const twin_boat *boat, triple bow) {
    twin_helm helm = boat->helm;
    if (helm.east != 0 || helm.south != 0) {
        const double power = clamp(hypot(helm.east, helm.south), 0, 1);
        const triple wanted =
            scaled((triple){helm.east, 0, helm.south}, 1 / hypot(helm.east, helm.south));
        const double ahead = dot(wanted, bow), to_starboard = cross(wanted, bow).y;
        const double error = ahead < 0 ? copysign(1, to_starboard) : to_starboard;
        helm.rudder = clamp(2.5 * error + boat->spin.y, -1, 1);
        helm.throttle = power * (0.35 + 0.65 * clamp(ahead, 0, 1));
    }
    return helm;
}

static void follow_helm(twin_boat *boat, twin_helm helm) {
    const twin_class *c = boat->class;
    const bool returning = boat->rudder * (helm.rudder - boat->rudder) < 0;
    const double swing = returning ? c->rudder_return_step : c->rudder_step;
    const double travel = c->throttle_step;
    boat->rudder = clamp(helm.rudder, boat->rudder - swing, boat->rudder + swing);
    boat->throttle = clamp(helm.throttle, boat->throttle - travel, boat->throttle + travel);
}

static twin_gear choose_gear(twin_boat *boat) {
    const twin_class *c = boat->class;
    bool boosting = false;
    if (c->boost_seconds > 0) {
        const bool wanted = boat->helm.boost && boat->throttle > 0;
        const double seconds = wanted ? -c->boost_seconds : c->boost_refill_seconds;
        boosting = wanted && boat->boost > 1e-9;
        boat->boost = clamp(boat->boost + c->dt / seconds, 0, 1);
    }
    return boosting ? c->boosted : boat->throttle < 0 ? c->astern : c->ahead;
}

/* The share of a stroke's impulse that has been given by a phase: all of it in the first third. */
static double stroke_given(double phase) {
    const double drive = clamp(3 * phase, 0, 1);
    return drive * drive * (3 - 2 * drive);
}

/* This tick's effort, whose mean over a stroke is 1. */
static double row(twin_boat *boat) {
    const double step = boat->class->dt / boat->class->stroke_seconds, was = boat->stroke;
    const bool idle = boat->throttle == 0 && boat->rudder == 0;
    if (idle && was == 0) {
        return 0;
    }
    if (was + step < 1 - 1e-9) {
        boat->stroke = was + step;
        return (stroke_given(boat->stroke) - stroke_given(was)) / step;
    }
    boat->stroke = idle ? 0 : was + step - 1;
    return stroke_given(boat->stroke) / step;
}

/* ---- The forces ---- */

/* Upward forces, and their moment about the centre of mass before it is crossed with the sky. */
typedef struct upthrust {
    double lift, wet;
    triple lever;
} upthrust;

static inline void lift_at(upthrust *sum, triple point, double force) {
    sum->lift += force;
    sum->lever = plus(sum->lever, scaled(point, force));
}

/* A cell fills along whichever of its axes climbs most. `depth` is that of the hull's middle. */
static void float_on_cells(const twin_class *c, triple sky, double depth, upthrust *sum) {
    const triple aspect = c->cell_aspect, climb = {sky.x * aspect.x, sky.y, sky.z * aspect.z};
    const double stretch = 1 / fmax(fabs(climb.x), fmax(fabs(climb.y), fabs(climb.z)));
    const triple share = scaled(climb, stretch);
    const triple cubes = {share.x * share.x * share.x, share.y * share.y * share.y,
                          share.z * share.z * share.z};
    const triple filling =
        scaled((triple){cubes.x * aspect.x, cubes.y, cubes.z * aspect.z}, 1 / dot(share, cubes));
    for (const twin_cell *cell = c->cells; cell < c->cells + HULL_CELLS; cell++) {
        const double wet =
            clamp(cell->height / 2 + (depth - dot(sky, cell->middle)) * stretch, 0, cell->height);
        const triple centre = minus(cell->middle, scaled(filling, (cell->height - wet) / 2));
        lift_at(sum, plus(c->middle, centre), cell->lift_per_metre * wet);
    }
    sum->wet = sum->lift / GRAVITY_MPS2;
}

/* A hull that lands hard loses a quarter of its fall, and as much of its way. */
static void slam(twin_boat *boat, body *b, double wet, double falling) {
    if (!boat->afloat && wet > 0.25 && falling > 2) {
        const double lost = falling / 4, way = clamp(b->flow.z / 8, -lost, lost);
        b->force = plus(b->force, scaled(minus(scaled(b->sky, lost), (triple){0, 0, way}),
                                         1 / boat->class->dt));
    }
    boat->afloat = wet > 0.25;
}

/* The first force. Gives how much of the hull is wet. */
static double buoyancy(twin_boat *boat, body *b) {
    const twin_class *c = boat->class;
    const double bank = c->lean_slope * boat->rudder * clamp(b->flow.z * c->per_top_speed, 0, 1);
    const triple sky = minus(b->sky, (triple){bank, 0, c->trim_slope * twin_planing(c, b->flow.z)});
    const double depth = depth_at(b, c->middle), upright = clamp(2 * sky.y, -1, 1);
    const triple feet = plus(c->middle, (triple){0, upright * c->lift_foot, 0});
    const triple rise_per_lever = cross(b->sky, boat->spin);
    const double rising = boat->velocity.y + dot(rise_per_lever, feet);
    upthrust sum = {0};
    if (c->on_cells) {
        float_on_cells(c, sky, depth, &sum);
    }
    for (int i = 0; i < 6; i++) {
        const triple at = c->floats[i], damped_at = {at.x * c->roll_share, 0, at.z};
        const double wet = clamp(depth - dot(sky, at) + fabs(sky.y) * c->height / 2, 0, c->deepest);
        if (wet > 0) {
            lift_at(&sum, plus(feet, damped_at),
                    -c->damper * (rising + dot(rise_per_lever, damped_at)));
        }
        if (!c->on_cells) {
            lift_at(&sum, plus(feet, (triple){at.x, upright * wet / 2, at.z}), c->spring * wet);
            sum.wet += wet * c->per_draught * (1.0 / 6);
        }
    }
    b->force = scaled(b->sky, sum.lift);
    b->torque = cross(sum.lever, b->sky);
    slam(boat, b, sum.wet, -rising);
    return clamp(sum.wet, 0, 1);
}

static void propeller(const twin_boat *boat, body *b, twin_gear gear, double bite) {
    const twin_class *c = boat->class;
    const double left = clamp(1 - gear.taper * b->flow.z, 0, 1);
    const double swing = c->outboard_angle * boat->rudder;
    const triple line = swing == 0 ? (triple){0, 0, 1} : (triple){sin(swing), 0, cos(swing)};
    push_at(b, c->propeller, scaled(line, gear.thrust * boat->throttle * left * bite));
}

static void rudder(const twin_boat *boat, body *b) {
    const twin_class *c = boat->class;
    const double wash = c->prop_wash * clamp(boat->throttle, 0, 1);
    const double flow = clamp(b->flow.z * c->per_rudder_speed + wash, -1, 1);
    const double wet = twin_wetness(depth_at(b, c->rudder));
    push_at(b, c->rudder, (triple){c->rudder_force * boat->rudder * flow * wet, 0, 0});
}

/* One oar pulls and the other backs: a couple, as strong as a rudder at full flow. */
static void turn_with_oars(const twin_boat *boat, body *b, double bite) {
    b->torque.y += boat->class->rudder_force * boat->rudder * bite * boat->class->rudder.z;
}

/* Gives the rate at which yaw dies away. Without its keel a hull has only its own drag. */
static double keel(const twin_boat *boat, body *b, double hull_drag) {
    const twin_class *c = boat->class;
    const double wet = twin_wetness(depth_at(b, c->keel));
    const double slide = b->flow.x + cross(boat->spin, c->keel).x;
    const double grip = clamp(c->keel_drag + c->keel_square_drag * fabs(slide), 0, c->keel_limit);
    push_at(b, c->keel, (triple){-grip * wet * slide, 0, 0});
    b->force.x -= hull_drag * (1 - wet) * b->flow.x;
    return (c->yaw_damping + c->yaw_square_damping * fabs(boat->spin.y)) * wet +
           hull_drag * (1 - wet);
}

static inline void push(twin_boat *boat, const frame *facing, bool floats) {
    const frame axes = *facing;
    const twin_class *c = boat->class;
    body b = {.sky = {axes.port.y, axes.up.y, axes.bow.y},
              .flow = to_hull(&axes, boat->velocity),
              .depth = -boat->center.y};
    follow_helm(boat, steer_by_direction(boat, axes.bow));

    const double drag = (floats ? buoyancy(boat, &b) : 1) * twin_drag(c, b.flow.z);
    const bool rowed = c->stroke_seconds > 0;
    const double bite = (rowed ? row(boat) : 1) * twin_wetness(depth_at(&b, c->propeller));
    b.force.z -= drag * b.flow.z;
    propeller(boat, &b, choose_gear(boat), bite);
    if (rowed) {
        turn_with_oars(boat, &b, bite);
    } else {
        rudder(boat, &b);
    }
    boat->spin.y *= 1 - keel(boat, &b, drag) * c->dt;

    const triple acceleration =
        plus(to_world(&axes, b.force), (triple){0, floats ? -GRAVITY_MPS2 : 0, 0});
    const triple turning = {b.torque.x * c->agility.x, b.torque.y * c->agility.y,
                            b.torque.z * c->agility.z};
    boat->velocity = plus(boat->velocity, scaled(acceleration, c->dt));
    boat->spin = plus(boat->spin, scaled(turning, c->dt));
}

FLATTENED void twin_push(twin_boat *boat, const frame *facing) {
    push(boat, facing, true);
}

FLATTENED void twin_drive(twin_boat *boat, const frame *facing) {
    push(boat, facing, false);
}

FLATTENED void twin_step(twin_boat *boat) {
    const twin_class *c = boat->class;
    const frame axes = frame_of(boat->orientation);
    twin_push(boat, &axes);
    boat->center = plus(boat->center, scaled(boat->velocity, c->dt));
    boat->orientation = turned(boat->orientation, scaled(boat->spin, c->dt));
}
