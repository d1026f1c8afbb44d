/* Fire, flooding and sinking. */
#ifndef SIM_HULL_WRECK_H
#define SIM_HULL_WRECK_H

#include "sim/hull/hull.h"

static inline void burn(hull *h) {
    if (!lane_any(STATE(h, fire))) {
        return;
    }
    const lane fire = lane_unless(h->under, STATE(h, fire));
    const lane loss = lane_max(lane_mul(fire, RIG(h, burn_step), 16), lane_min(fire, lane_of(1)));
    SET_STATE(h, fire, fire);
    SET_STATE(h, health, lane_max(lane_sub(STATE(h, health), loss), lane_of(0)));
}

/* The water inside a wreck also slows its way down. */
static inline void flood(hull *h) {
    const lane wrecked = lane_zero(STATE(h, health));
    hull_mark(h, BOAT_BURNING, lane_positive(STATE(h, fire)));
    if (!lane_any(lane_and(wrecked, h->awake))) {
        return;
    }
    const lane level =
        lane_share(lane_add(STATE(h, flood), lane_and(wrecked, RIG(h, flood_step))), 24);
    const lane resistance =
        lane_mul(lane_mul(level, h->wet, 24), lane_of(h->tick->sinking_drag), 20);
    h->lift = lane_sub(h->lift, lane_and(wrecked, lane_mul(resistance, h->velocity.y, 24)));
    h->flags = lane_or(h->flags, lane_and(wrecked, lane_of(BOAT_WRECKED)));
    h->flags = lane_or(h->flags, lane_and(lane_and(wrecked, lane_equal(level, lane_of(ONE(24)))),
                                          lane_of(BOAT_SUNK)));
    SET_STATE(h, flood, level);
}

#endif
