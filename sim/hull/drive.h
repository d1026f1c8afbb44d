/* The propeller and the rudder, and how a push acts on a hull. */
#ifndef SIM_HULL_DRIVE_H
#define SIM_HULL_DRIVE_H

#include "sim/hull/hull.h"

/* Q28: no drag takes more than half of the speed in a tick. */
#define MOST_DRAG ONE(27)

/* How immersed a part is, Q20: from 0 a quarter metre above the surface to 1 a quarter metre
 * below. */
static inline lane wetness(const hull *h, hull_part part, lane3 lever) {
    lane depth = lane_sub(h->depth, lane3_dot(h->up, lever, 30));
    if (h->sea->uneven) {
        depth = lane_add(depth, SEA(h, rise[FLOAT_POINTS + part]));
    }
    const lane quarter = lane_of(ONE(18));
    const lane wet = lane_shift_up(lane_add(lane_limit(depth, quarter), quarter), 1);
    return lane_unless(lane_has(SEA(h, dry_parts), 1 << part), wet);
}

static inline lane limit_push(lane push) {
    return lane_limit(push, lane_of(MAX_PUSH_MPS * ONE(24)));
}

/* Scales a push of the propeller, the rudder or the sail by a game's multiplier and by the cargo,
 * and clamps the result. */
#define OWN_PUSH(h, push, multiplier) tune_push(h, push, (h)->state->multiplier)

static inline lane tune_push(const hull *h, lane push, const int32_t *multipliers) {
    if (!h->tuned) {
        return limit_push(push);
    }
    const lane factor = lane_mul(lane_load(multipliers + h->at), STATE(h, lightness), 16);
    return limit_push(lane_mul(limit_push(push), factor, 16));
}

/* The speed through the water, divided by a game's speed multiplier. Thrust and drag both use this
 * speed, so they balance at the top speed times that multiplier. */
static inline lane felt_speed(const hull *h) {
    return lane_limit(TUNED(h, h->flow.z, pace), lane_of(MAX_FLOW_MPS * ONE(20)));
}

/* The moment of a push to port. */
static inline void turn_sideways(hull *h, lane push, lane3 lever) {
    h->moment.y = lane_add(h->moment.y, lane_mul(push, lever.z, 24));
    h->moment.z = lane_sub(h->moment.z, lane_mul(push, lever.y, 24));
}

static inline void push_sideways(hull *h, lane push, lane3 lever) {
    h->push.x = lane_add(h->push.x, push);
    turn_sideways(h, push, lever);
}

static inline void push_forward(hull *h, lane push, lane3 lever) {
    h->push.z = lane_add(h->push.z, push);
    h->moment.x = lane_add(h->moment.x, lane_mul(push, lever.y, 24));
    if (lane_any(lever.x)) {
        h->moment.y = lane_sub(h->moment.y, lane_mul(push, lever.x, 24));
    }
}

/* However a game scales it, drag never takes more than half of the real speed in a tick. */
static inline lane drag_push(const hull *h, lane share, lane speed) {
    const lane push = lane_mul(share, speed, 24);
    return h->tuned ? lane_limit(push, lane_shift_up(lane_abs(h->flow.z), 3)) : push;
}

/* An outboard swings its thrust with the rudder. Short series for the sine and cosine are good to
 * 1% at 60 degrees. */
static inline lane swing_outboard(hull *h, lane thrust) {
    if (!lane_any(hull_has(h, FEATURE_OUTBOARD))) {
        return thrust;
    }
    const lane swing = lane_mul(h->rudder, CLASS(h, outboard_angle), 16);
    const lane half_square = lane_mul(swing, swing, 29);
    const lane third = lane_mul(half_square, lane_of(ONE(28) / 3), 28);
    const lane sine = lane_sub(swing, lane_mul(swing, third, 28));
    const lane cosine_loss = lane_sub(half_square, lane_mul(half_square, third, 29));
    push_sideways(h, lane_mul(thrust, sine, 28), CLASS3(h, propeller));
    return lane_sub(thrust, lane_mul(thrust, cosine_loss, 28));
}

/* Thrust tapers with speed in its own direction, so it is full when braking. */
static inline void propeller(hull *h, lane bite) {
    const lane astern = lane_negative(h->throttle), boosting = hull_is(h, BOAT_BOOSTING);
    const lane full =
        lane_select(astern, CLASS(h, thrust_astern),
                    lane_select(boosting, CLASS(h, thrust_boosted), CLASS(h, thrust_ahead)));
    const lane taper =
        lane_select(astern, lane_negate(CLASS(h, taper_astern)),
                    lane_select(boosting, CLASS(h, taper_boosted), CLASS(h, taper_ahead)));
    const lane left =
        lane_share(lane_sub(lane_of(ONE(20)), lane_mul(felt_speed(h), taper, 26)), 20);
    const lane share = lane_scale(lane_mul(h->throttle, left, 16), bite, 20);
    push_forward(h, swing_outboard(h, OWN_PUSH(h, lane_mul(full, share, 20), thrust)),
                 CLASS3(h, propeller));
}

/* A rudder needs water flowing past it. Oars turn the boat on the spot instead, as a couple. */
static inline void rudder(hull *h, lane bite) {
    const lane3 lever = CLASS3(h, rudder);
    const lane rowed = hull_has(h, FEATURE_OARS);
    const lane wash = lane_mul(lane_max(h->throttle, lane_of(0)), CLASS(h, prop_wash), 16);
    const lane flow = lane_limit(
        lane_add(lane_mul(h->flow.z, CLASS(h, per_rudder_speed), 26), wash), lane_of(ONE(20)));
    const lane grip =
        lane_select(rowed, bite, lane_scale(flow, wetness(h, PART_RUDDER, lever), 20));
    const lane push =
        OWN_PUSH(h, lane_mul(lane_mul(h->rudder, grip, 16), CLASS(h, rudder_force), 20), steering);
    h->push.x = lane_add(h->push.x, lane_unless(rowed, push));
    turn_sideways(h, push, (lane3){lever.x, lane_unless(rowed, lever.y), lever.z});
}

#endif
