/* The phase of a wave or a gust at a hull, and its sine. */
#ifndef SIM_HULL_PHASE_H
#define SIM_HULL_PHASE_H

#include "sim/hull/hull.h"

/* A product of small numbers, rounded down. A sine needs no better, and this costs a quarter as
 * much as lane_mul. */
static inline lane small_mul(lane a, lane b, int bits) {
    return lane_shift_down(lane_wrap_mul(a, b), bits);
}

/* Q15, from Q32 turns: a parabola, and a second to correct it. The error is 0.001. */
static inline lane lane_sine(lane phase) {
    const lane one = lane_of(ONE(15));
    const lane x = lane_shift_down(phase, 16);
    const lane arch = small_mul(x, lane_sub(one, lane_abs(x)), 13);
    const lane excess = small_mul(arch, lane_sub(one, lane_abs(arch)), 15);
    return lane_sub(arch, small_mul(excess, lane_of(THOUSANDTHS(225, 15)), 15));
}

/* A step on the map, Q16 m. */
typedef struct map_step {
    lane x, z;
} map_step;

static inline lane phase_over(const wave_now *wave, map_step step) {
    return lane_wrap_add(lane_wrap_mul(step.x, lane_of(wave->per_x)),
                         lane_wrap_mul(step.z, lane_of(wave->per_z)));
}

static inline lane phase_at(const wave_now *wave, map_step place) {
    return lane_wrap_add(phase_over(wave, place), lane_of(wave->phase));
}

/* The float points on the map. */
typedef struct footprint {
    map_step middle, to_port, to_bow;
} footprint;

static inline footprint find_footprint(const hull *h) {
    const lane3 base = CLASS3(h, base);
    const lane side = CLASS(h, half_beam), end = CLASS(h, reach);
    return (footprint){{lane_add(STATE(h, x), lane_round(lane3_dot(h->east, base, 30), 4)),
                        lane_add(STATE(h, z), lane_round(lane3_dot(h->south, base, 30), 4))},
                       {lane_round(lane_mul(h->east.x, side, 30), 4),
                        lane_round(lane_mul(h->south.x, side, 30), 4)},
                       {lane_round(lane_mul(h->east.z, end, 30), 4),
                        lane_round(lane_mul(h->south.z, end, 30), 4)}};
}

#endif
