#include "server/helm/handling.h"

#include "net/library/views/view.h"
#include "sim/level/polar.h"
#include "sim/query/query.h"
#include "sim/query/sea.h"
#include "sim/state/environment.h"

#define RADIANS (PLANE_PI / 180)
#define AT_ONCE 1000.0    /* As a rate. */
#define SPEED_SECONDS 1.5 /* It means to make up a difference of speed in about this time. */

/* A sail draws well this much farther off the true wind than where its curve begins to drive. */
#define POINTING (33 * RADIANS)

/* And a polar is sailed this much farther off than its best beat, for leeway. */
#define POLAR_POINTING (5 * RADIANS)

/* How the simulation steers a course: rudder for each radian off it, and the throttle that is left
 * when it is abeam. */
#define COURSE_GAIN 2.5
#define TURNING_THROTTLE 0.35

hull_motion motion_of(const sim_world *world, const sim_boat *boat) {
    const double x = real(boat->qx, 24), y = real(boat->qy, 24), z = real(boat->qz, 24),
                 w = real(boat->qw, 24);
    const vec3 at = boat_middle(world, boat);
    return (hull_motion){
        .at = {real(at.x, 16), real(at.z, 16)},
        .bow =
            vec2_unit_or((vec2){2 * (x * z + w * y), w * w - x * x - y * y + z * z}, (vec2){0, -1}),
        .velocity = {real(boat->vx, 20), real(boat->vz, 20)},
        .spin = -real(boat->spin_y, 22),
        .throttle = real(boat->throttle, 16),
        .rudder = real(boat->rudder, 16)};
}

/* ---- Forces ---- */

static double drag_share(const boat_handling *h, double speed) {
    return (h->linear_drag + h->square_drag * fabs(speed)) *
           (speed > h->planing_speed ? h->planing_share : 1);
}

static double speed_by_polar(const boat_handling *h, double degrees) {
    const double wind = vec2_length(vec2_sub(h->wind, h->current));
    return real_decimal(polar_speed(polar_of(h->class), llround(wind * DECIMAL_ONE),
                                    llround(degrees * DECIMAL_ONE)));
}

static double polar_push(const boat_handling *h, const hull_motion *motion) {
    const double off_bow = vec2_angle(motion->bow, vec2_sub(h->current, h->wind));
    const double speed = speed_by_polar(h, fabs(off_bow) / RADIANS) / h->pace;
    return h->power * drag_share(h, speed) * speed * h->pace;
}

/* Of the whole sail: ahead, and to starboard. */
static vec2 sail_push(const boat_handling *h, const hull_motion *motion) {
    const vec2 from = vec2_sub(motion->velocity, h->wind);
    const double off_bow = vec2_angle(motion->bow, from), degrees = fabs(off_bow) / RADIANS;
    const sail_desc *sail = h->class->sail.items;
    vec2 shares = {0, 0};
    double below = 0;
    for (uint32_t i = 0; i < sail->curve.count && below < degrees; i++) {
        const sail_point *point = &sail->curve.items[i];
        const double above = real_decimal(point->angle);
        shares = vec2_mix(shares, (vec2){real_decimal(point->drive), real_decimal(point->side)},
                          lesser((degrees - below) / (above - below), 1));
        below = above;
    }
    const double force = h->sail_force * vec2_dot(from, from);
    return (vec2){polar_of(h->class) ? polar_push(h, motion) : force * shares.x,
                  -copysign(force * shares.z, off_bow)};
}

static double thrust(const boat_handling *h, double throttle, double speed) {
    return throttle * (throttle < 0 ? h->astern : h->ahead * clamped(1 - h->taper * speed, 0, 1));
}

static double rudder_flow(const boat_handling *h, double throttle, double speed) {
    return h->class->drive == DRIVE_OARS
               ? 1
               : clamped(speed / h->rudder_speed + h->wash * greater(throttle, 0), -1, 1);
}

/* With the rudder hard to starboard. */
static double yaw_push(const boat_handling *h, double throttle, double speed) {
    return h->rudder_yaw * rudder_flow(h, throttle, speed) +
           h->outboard_yaw * thrust(h, throttle, speed);
}

/* ---- The figures ---- */

static double rate_of(decimal rate) {
    return rate > 0 ? real_decimal(rate) : AT_ONCE;
}

static double per_tonne(decimal force) {
    return real_decimal(force) / 1000;
}

static void reckon_polar(boat_handling *h) {
    double best_beat = -1;
    h->top_speed = 0;
    for (int degrees = 30; degrees <= 180; degrees += 5) {
        const double speed = speed_by_polar(h, degrees), beat = speed * cos(degrees * RADIANS);
        h->top_speed = greater(h->top_speed, speed * greater(h->power, 1) / h->pace);
        h->close_hauled = beat > best_beat ? degrees * RADIANS + POLAR_POINTING : h->close_hauled;
        best_beat = greater(best_beat, beat);
    }
}

