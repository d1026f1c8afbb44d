/* Fire, which burns until it is put out or goes under. */
#ifndef SIM_HULL_FIRE_H
#define SIM_HULL_FIRE_H

#include "sim/hull/hull.h"

static inline void burn(hull *h) {
    if (!lane_any(STATE(h, fire))) {
        return;
    }
    const lane fire = lane_unless(h->under, STATE(h, fire));
    const lane loss = lane_max(lane_mul(fire, CLASS(h, burn_step), 16), lane_min(fire, lane_of(1)));
    hull_lower(h, BOAT_BURNING, lane_and(h->under, lane_positive(STATE(h, fire))));
    SET_STATE(h, fire, fire);
    SET_STATE(h, health, lane_max(lane_sub(STATE(h, health), loss), lane_of(0)));
}

#endif
