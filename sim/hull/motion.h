/* The rigid body: from orientation to axes, from pushes to velocity, from velocity to pose. */
#ifndef SIM_HULL_MOTION_H
#define SIM_HULL_MOTION_H

#include "sim/hull/hull.h"
#include "sim/number/vector.h"

static inline void find_axes(hull *h) {
    const lane x = STATE(h, qx), y = STATE(h, qy), z = STATE(h, qz), w = STATE(h, qw);
    const wide xx = wide_mul(x, x), yy = wide_mul(y, y), zz = wide_mul(z, z), ww = wide_mul(w, w);
    h->east = (lane3){wide_round(wide_sub(wide_add(ww, xx), wide_add(yy, zz)), 18),
                      lane_mul_sub(x, y, w, z, 17), lane_mul_add(x, z, w, y, 17)};
    h->up = (lane3){lane_mul_add(x, y, w, z, 17),
                    wide_round(wide_sub(wide_add(ww, yy), wide_add(xx, zz)), 18),
                    lane_mul_sub(y, z, w, x, 17)};
    h->south = (lane3){lane_mul_sub(x, z, w, y, 17), lane_mul_add(y, z, w, x, 17),
                       wide_round(wide_sub(wide_add(ww, zz), wide_add(xx, yy)), 18)};
}

static inline lane3 to_hull_frame(const hull *h, lane3 v) {
    return (lane3){lane3_dot((lane3){h->east.x, h->up.x, h->south.x}, v, 30),
                   lane3_dot((lane3){h->east.y, h->up.y, h->south.y}, v, 30),
                   lane3_dot((lane3){h->east.z, h->up.z, h->south.z}, v, 30)};
}

/* Pushes lie in the plane of the deck. Taking them to Q22 keeps the shift within 32 bits. */
static inline void accelerate(hull *h) {

    const lane x = lane_round(h->push.x, 2), z = lane_round(h->push.z, 2);
    const lane fall = lane_round(lane_sub(h->lift, lane_of(h->tick->gravity)), 4);
    h->velocity.x = lane_add(h->velocity.x, lane_mul_add(h->east.x, x, h->east.z, z, 32));
    h->velocity.y =
        lane_add(lane_add(h->velocity.y, fall), lane_mul_add(h->up.x, x, h->up.z, z, 32));
    h->velocity.z = lane_add(h->velocity.z, lane_mul_add(h->south.x, x, h->south.z, z, 32));
    h->spin.x = lane_add(h->spin.x, lane_mul(h->moment.x, CLASS(h, turn_x), 22));
    h->spin.y = lane_add(h->spin.y, lane_mul(h->moment.y, CLASS(h, turn_y), 22));
    h->spin.z = lane_add(h->spin.z, lane_mul(h->moment.z, CLASS(h, turn_z), 22));
}

static inline void limit_spin(hull *h) {
    const lane most = lane_of(MAX_SPIN_RADPS * ONE(22));
    h->spin = (lane3){lane_limit(h->spin.x, most), lane_limit(h->spin.y, most),
                      lane_limit(h->spin.z, most)};
}

/* Clamping the speed needs a square root, which lanes lack. So high a speed is rare, so this works
 * on the stored state, boat by
 * boat. */
static inline void limit_speed(const hull *h) {
    const lane plainly_slower = lane_of(MAX_SPEED_MPS * ONE(20));
    const lane sum = lane_add(lane_add(lane_abs(h->velocity.x), lane_abs(h->velocity.y)),
                              lane_abs(h->velocity.z));
    if (!lane_any(lane_less(plainly_slower, sum))) {
        return;
    }
    boat_block *boats = h->state;
    for (int i = h->at; i < h->at + LANE_WIDTH; i++) {
        if ((boats->flags[i] & BOAT_ASLEEP) == 0) {
            const vec3 v = vec3_shorten((vec3){boats->vx[i], boats->vy[i], boats->vz[i]},
                                        MAX_SPEED_MPS * ONE(20));
            boats->vx[i] = (int32_t)v.x;
            boats->vy[i] = (int32_t)v.y;
            boats->vz[i] = (int32_t)v.z;
        }
    }
}

static inline void advance_along(const hull *h, int32_t *row, lane speed, int64_t bound) {
    const lane step = lane_mul(speed, lane_of(h->tick->seconds), 32);
    hull_store(h, row, lane_limit(lane_add(lane_load(row + h->at), step), lane_of(bound)));
}

/* Contact keeps hulls inside the level. The bounds here only keep the numbers in range. */
static inline void advance(const hull *h) {
    advance_along(h, h->state->x, h->velocity.x, h->tick->half_width);
    advance_along(h, h->state->y, h->velocity.y, MAX_ALTITUDE_M * ONE(16));
    advance_along(h, h->state->z, h->velocity.z, h->tick->half_depth);
}

/* q += q (spin dt / 2) in Q28, then one Newton step toward unit length. */
static inline void rotate(const hull *h) {
    const lane dt = lane_of(h->tick->seconds);
    const lane3 half = {lane_mul(h->spin.x, dt, 21), lane_mul(h->spin.y, dt, 21),
                        lane_mul(h->spin.z, dt, 21)};
    const lane qx = STATE(h, qx), qy = STATE(h, qy), qz = STATE(h, qz), qw = STATE(h, qw);
    const lane x =
        lane_add(lane_shift_up(qx, 4), lane3_dot((lane3){qw, lane_negate(qz), qy}, half, 26));
    const lane y =
        lane_add(lane_shift_up(qy, 4), lane3_dot((lane3){qz, qw, lane_negate(qx)}, half, 26));
    const lane z =
        lane_add(lane_shift_up(qz, 4), lane3_dot((lane3){lane_negate(qy), qx, qw}, half, 26));
    const lane w = lane_sub(lane_shift_up(qw, 4), lane3_dot((lane3){qx, qy, qz}, half, 26));

    const lane3 axis = {x, y, z};
    const lane half_norm = wide_round(wide_add(wide_dot(axis, axis), wide_mul(w, w)), 29);
    const lane scale = lane_sub(lane_of(3 * ONE(27)), half_norm);
    SET_STATE(h, qx, lane_mul(x, scale, 32));
    SET_STATE(h, qy, lane_mul(y, scale, 32));
    SET_STATE(h, qz, lane_mul(z, scale, 32));
    SET_STATE(h, qw, lane_mul(w, scale, 32));
}

#endif