static void reckon_sail(boat_handling *h) {
    const sail_desc *sail = h->class->sail.items;
    double best_drive = 0, dead_angle = 0;
    for (const sail_point *point = sail->curve.items; point < sail->curve.items + sail->curve.count;
         point++) {
        best_drive = greater(best_drive, real_decimal(point->drive));
        dead_angle = best_drive > 0 ? dead_angle : real_decimal(point->angle) * RADIANS;
    }
    h->sail_force = per_tonne(sail->force_per_tonne) * h->power / 100;
    h->close_hauled = dead_angle + POINTING;
    const double push = h->sail_force * vec2_dot(h->wind, h->wind) * best_drive;
    const double linear = h->linear_drag;
    h->top_speed = 2 * push / (linear + sqrt(linear * linear + 4 * h->square_drag * push));
    if (polar_of(h->class) != NULL) {
        reckon_polar(h);
    }
}

static void reckon_drive(boat_handling *h, const sim_boat *boat) {
    const class_desc *class = h->class;
    const double pace = real(fixed_max(boat->pace, 1), 16);
    const double power = real(boat->thrust, 16) * real(boat->lightness, 16);
    h->pace = pace;
    h->power = power;
    h->linear_drag = greater(real_decimal(class->linear_drag) * pace, 0.002);
    h->square_drag = real_decimal(class->square_drag) * pace * pace;
    h->planing_speed = class->planing_speed > 0 ? real_decimal(class->planing_speed) : INFINITY;
    h->planing_share = real_decimal(class->planing_drag_share);
    h->stroke_seconds = class->drive == DRIVE_OARS ? real_decimal(class->stroke_seconds) : 0;
    h->throttle_rate = rate_of(class->throttle_rate);
    if (class->drive == DRIVE_SAIL) {
        reckon_sail(h);
    } else {
        const double full = per_tonne(class->thrust_per_tonne);
        h->top_speed = real_decimal(class->top_speed) / pace;
        h->taper = greater(1 / h->top_speed - drag_share(h, h->top_speed) / full, 0);
        h->ahead = full * power;
        h->astern = h->ahead * real_decimal(class->reverse_share);
    }
    h->top_speed = greater(h->top_speed, 0.2);
}

static void reckon_steering(boat_handling *h, const sim_boat *boat) {
    const class_desc *class = h->class;
    const double gyration = real_decimal(class->gyration[1]), inertia = gyration * gyration;
    const double pivot = real_decimal(class->keel_position[2]);
    const double force = per_tonne(class->rudder_force_per_tonne) * real(boat->steering, 16) *
                         real(boat->lightness, 16);
    h->rudder_force = class->drive == DRIVE_OARS ? 0 : force;
    h->rudder_yaw = force * (pivot - real_decimal(class->rudder_position[2])) / inertia;
    h->outboard_yaw = sin(real_decimal(class->outboard_angle) * RADIANS) *
                      (pivot - real_decimal(class->propeller_position[2])) / inertia;
    h->rudder_speed = real_decimal(class->rudder_speed);
    h->wash = real_decimal(class->prop_wash);
    h->rudder_rate = rate_of(class->rudder_rate);
    h->keel_drag = greater(per_tonne(class->keel_drag_per_tonne) * real(boat->grip, 16), 0.1);
    h->yaw_damping = greater(real_decimal(class->yaw_damping), 0.1);

    h->turn_rate = clamped(yaw_push(h, 1, h->top_speed) / h->yaw_damping, 0.005, 2);
    h->turn_radius = h->top_speed / h->turn_rate;
    h->lag_seconds = 1 / (COURSE_GAIN * h->turn_rate) + 1 / h->keel_drag;
}

boat_handling handling_of(const sim_world *world, const sim_boat *boat) {
    const sim_level *level = world_level(world);
    const environment *env = world_environment(world);
    boat_handling h = {.class = world_class_of(world, boat)->desc,
                       .wind = {real(env->wind.now.east, 20), real(env->wind.now.south, 20)}};
    const water_body *body = environment_water_at(env, boat->x, boat->z);
    if (body != NULL) {
        const vec3 current = sea_exposure_at(level, body, &body->now, boat->x, boat->z).current;
        h.current = (vec2){real(current.x, 20), real(current.z, 20)};
    }
    reckon_drive(&h, boat);
    reckon_steering(&h, boat);
    return h;
}

/* ---- Looking ahead ---- */

static double speed_through_water(const boat_handling *h, const hull_motion *motion) {
    return vec2_dot(vec2_sub(motion->velocity, h->current), motion->bow);
}

