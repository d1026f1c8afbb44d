/* What resists a hull's way through the water: its drag, the waves that it makes and meets, and its
 * keel. */
#ifndef SIM_HULL_RESISTANCE_H
#define SIM_HULL_RESISTANCE_H

#include "sim/hull/drive.h"

/* Wave-making starts at this share of hull speed. It is then so many times the hull's weight, times
 * the square of the share by which the speed is beyond that: 1.5% at hull speed. */
#define WAVE_MAKING_FROM THOUSANDTHS(900, 20)
#define WAVE_MAKING_WEIGHTS THOUSANDTHS(1500, 20)

/* The share of the speed that is lost to the waves which the bow throws back, Q28. */
static inline lane head_sea(const hull *h) {
    const lane share = lane_mul(h->waves.head_sea, CLASS(h, head_sea_drag), 28);
    return lane_shift_up(lane_min(share, lane_of(MOST_DRAG >> 8)), 8);
}

/* A hull under sail that does not plane has to climb its own bow wave. */
static inline void make_waves(hull *h, lane speed) {
    if (!lane_any(hull_has(h, FEATURE_HULL_SPEED))) {
        return;
    }
    const lane beyond = lane_share(
        lane_sub(lane_mul(speed, CLASS(h, per_hull_speed), 26), lane_of(WAVE_MAKING_FROM)), 20);
    const lane weights = lane_mul(lane_mul(beyond, beyond, 20), lane_of(WAVE_MAKING_WEIGHTS), 20);
    const lane push = lane_mul(lane_mul(weights, h->wet, 20), lane_of(h->tick->gravity), 20);
    h->push.z = lane_sub(h->push.z, lane_min(push, lane_shift_up(lane_abs(h->flow.z), 2)));
}

/* Slows the hull along its length, a flooded hull up to three times as much, and returns the share
 * of the speed that is lost, Q28. Drag goes by how much of the hull is wet; but in waves, by the
 * weight that the water bears, so that a hull which skips from crest to crest pays on landing for
 * its time in the air. */
static inline lane drag(hull *h) {
    const lane speed = felt_speed(h), most = lane_of(MOST_DRAG);
    lane share = lane_min(
        lane_add(CLASS(h, linear_drag), lane_mul(lane_abs(speed), CLASS(h, square_drag), 20)),
        most);
    if (h->sea->laden) {
        share = lane_add(share, lane_mul(share, STATE(h, flood), 23));
    }
    if (lane_any(h->planing)) {
        share = lane_sub(share,
                         lane_mul(share, lane_mul(h->planing, CLASS(h, planing_relief), 20), 20));
    }
    lane wet = h->wet;
    if (h->wavy) {
        wet = lane_select(h->in_waves, h->borne, wet);
        share = lane_add(share, head_sea(h));
    }
    share = lane_min(lane_mul(lane_min(share, most), wet, 20), most);
    h->push.z = lane_sub(h->push.z, drag_push(h, share, speed));
    make_waves(h, speed);
    return share;
}

/* The couple of thrust and drag trims a hull. In one that lists to its load it would turn it as
 * well, so that nobody could steer straight from a seat at the side. This takes that part out. */
static inline void hold_course(hull *h, lane pitching) {
    if (h->sea->laden) {
        const lane laden = lane_less(SEA(h, lightness), lane_of(ONE(24)));
        const lane turning = lane_mul(pitching, lane_mul(h->up.x, h->up.y, 30), 30);
        h->moment.y = lane_sub(h->moment.y, lane_and(laden, turning));
    }
}

/* The keel resists sliding and yawing, and may do so by their squares too, as the flow across a
 * ship's hull does. When the keel is out of the water, only the bare hull's drag resists them. */
static inline void keel(hull *h, lane hull_drag) {
    const lane3 lever = CLASS3(h, keel);
    const lane wet = wetness(h, PART_KEEL, lever);
    const lane slide = lane_limit(lane3_dot((lane3){h->flow.x, h->spin.y, lane_negate(h->spin.z)},
                                            (lane3){lane_of(ONE(22)), lever.z, lever.y}, 26),
                                  lane_of(MAX_SPEED_MPS * ONE(16)));
    lane grip = CLASS(h, keel_drag), yaw_damping = CLASS(h, yaw_damping);
    if (lane_any(hull_has(h, FEATURE_CROSS_FLOW))) {
        const lane whole = lane_of(ONE(28));
        const lane turning = lane_mul(lane_abs(h->spin.y), CLASS(h, yaw_square_damping), 22);
        grip = lane_min(lane_add(grip, lane_mul(lane_abs(slide), CLASS(h, keel_square_drag), 16)),
                        whole);
        yaw_damping =
            lane_min(lane_add(yaw_damping, lane_shift_up(lane_share(turning, 24), 4)), whole);
    }
    grip = lane_scale(lane_min(TUNED(h, grip, grip), CLASS(h, keel_limit)), wet, 20);
    push_sideways(h, lane_negate(limit_push(lane_mul(slide, grip, 20))), lever);

    const lane dry = lane_sub(lane_of(ONE(20)), wet);
    if (lane_any(dry)) {
        const lane bare = lane_mul(hull_drag, dry, 20);
        yaw_damping = lane_add(lane_mul(yaw_damping, wet, 20), bare);
        h->push.x = lane_sub(h->push.x, lane_mul(bare, h->flow.x, 24));
    }
    h->spin.y = lane_sub(h->spin.y, lane_mul(h->spin.y, yaw_damping, 28));
}

#endif
