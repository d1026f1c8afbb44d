#include "sim/level/top_speed.h"

#include "sim/number/fixed.h"

#define MAX_TAPER (16 * ONE(26))

static decimal times(decimal a, decimal b) {
    return fixed_quotient(a * b, DECIMAL_ONE);
}

/* In m/s^2, at a speed that is negative astern. */
static decimal drag_at(const class_desc *c, decimal speed) {
    const decimal pace = fixed_abs(speed);
    const decimal drag = times(c->linear_drag + times(c->square_drag, pace), pace);
    if (c->planing_speed == 0 || speed <= c->planing_speed) {
        return drag;
    }
    const decimal ramp = times(c->planing_speed, PLANING_RAMP);
    const decimal planing = fixed_min(speed - c->planing_speed, ramp) * DECIMAL_ONE / ramp;
    return drag - times(drag, times(planing, DECIMAL_ONE - c->planing_drag_share));
}

/* The highest speed up to `wanted`, in steps of 0.01 m/s, that the thrust reaches untapered. */
static decimal reachable_speed(const class_desc *c, decimal thrust, decimal wanted) {
    decimal speed = 0;
    while (speed < wanted && drag_at(c, speed + MILLI(10)) <= thrust) {
        speed += MILLI(10);
    }
    return speed;
}

static int64_t taper_for(const class_desc *c, decimal thrust, decimal speed) {
    if (thrust <= 0 || speed == 0) {
        return 0;
    }
    const int64_t spare = fixed_div(fixed_max(thrust - drag_at(c, speed), 0), thrust, 26);
    return fixed_min(fixed_quotient(spare * DECIMAL_ONE, fixed_abs(speed)), MAX_TAPER);
}

static bool solve_ahead(const class_desc *c, decimal thrust, decimal speed, const char *path,
                        int32_t *taper, sim_problem *problem) {
    *taper = (int32_t)taper_for(c, thrust, speed);
    if (drag_at(c, speed) > thrust) {
        return problem_set(problem, path,
                           "cannot be reached: this thrust meets the drag at %s m/s, short of %s. "
                           "Raise thrust_per_tonne, or lower linear_drag or square_drag",
                           decimal_spell(reachable_speed(c, thrust, speed)).text,
                           decimal_spell(speed).text);
    }
    /* Drag has a hump where planing starts, and the boat must get over it. */
    const decimal hump = c->planing_speed;
    const decimal left = thrust - times(thrust, fixed_mul(hump, *taper, 26));
    return hump == 0 || hump >= speed || left > drag_at(c, hump) ||
           problem_set(problem, path,
                       "cannot be reached: the boat would stall at planing_speed. "
                       "Raise thrust_per_tonne or planing_drag_share");
}

static decimal propeller_wetness(const class_desc *c) {
    return fixed_clamp(MILLI(500) - 2 * c->propeller_position[1], 0, DECIMAL_ONE);
}

decimal top_speed_reached(const class_desc *desc, int64_t taper) {
    const sim_field *range = schema_find(class_desc_schema(), "top_speed");
    const decimal thrust = times(desc->thrust_per_tonne / 1000, propeller_wetness(desc));
    decimal low = range->min, high = range->max;
    while (high - low > MILLI(1)) {
        const decimal speed = (low + high) / 2;
        const decimal left = thrust - times(thrust, fixed_mul(speed, taper, 26));
        *(left >= drag_at(desc, speed) ? &low : &high) = speed;
    }
    return low;
}

bool top_speed_solve(const class_desc *desc, hull_constants *constants, sim_problem *problem) {
    if (!class_has_thrust(desc)) {
        return true;
    }
    const decimal wet = propeller_wetness(desc);
    if (wet == 0) {
        return problem_set(problem, "propeller_position",
                           "is out of the water: lower its y below 0.25 m");
    }
    const decimal thrust = times(desc->thrust_per_tonne / 1000, wet);
    constants->taper_astern = (int32_t)taper_for(desc, times(thrust, desc->reverse_share),
                                                 -times(desc->top_speed, desc->reverse_share));
    if (!solve_ahead(desc, thrust, desc->top_speed, "top_speed", &constants->taper_ahead,
                     problem)) {
        return false;
    }
    const boost_desc *boost = PART_OF(desc->boost);
    return boost == NULL || solve_ahead(desc, thrust + times(boost->thrust_per_tonne / 1000, wet),
                                        desc->top_speed + boost->speed, "boost.speed",
                                        &constants->taper_boosted, problem);
}