double motion_swing_toward(const hull_motion *motion, vec2 course) {
    const double beside = vec2_cross(motion->bow, course);
    const double error = vec2_dot(motion->bow, course) < 0 ? copysign(1, beside) : beside;
    return clamped(COURSE_GAIN * error - motion->spin, -1, 1);
}

static double eased(double value, double wanted, double most) {
    return value + clamped(wanted - value, -most, most);
}

/* Drag and damping act on the new speeds, so that long steps are stable. */
void handling_advance(const boat_handling *h, hull_motion *motion, helm_setting setting,
                      double seconds) {
    if (setting.has_course) {
        setting.rudder = motion_swing_toward(motion, setting.course);
        setting.throttle *=
            TURNING_THROTTLE +
            (1 - TURNING_THROTTLE) * greater(vec2_dot(motion->bow, setting.course), 0);
    }
    const double throttle = eased(motion->throttle, setting.throttle, h->throttle_rate * seconds);
    motion->rudder = eased(motion->rudder, setting.rudder, h->rudder_rate * seconds);
    const double mean_throttle = (motion->throttle + throttle) / 2;
    motion->throttle = throttle;

    const double speed = speed_through_water(h, motion);
    vec2 push = h->close_hauled > 0 ? vec2_scale(sail_push(h, motion), greater(mean_throttle, 0))
                                    : (vec2){thrust(h, mean_throttle, speed), 0};
    push.z -= h->rudder_force * rudder_flow(h, throttle, speed) * motion->rudder;
    motion->spin = (motion->spin + yaw_push(h, throttle, speed) * motion->rudder * seconds) /
                   (1 + h->yaw_damping * seconds);

    const vec2 flow = vec2_sub(motion->velocity, h->current);
    const double turn = motion->spin * seconds;
    motion->bow =
        vec2_unit_or(vec2_step(motion->bow, vec2_starboard(motion->bow), turn), motion->bow);
    const vec2 starboard = vec2_starboard(motion->bow);
    const double ahead =
        (vec2_dot(flow, motion->bow) + push.x * seconds) / (1 + drag_share(h, speed) * seconds);
    const double slide =
        (vec2_dot(flow, starboard) + push.z * seconds) / (1 + h->keel_drag * seconds);
    const vec2 velocity = vec2_step(vec2_step(h->current, motion->bow, ahead), starboard, slide);
    motion->at = vec2_step(motion->at, vec2_add(motion->velocity, velocity), seconds / 2);
    motion->velocity = velocity;
}

/* It stops from a speed v in about v^2 / (2 astern + linear v + 0.4 square v^2), once the throttle
 * has come round. Only part of the thrust astern is counted on. */
double handling_safe_speed(const boat_handling *h, double metres, double speed_now) {
    const double room = greater(metres - fabs(speed_now) * (0.3 + 1 / h->throttle_rate), 0);
    const double linear = room * h->linear_drag, left = 1 - 0.4 * room * h->square_drag;
    return left > 0
               ? (linear + sqrt(linear * linear + 8 * 0.7 * h->astern * room * left)) / (2 * left)
               : INFINITY;
}

/* ---- Working the helm ---- */

helm_setting handling_swing(const boat_handling *h, const hull_motion *motion, double throttle,
                            double swing) {
    const double push = yaw_push(h, motion->throttle, speed_through_water(h, motion));
    return (helm_setting){.throttle = throttle, .rudder = push < 0 ? -swing : swing};
}

static double speed_seconds(const boat_handling *h) {
    return SPEED_SECONDS + 1 / h->throttle_rate;
}

helm_setting handling_halt(const boat_handling *h, const hull_motion *motion, double swing) {
    const double speed = motion_headway(motion);
    const double full = speed > 0 ? h->astern : h->ahead;
    const double throttle = full > 0 ? clamped(-2 * speed / (full * speed_seconds(h)), -1, 1) : 0;
    return handling_swing(h, motion, throttle, swing);
}

helm_setting handling_steer(const boat_handling *h, const hull_motion *motion, vec2 course,
                            double speed) {
    const double now = speed_through_water(h, motion);
    const double needed = drag_share(h, speed) * speed + (speed - now) / speed_seconds(h);
    if (needed < 0 && h->astern > 0 && now > 1.15 * speed + 0.05) {
        return handling_swing(h, motion, greater(2 * needed / h->astern, -1),
                              motion_swing_toward(motion, course));
    }
    const double full = h->close_hauled > 0 ? sail_push(h, motion).x : thrust(h, 1, now);
    const double throttle = speed >= h->top_speed ? 1 : needed / greater(full, 1e-3);
    return (helm_setting){true, course, clamped(throttle, 0.02, 1), 0};
}
