/* Flooding and sinking. */
#ifndef SIM_PAST_1_FLOODING_H
#define SIM_PAST_1_FLOODING_H

#include "sim/hull/hull.h"

/* What leaks in less what is bailed out, Q24 a tick. A sound hull pumps itself dry. */
static inline lane net_leak(const hull *h, lane damage) {
    const lane hands = lane_sub(STATE(h, bailers), lane_zero(damage));
    return lane_sub(lane_mul(damage, CLASS(h, leak_step), 24),
                    lane_wrap_mul(hands, CLASS(h, bail_step)));
}

/* A hull that has gone under, with too little lift left to come up again, is wrecked. */
static inline void founder(const hull *h) {
    const lane laden = lane_positive(lane_or(STATE(h, flood), STATE(h, cargo)));
    const lane most_lift =
        lane_mul(h->spring, lane_wrap_mul(CLASS(h, height), lane_of(FLOAT_POINTS)), 24);
    const lane lost =
        lane_and(lane_and(laden, h->under), lane_less(most_lift, lane_of(h->tick->gravity)));
    SET_STATE(h, health, lane_unless(lost, STATE(h, health)));
}

static inline void flood(hull *h) {
    const lane whole = lane_of(ONE(24)), before = STATE(h, flood);
    const lane damage = lane_sub(whole, STATE(h, health));
    if (!lane_any(lane_and(h->awake, lane_or(lane_or(damage, before), STATE(h, cargo))))) {
        return;
    }
    founder(h);
    const lane wrecked = lane_zero(STATE(h, health));
    const lane level = lane_share(
        lane_add(before, lane_select(wrecked, CLASS(h, flood_step), net_leak(h, damage))), 24);
    SET_STATE(h, flood, level);
    hull_raise(h, BOAT_KEPT_AWAKE, lane_positive(lane_abs(lane_sub(level, before))));
    hull_raise(h, BOAT_WRECKED, wrecked);
    hull_raise(h, BOAT_AWASH, lane_and(wrecked, h->under));
    hull_raise(h, BOAT_SUNK, lane_and(wrecked, lane_equal(level, whole)));

    /* The water inside a wreck also slows its way down. */
    const lane resistance =
        lane_mul(lane_mul(level, h->wet, 24), lane_of(h->tick->sinking_drag), 20);
    h->lift = lane_sub(h->lift, lane_and(wrecked, lane_mul(resistance, h->velocity.y, 24)));
}

#endif
