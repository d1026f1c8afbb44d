#include "sim/level/class_limits.h"

#include "sim/level/class_units.h"
#include "sim/water/water_desc.h"

/* A Q20 moment holds 2,048, and a Q22 spin 512, of which 8 may be there already. */
#define MOST_MOMENT (2040 * ONE(20))
#define MOST_SPIN (500 * ONE(20))

/* A Q18 lever holds 8,192, and is crossed with a normal that is up to the root of 3 long. */
#define MOST_LEVER (4700 * ONE(20))

/* Q20: the most that the water in a wreck resists, at the lowest tick rate. */
#define MOST_SINKING_PUSH (MAX_BOUNCE_MPS * ONE(20) / 5)

/* A stepped spring and damper diverge where (stiffness dt^2 + 2 damping dt) reaches 4. */
static bool check_stable(const compiled_class *class, int64_t rate, sim_problem *problem) {
    const hull_constants *k = &class->constants;
    const int64_t side = fixed_max(k->half_beam, k->damping_beam) + fixed_abs(k->base_x);
    const int64_t roll = 6 * angular_mobility(side, k->turn_z);
    const int64_t pitch = 4 * angular_mobility(k->reach + fixed_abs(k->base_z), k->turn_x);
    const int64_t response = fixed_max(6 * ONE(20), fixed_max(roll, pitch));
    const int64_t bounce = fixed_quotient(k->spring, rate) + 2 * (int64_t)k->damper;
    if (response < 3 * ONE(48) / fixed_max(bounce, 1)) {
        return true;
    }
    const bool by_mass = class->desc->buoyancy == BUOYANCY_VOLUME && class->desc->blocks.count == 0;
    return problem_set(
        problem, by_mass ? "mass" : "draught",
        "is too %s to float steadily at %d ticks a second: %s, lower bounce_damping, "
        "or raise gyration or tick_rate",
        by_mass ? "light" : "shallow", (int)rate, by_mass ? "raise it" : "deepen it");
}

/* Whether the lift, and its moment before that is limited, fit their formats. */
static bool lift_fits(const compiled_class *class, int64_t rate) {
    const hull_constants *k = &class->constants;
    const int64_t springs = MAX_LIFT_WEIGHTS * fixed_div(GRAVITY, UNITS(rate), 20);
    const int64_t dampers =
        FLOAT_POINTS * fixed_mul(k->damper, 3 * MAX_BOUNCE_MPS * ONE(20), 28) + MOST_SINKING_PUSH;
    const int64_t base =
        vec3_length((vec3){fixed_abs(k->base_x) + fixed_max(k->half_beam, k->damping_beam),
                           fixed_abs(k->base_y) + k->height + fixed_abs(k->lift_foot),
                           fixed_abs(k->base_z) + k->reach});
    const int64_t cells =
        (k->features & FEATURE_VOLUME) != 0 ? 3 * vec3_length(class->hull.half) : 0;
    const int64_t load =
        vec3_length(vec3_add(vec3_abs(class->stowage.middle), class->stowage.half));
    return springs + dampers < 64 * ONE(20) &&
           fixed_mul(springs + dampers, base, 20) + fixed_mul(springs, cells + load, 16) <
               MOST_LEVER;
}

/* What is left for the lift of the moment that an axis can take, Q18. */
static int32_t moment_left(int64_t drive, int64_t turn) {
    return (
        int32_t)((fixed_min(MOST_MOMENT, fixed_div(MOST_SPIN, fixed_max(turn, 1), 24)) - drive) /
                 ONE(2));
}

bool class_limits_apply(compiled_class *class, uint32_t tick_rate, sim_problem *problem) {
    hull_constants *k = &class->constants;
    if (!check_stable(class, tick_rate, problem)) {
        return false;
    }
    /* The largest moments that the drive, the rudder and the keel can have together. */
    const int64_t across =
        MAX_PUSH_MPS *
        (sum_of_magnitudes(k->propeller_y, k->rudder_y, k->keel_y) + fixed_abs(k->sail_y));
    const int64_t along =
        MAX_PUSH_MPS * (sum_of_magnitudes(k->propeller_z, k->rudder_z, k->keel_z) +
                        sum_of_magnitudes(k->propeller_x, k->sail_x, k->sail_z));
    k->most_heeling = moment_left(across, k->turn_z);
    k->most_trimming = moment_left(across + along, fixed_max(k->turn_x, k->turn_y));

    /* The limits must leave the lift enough to right the hull. */
    const int64_t weight = fixed_div(GRAVITY, UNITS(tick_rate), 18);
    return (lift_fits(class, tick_rate) && k->most_heeling > fixed_mul(weight, k->half_beam, 20) &&
            k->most_trimming > fixed_mul(weight, k->reach, 20)) ||
           problem_set(problem, "",
                       "has forces too large for its hull at this tick rate: move the propeller, "
                       "rudder and keel nearer the centre of mass, deepen the draught or raise "
                       "tick_rate");
}
