/* A hull that lands hard must set a body of water moving at once, and loses speed to it. */
#ifndef SIM_HULL_SLAM_H
#define SIM_HULL_SLAM_H

#include "sim/hull/hull.h"

enum {
    SLAM_FROM_MPS = 2 /* Toward the water: a fall of 0.2 m. */
};

/* It loses a share of its fall, and as much of its way, up to an eighth of that. */
static inline void slam(hull *h) {
    const lane falling = lane_negate(h->rising);
    const lane hard = lane_and(lane_less(lane_of(SLAM_FROM_MPS * ONE(20)), falling), h->awake);
    const lane landing = lane_unless(hull_is(h, BOAT_AFLOAT | BOAT_SUNK),
                                     lane_and(hard, lane_less(lane_of(AFLOAT_FROM_WET), h->wet)));
    if (!lane_any(landing)) {
        return;
    }
    const lane speed = lane_and(landing, falling);
    const lane lost =
        lane_shift_up(lane_min(speed, lane_of(MAX_BOUNCE_MPS * ONE(20))), 4 - SLAM_SHARE_BITS);
    h->lift = lane_add(h->lift, lost);
    h->push.z = lane_sub(h->push.z, lane_limit(lane_shift_up(h->flow.z, 1), lost));
    lane_store(h->sea->slam_speed + h->at, speed);
    for (int at = h->at; at < h->at + LANE_WIDTH; at++) {
        h->sea->slammed |= (uint32_t)(h->sea->slam_speed[at] != 0) << at;
    }
}

#endif
