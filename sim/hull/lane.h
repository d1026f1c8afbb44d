/* Arithmetic on a lane of boats, built from whichever primitives this file is compiled with. */
#ifndef SIM_HULL_LANE_H
#define SIM_HULL_LANE_H

#ifdef LANE_USE_AVX2
#include "sim/hull/lane_avx2.h"
#else
#include "sim/hull/lane_scalar.h"
#endif

typedef struct lane3 {
    lane x, y, z;
} lane3;

static inline lane lane_negate(lane a) {
    return lane_sub(lane_of(0), a);
}

static inline lane lane_abs(lane a) {
    return lane_max(a, lane_negate(a));
}

static inline lane lane_positive(lane a) {
    return lane_less(lane_of(0), a);
}

static inline lane lane_negative(lane a) {
    return lane_less(a, lane_of(0));
}

static inline lane lane_zero(lane a) {
    return lane_equal(a, lane_of(0));
}

static inline lane lane_clamp(lane a, lane low, lane high) {
    return lane_min(lane_max(a, low), high);
}

static inline lane lane_limit(lane a, lane limit) {
    return lane_clamp(a, lane_negate(limit), limit);
}

/* Holds a Q`bits` number between 0 and 1. */
static inline lane lane_share(lane a, int bits) {
    return lane_clamp(a, lane_of(0), lane_of(ONE(bits)));
}

/* Drops fraction bits, as wide_round does. */
static inline lane lane_round(lane a, int bits) {
    return lane_shift_down(lane_add(lane_add(a, lane_of(ONE(bits - 1))), lane_negative(a)), bits);
}

static inline lane lane_mul(lane a, lane b, int bits) {
    return wide_round(wide_mul(a, b), bits);
}

/* The same, for a share that is nearly always exactly 1, such as how wet a propeller is. */
static inline lane lane_scale(lane a, lane share, int bits) {
    return lane_any(lane_sub(share, lane_of(ONE(bits)))) ? lane_mul(a, share, bits) : a;
}

/* a b + c d, and a b - c d. */
static inline lane lane_mul_add(lane a, lane b, lane c, lane d, int bits) {
    return wide_round(wide_add(wide_mul(a, b), wide_mul(c, d)), bits);
}

static inline lane lane_mul_sub(lane a, lane b, lane c, lane d, int bits) {
    return wide_round(wide_sub(wide_mul(a, b), wide_mul(c, d)), bits);
}

/* A mask of the lanes in which any of `bits` is set. */
static inline lane lane_has(lane flags, int32_t bits) {
    return lane_positive(lane_and(flags, lane_of(bits)));
}

/* Sets `bit` where the mask is, and clears it elsewhere. */
static inline lane lane_flag(lane flags, int32_t bit, lane mask) {
    return lane_or(lane_unless(lane_of(bit), flags), lane_and(mask, lane_of(bit)));
}

static inline wide wide_dot(lane3 a, lane3 b) {
    return wide_add(wide_add(wide_mul(a.x, b.x), wide_mul(a.y, b.y)), wide_mul(a.z, b.z));
}

static inline lane lane3_dot(lane3 a, lane3 b, int bits) {
    return wide_round(wide_dot(a, b), bits);
}

static inline lane3 lane3_cross(lane3 a, lane3 b, int bits) {
    return (lane3){lane_mul_sub(a.y, b.z, a.z, b.y, bits), lane_mul_sub(a.z, b.x, a.x, b.z, bits),
                   lane_mul_sub(a.x, b.y, a.y, b.x, bits)};
}

#endif
