/* The wind on a bare hull, and which boats the weather may carry off. */
#ifndef SIM_HULL_LEEWAY_H
#define SIM_HULL_LEEWAY_H

#include "sim/hull/motion.h"

/* A mask of the boats that wind and waves push along. One that is left to moor itself is spared: it
 * would otherwise never be slow enough, and might surf for ever. */
static inline lane exposed_to_weather(const hull *h) {
    const lane will_moor =
        lane_unless(hull_is(h, BOAT_DRIVEN | BOAT_HELD | BOAT_WRECKED), hull_is(h, BOAT_AUTO_MOOR));
    return lane_zero(lane_or(will_moor, hull_is(h, BOAT_MOORED | BOAT_SUNK)));
}

/* Takes a velocity of the water, Q20 m/s in the world, out of the hull's flow. */
static inline void flow_past(hull *h, lane3 water) {
    const lane3 felt = to_hull_frame(h, water);
    h->flow = (lane3){lane_sub(h->flow.x, felt.x), lane_sub(h->flow.y, felt.y),
                      lane_sub(h->flow.z, felt.z)};
}

/* The wind pushes as hard as the water resists the hull at its leeway, whichever way it lies. So to
 * the hull it is one more current. It is gone by a quarter of the throttle: a keel that is under
 * way holds against the wind on a hull, and a sail's curve has all the windage of its canvas. */
static inline void make_leeway(hull *h, lane exposed, lane aground) {
    const wind_now *wind = h->sea->wind;
    if (wind->east == 0 && wind->south == 0) {
        return;
    }
    const lane idle =
        lane_share(lane_sub(lane_of(ONE(16)), lane_shift_up(lane_abs(h->throttle), 2)), 16);
    const lane share = lane_and(exposed, lane_mul(CLASS(h, leeway), idle, 16));
    flow_past(h, (lane3){lane_mul(lane_of(wind->east), share, 20), lane_of(0),
                         lane_mul(lane_of(wind->south), share, 20)});
    hull_raise(h, BOAT_KEPT_AWAKE, lane_unless(aground, lane_positive(share)));
}

#endif
