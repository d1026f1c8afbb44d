/* The controls: moves the throttle, the rudder, the oars and the boost toward what the helm asks
 * for. */
#ifndef SIM_HULL_HELM_H
#define SIM_HULL_HELM_H

#include "sim/hull/hull.h"

/* Turns toward a direction, and eases off the turn as it builds so that the boat does not swing
 * past. Some throttle always remains, for the wash over the rudder. */
static inline void steer_by_direction(const hull *h, lane *throttle, lane *rudder) {
    const lane wanted = hull_is(h, BOAT_BY_DIRECTION);
    if (!lane_any(wanted)) {
        return;
    }
    const lane full = lane_of(ONE(16));
    const lane east = *rudder, south = STATE(h, helm_south);
    const lane ahead = lane_mul_add(east, h->east.z, south, h->south.z, 30);
    const lane beside = lane_mul_sub(south, h->east.z, east, h->south.z, 30);
    const lane hard_over = lane_select(lane_negative(beside), lane_negate(full), full);
    const lane error = lane_select(lane_negative(ahead), hard_over, beside);
    const lane turn =
        lane_mul_add(error, lane_of(THOUSANDTHS(2500, 16)), h->spin.y, lane_of(ONE(10)), 16);
    const lane lined_up = lane_mul(lane_max(ahead, lane_of(0)), lane_of(THOUSANDTHS(650, 16)), 16);
    const lane power = lane_min(lane_add(lined_up, lane_of(THOUSANDTHS(350, 16))), full);
    *rudder = lane_select(wanted, lane_limit(turn, full), *rudder);
    *throttle = lane_select(wanted, lane_mul(*throttle, power, 16), *throttle);
}

static inline lane ease(lane value, lane target, lane step) {
    return lane_add(value, lane_limit(lane_sub(target, value), step));
}

static inline void follow_helm(hull *h) {
    lane throttle = STATE(h, helm_throttle), rudder = STATE(h, helm_rudder);
    steer_by_direction(h, &throttle, &rudder);
    const lane dead = hull_is(h, BOAT_WRECKED);
    throttle = lane_unless(dead, throttle);
    rudder = lane_unless(dead, rudder);

    const lane was = STATE(h, rudder);
    const lane returning = lane_or(lane_and(lane_positive(was), lane_less(rudder, was)),
                                   lane_and(lane_negative(was), lane_less(was, rudder)));
    h->rudder = ease(was, rudder,
                     lane_select(returning, CLASS(h, rudder_return_step), CLASS(h, rudder_step)));
    h->throttle = ease(STATE(h, throttle), throttle, CLASS(h, throttle_step));
    SET_STATE(h, rudder, h->rudder);
    SET_STATE(h, throttle, h->throttle);
}

/* The meter refills only once the button is let go, so boost does not flicker on and off when the
 * meter is empty. */
static inline void work_boost(hull *h) {
    const lane fitted = hull_has(h, FEATURE_BOOST);
    if (!lane_any(fitted)) {
        return;
    }
    const lane meter = STATE(h, boost);
    const lane wanted = lane_and(hull_is(h, BOAT_WANTS_BOOST), lane_positive(h->throttle));
    const lane change =
        lane_select(wanted, lane_negate(CLASS(h, boost_drain)), CLASS(h, boost_refill));
    hull_mark(
        h, BOAT_BOOSTING,
        lane_select(fitted, lane_and(wanted, lane_positive(meter)), hull_is(h, BOAT_BOOSTING)));
    SET_STATE(h, boost, lane_share(lane_add(meter, change), 24));
}

/* How much of a stroke's impulse is spent by a phase, Q24: a smooth step over the first third. */
static inline lane stroke_spent(lane phase) {
    const lane drive = lane_share(lane_add(phase, lane_shift_up(phase, 1)), 24);
    const lane rest = lane_sub(lane_of(3 * ONE(24)), lane_shift_up(drive, 1));
    return lane_mul(lane_mul(drive, drive, 24), rest, 24);
}

/* Advances the stroke, and returns this tick's effort: Q20, with a mean of 1 for one rower at any
 * tick rate. A stroke once begun is finished. Boats without oars always have an effort of 1. */
static inline lane work_oars(const hull *h) {
    const lane rowed = hull_has(h, FEATURE_OARS);
    if (!lane_any(rowed)) {
        return lane_of(ONE(20));
    }
    const lane whole = lane_of(ONE(24));
    const lane phase = STATE(h, stroke);
    const lane idle = lane_zero(lane_or(h->throttle, h->rudder));
    const lane step = lane_unless(lane_and(idle, lane_zero(phase)), CLASS(h, stroke_step));
    const lane reached = lane_add(phase, step);
    const lane within = lane_less(reached, whole);
    const lane next = lane_select(within, reached, lane_unless(idle, lane_sub(reached, whole)));
    SET_STATE(h, stroke, lane_select(rowed, next, phase));

    const lane spent = lane_sub(stroke_spent(next), lane_and(within, stroke_spent(phase)));
    const lane effort = lane_mul(spent, CLASS(h, stroke_ticks), 20);
    return lane_select(rowed, lane_add(effort, lane_mul(effort, STATE(h, pull), 16)),
                       lane_of(ONE(20)));
}

#endif
