/* Drag, and the keel. */
#ifndef SIM_PAST_1_RESISTANCE_H
#define SIM_PAST_1_RESISTANCE_H

#include "sim/hull/drive.h"

/* Slows the hull along its length, a flooded hull up to three times as much, and returns the share
 * of the speed that is lost, Q28. */
static inline lane drag(hull *h) {
    const lane speed = felt_speed(h), most = lane_of(ONE(27));
    lane share = lane_min(
        lane_add(CLASS(h, linear_drag), lane_mul(lane_abs(speed), CLASS(h, square_drag), 20)),
        most);
    if (lane_any(STATE(h, flood))) {
        share = lane_min(lane_add(share, lane_mul(share, STATE(h, flood), 23)), most);
    }
    share = lane_mul(share, h->wet, 20);
    if (lane_any(h->planing)) {
        share = lane_sub(share,
                         lane_mul(share, lane_mul(h->planing, CLASS(h, planing_relief), 20), 20));
    }
    h->push.z = lane_sub(h->push.z, drag_push(h, share, speed));
    return share;
}

/* The keel resists sliding and yawing. When the keel is out of the water, only the bare hull's drag
 * resists them. */
static inline void keel(hull *h, lane hull_drag) {
    const lane3 lever = CLASS3(h, keel);
    const lane wet = wetness(h, PART_KEEL, lever);
    const lane slide = lane3_dot((lane3){h->flow.x, h->spin.y, lane_negate(h->spin.z)},
                                 (lane3){lane_of(ONE(22)), lever.z, lever.y}, 26);
    const lane grip =
        lane_mul(lane_min(TUNED(h, CLASS(h, keel_drag), grip), CLASS(h, keel_limit)), wet, 20);
    const lane felt = lane_limit(slide, lane_of(MAX_SPEED_MPS * ONE(16)));
    push_sideways(h, lane_negate(limit_push(lane_mul(felt, grip, 20))), lever);

    const lane bare = lane_mul(hull_drag, lane_sub(lane_of(ONE(20)), wet), 20);
    const lane damping = lane_add(lane_mul(CLASS(h, yaw_damping), wet, 20), bare);
    h->push.x = lane_sub(h->push.x, lane_mul(bare, h->flow.x, 24));
    h->spin.y = lane_sub(h->spin.y, lane_mul(h->spin.y, damping, 28));
}

#endif
