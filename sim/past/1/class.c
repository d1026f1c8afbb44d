#include "sim/past/1/class.h"

#include "sim/level/blocks.h"
#include "sim/level/class_defaults.h"
#include "sim/level/class_parts.h"
#include "sim/level/class_units.h"
#include "sim/level/top_speed.h"
#include "sim/water/water_desc.h"

#define BLOCK_MASS UNITS(250)
#define LEAST_LINEAR_DRAG MILLI(20)

/* The defaults and the limits that physics 2 changed; then those that it kept. */
static bool complete(class_desc *c, sim_problem *problem) {
    c->draught = given_or(c->draught, DEFAULT_DRAUGHT);
    c->mass = given_or(c->mass, DEFAULT_MASS);
    if (c->blocks.count > 0) {
        c->blocks.items[0].mass = given_or(c->blocks.items[0].mass, BLOCK_MASS);
    }
    if (!blocks_measure(c, problem)) {
        return false;
    }
    c->float_size[0] = given_or(c->float_size[0], c->beam);
    c->float_size[1] = given_or(c->float_size[1], c->length * 4 / 5);
    class_default_point(c->propeller_position, -c->length / 10, -c->length * 2 / 5);
    class_default_point(c->rudder_position, -c->length / 10, -c->length / 2);
    class_fill_defaults(c);
    return (c->linear_drag >= LEAST_LINEAR_DRAG ||
            problem_set(problem, "linear_drag", "must be at least 0.02 in physics 1")) &&
           (c->height <= 8 * c->draught ||
            problem_set(problem, "height", "must be at most 8 draughts in physics 1")) &&
           class_check_settings(c, problem);
}

static void compile_floating(hull_constants *k, const class_desc *c, int64_t rate) {
    set_lever(c, (decimal[]){c->float_center[0], -c->draught, c->float_center[1]}, &k->base_x,
              &k->base_y, &k->base_z);
    k->half_beam = to_fixed_32(c->float_size[0] / 2, 20);
    k->reach = to_fixed_32(c->float_size[1] / 2, 20);
    k->height = to_fixed_32(c->height, 20);
    k->per_full_depth = inverse(FLOAT_POINTS * c->draught, 28);
    k->spring = (int32_t)fixed_div(GRAVITY, FLOAT_POINTS * c->draught * rate, 28);
    const int64_t frequency = fixed_sqrt(fixed_div(GRAVITY, c->draught, 32)) * ONE(12);
    k->damper = (int32_t)fixed_quotient(2 * c->bounce_damping * frequency,
                                        DECIMAL_ONE * FLOAT_POINTS * rate);
}

/* A stepped spring and damper diverge where (stiffness dt^2 + 2 damping dt) reaches 4. */
static bool check_stable(const hull_constants *k, int64_t rate, sim_problem *problem) {
    const int64_t side = k->half_beam + fixed_abs(k->base_x), end = k->reach + fixed_abs(k->base_z);
    const int64_t roll = 6 * angular_mobility(side, k->turn_z);
    const int64_t pitch = 4 * angular_mobility(end, k->turn_x);
    const int64_t response = fixed_max(6 * ONE(20), fixed_max(roll, pitch));
    const int64_t bounce = fixed_quotient(k->spring, rate) + 2 * (int64_t)k->damper;
    return response < 3 * ONE(48) / bounce ||
           problem_set(problem, "draught",
                       "is too shallow to float steadily at %d ticks a second: deepen it, lower "
                       "bounce_damping or raise tick_rate",
                       (int)rate);
}

/* Adds up the largest moment that each force can have, about the axis that turns most easily. */
static bool check_range(const hull_constants *k, sim_problem *problem) {
    const int64_t most = MAX_PUSH_MPS * ONE(20);
    const int64_t lift = FLOAT_POINTS * (fixed_mul(k->spring, k->height, 28) +
                                         fixed_mul(k->damper, 3 * MAX_BOUNCE_MPS * ONE(20), 28));
    const int64_t across =
        fixed_mul(lift, sum_of_magnitudes(k->base_x, k->base_y, k->half_beam), 20) +
        fixed_mul(most,
                  sum_of_magnitudes(k->propeller_y, k->rudder_y, k->keel_y) + fixed_abs(k->sail_y),
                  20);
    const int64_t along = fixed_mul(lift, sum_of_magnitudes(k->base_z, k->reach, 0), 20) +
                          fixed_mul(most,
                                    sum_of_magnitudes(k->propeller_z, k->rudder_z, k->keel_z) +
                                        sum_of_magnitudes(k->propeller_x, k->sail_x, k->sail_z),
                                    20);
    const bool fits =
        lift < 64 * ONE(20) && across + along < 2000 * ONE(20) &&
        fixed_max(fixed_mul(across, k->turn_z, 24),
                  fixed_mul(across + along, fixed_max(k->turn_x, k->turn_y), 24)) < 490 * ONE(20);
    return fits ||
           problem_set(
               problem, "",
               "has forces too large for its hull at this tick rate: move the propeller, rudder "
               "and keel nearer the centre of mass, deepen the draught or raise tick_rate");
}

bool physics1_compile_class(compiled_class *class, class_desc *desc, uint32_t tick_rate,
                            sim_problem *problem) {
    if (!complete(desc, problem) || !class_compile_body(class, desc, problem)) {
        return false;
    }
    hull_constants *k = &class->constants;
    compile_floating(k, desc, tick_rate);
    class_compile_handling(class, tick_rate);
    return check_stable(k, tick_rate, problem) && check_range(k, problem) &&
           top_speed_solve(desc, k, problem);
}

static void forget_default(decimal point[3], decimal y, decimal z) {
    if (point[0] == 0 && point[1] == y && point[2] == z) {
        point[0] = point[1] = point[2] = UNSET;
    }
}

void physics1_migrate_classes(level_desc *desc) {
    for (class_desc *c = desc->classes.items; c < desc->classes.items + desc->classes.count; c++) {
        const class_desc saved = *c;
        if (c->float_size[0] == c->beam && c->float_size[1] == c->length * 4 / 5) {
            c->float_size[0] = c->float_size[1] = UNSET;
        }
        forget_default(c->propeller_position, -c->length / 10, -c->length * 2 / 5);
        forget_default(c->rudder_position, -c->length / 10, -c->length / 2);
        class_desc tried = *c;
        if (!class_try(class_compile, &tried, (uint32_t)desc->tick_rate, NULL)) {
            *c = saved;
        }
    }
}
