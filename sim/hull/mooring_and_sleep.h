/* Mooring and sleep. Rounding keeps a boat moving slightly for ever, so a rule brings it to
 * rest. */
#ifndef SIM_HULL_MOORING_AND_SLEEP_H
#define SIM_HULL_MOORING_AND_SLEEP_H

#include "sim/hull/hull.h"

/* hold_mooring takes away a moored boat's own speed, so any speed at the start of a tick came from
 * a collision or an impulse. Enough of that speed breaks the mooring. */
static inline void strain_mooring(hull *h) {
    if (!lane_any(hull_is(h, BOAT_MOORED))) {
        return;
    }
    const lane strength = CLASS(h, mooring_strength);
    const lane shoved = lane_less(lane_mul(strength, strength, 24), hull_ground_speed_squared(h));
    const lane spun = lane_less(strength, lane_mul(lane_abs(h->spin.y), CLASS(h, reach), 22));
    hull_lower(h, BOAT_MOORED, lane_or(shoved, spun));
}

/* Holds the spot and the heading, and leaves the hull free to heave, pitch and roll. */
static inline void hold_mooring(hull *h) {
    const lane moored = hull_is(h, BOAT_MOORED);
    if (!lane_any(moored)) {
        return;
    }
    const lane swing = lane_and(moored, lane_mul_add(h->spin.x, h->up.x, h->spin.y, h->up.y, 30));
    h->spin.x = lane_sub(h->spin.x, lane_mul(swing, h->up.x, 30));
    h->spin.y = lane_sub(h->spin.y, lane_mul(swing, h->up.y, 30));
    h->velocity.x = lane_unless(moored, h->velocity.x);
    h->velocity.z = lane_unless(moored, h->velocity.z);
}

/* Counts the ticks for which a condition has held, and returns a mask of the boats whose count has
 * reached `enough`. */
static inline lane count_while(const hull *h, int32_t *row, lane condition, int32_t enough) {
    const lane ticks = lane_and(condition, lane_add(lane_load(row + h->at), lane_of(1)));
    const lane counting = lane_less(ticks, lane_of(enough));
    hull_store(h, row, lane_and(counting, ticks));
    return lane_zero(counting);
}

static inline lane wants_mooring(const hull *h) {
    return lane_unless(
        hull_is(h, BOAT_MOORED | BOAT_DRIVEN | BOAT_WRECKED | BOAT_HELD | BOAT_DRIFTING),
        hull_is(h, BOAT_AUTO_MOOR));
}

static inline void moor(hull *h) {
    const lane slow = lane_less(hull_ground_speed_squared(h), lane_of(THOUSANDTHS(10, 16)));
    const lane due =
        count_while(h, h->state->slow_ticks, lane_and(slow, wants_mooring(h)), h->tick->moor_ticks);
    hull_raise(h, BOAT_MOORED, due);
}

/* The bounds lie just above the motion that rounding alone can keep up. */
static inline lane barely_moves(const hull *h) {
    const lane drift = lane_max(lane_abs(h->velocity.x), lane_abs(h->velocity.z));
    const lane spin =
        lane_max(lane_max(lane_abs(h->spin.x), lane_abs(h->spin.y)), lane_abs(h->spin.z));
    return lane_and(lane_and(lane_less(drift, lane_of(THOUSANDTHS(5, 20))),
                             lane_less(lane_abs(h->velocity.y), lane_of(THOUSANDTHS(2, 20)))),
                    lane_less(spin, lane_of(THOUSANDTHS(2, 22))));
}

/* Whether anything but the motion would change in another tick. */
static inline lane busy(const hull *h) {
    const lane asked = lane_unless(hull_is(h, BOAT_WRECKED),
                                   lane_or(STATE(h, helm_throttle), STATE(h, helm_rudder)));
    const lane working = lane_or(lane_or(STATE(h, throttle), STATE(h, rudder)),
                                 lane_or(STATE(h, stroke), STATE(h, fire)));
    const lane refilling = lane_sub(STATE(h, boost), lane_of(ONE(24)));
    const lane flooding = lane_unless(hull_is(h, BOAT_SUNK), lane_zero(STATE(h, health)));
    const lane kept_awake = hull_is(h, BOAT_KEPT_AWAKE | BOAT_DRIFTING);
    return lane_or(lane_or(lane_or(asked, working), lane_or(refilling, flooding)),
                   lane_or(kept_awake, wants_mooring(h)));
}

static inline void fall_asleep(hull *h) {
    lane calm = barely_moves(h);
    if (lane_any(calm)) {
        calm = lane_and(calm, lane_zero(busy(h)));
    }
    const lane due = count_while(h, h->state->calm_ticks, calm, h->tick->sleep_ticks);
    hull_mark(h, BOAT_ASLEEP, due);
    h->velocity = (lane3){lane_unless(due, h->velocity.x), lane_unless(due, h->velocity.y),
                          lane_unless(due, h->velocity.z)};
    h->spin = (lane3){lane_unless(due, h->spin.x), lane_unless(due, h->spin.y),
                      lane_unless(due, h->spin.z)};
}

#endif
