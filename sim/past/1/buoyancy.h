/* Floating: six springs and dampers on the bottom of the hull, and nothing else, hold the boat
 * up. */
#ifndef SIM_PAST_1_BUOYANCY_H
#define SIM_PAST_1_BUOYANCY_H

#include "sim/hull/float_points.h"

/* Past 90 degrees the points slide to the deck, so that a capsized hull floats on its deck. */
static inline lane3 float_base(const hull *h) {
    lane3 base = CLASS3(h, base);
    if (lane_any(lane_negative(h->up.y))) {
        base.y = lane_sub(base.y, lane_mul(lane_min(h->up.y, lane_of(0)), CLASS(h, height), 30));
    }
    return base;
}

/* How deep each point lies, Q20 m, from 0 to the hull's height. */
static inline void point_depths(hull *h, lane3 base, lane depths[FLOAT_POINTS]) {
    over_hull depth = {lane_sub(h->depth, lane3_dot(h->up, base, 30)),
                       lane_negate(lane_mul(h->up.x, CLASS(h, half_beam), 30)),
                       lane_negate(lane_mul(h->up.z, CLASS(h, reach), 30))};
    trim(h, &depth);
    at_points(depth, depths);
    UNROLLED for (int i = 0; i < FLOAT_POINTS; i++) {
        const lane here = h->sea->uneven ? lane_add(depths[i], SEA(h, rise[i])) : depths[i];
        depths[i] = lane_clamp(here, lane_of(0), CLASS(h, height));
    }
}

/* How fast each point that is in the water rises, Q20 m/s. */
static inline void point_rates(const hull *h, lane3 base, const lane depths[FLOAT_POINTS],
                               lane rates[FLOAT_POINTS]) {
    const lane most = lane_of(MAX_BOUNCE_MPS * ONE(20));
    const lane3 tilting = lane3_cross(h->up, h->spin, 30);
    const lane swing = lane_limit(lane3_dot(tilting, base, 22), most);
    at_points((over_hull){lane_limit(lane_add(h->velocity.y, swing), most),
                          lane_limit(lane_mul(tilting.x, CLASS(h, half_beam), 22), most),
                          lane_limit(lane_mul(tilting.z, CLASS(h, reach), 22), most)},
              rates);
    UNROLLED for (int i = 0; i < FLOAT_POINTS; i++) {
        rates[i] = lane_and(lane_positive(depths[i]), rates[i]);
    }
}

static inline void buoyancy(hull *h) {
    const lane3 base = float_base(h);
    lane depths[FLOAT_POINTS], rates[FLOAT_POINTS];
    point_depths(h, base, depths);
    point_rates(h, base, depths, rates);
    const point_sums depth = sum_points(depths), rate = sum_points(rates);

    const lane height = CLASS(h, height);
    h->wet = lane_min(lane_mul(depth.all, CLASS(h, per_full_depth), 28), lane_of(ONE(20)));
    h->under = lane_equal(depth.all, lane_add(lane_shift_up(height, 2), lane_shift_up(height, 1)));

    /* All points share a spring and a damper, so three sums give the force and its moment. */
    const lane damper = CLASS(h, damper);
    lane spring = TUNED(h, CLASS(h, spring), lightness);
    if (lane_any(STATE(h, flood))) {
        spring = lane_sub(spring, lane_mul(spring, STATE(h, flood), 24));
    }
    const lane lift = lane_mul_sub(spring, depth.all, damper, rate.all, 24);
    const lane to_port = lane_mul_sub(spring, depth.port, damper, rate.port, 24);
    const lane to_bow = lane_mul_sub(spring, depth.bow, damper, rate.bow, 24);
    const lane3 lever = {lane_mul_add(lift, base.x, to_port, CLASS(h, half_beam), 24),
                         lane_mul(lift, base.y, 24),
                         lane_mul_add(lift, base.z, to_bow, CLASS(h, reach), 24)};
    h->spring = spring;
    h->lift = lift;
    h->moment = lane3_cross(lever, h->up, 30);
}

#endif
