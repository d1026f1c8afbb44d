/* Waves under the hull. */
#ifndef SIM_HULL_WAVES_H
#define SIM_HULL_WAVES_H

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

/* Adds one train's height at each float point, Q20 m. A wave's effect fades to nothing as its
 * length falls to the class's `wave_cutoff`. */
static inline void add_train(const hull *h, const footprint *points, const wave_now *wave,
                             lane scale, lane heights[FLOAT_POINTS]) {
    const lane unfelt =
        lane_share(lane_mul(CLASS(h, wave_cutoff), lane_of(wave->per_metre), 16), 16);
    const lane felt = small_mul(lane_shift_down(scale, 1),
                                lane_shift_down(lane_sub(lane_of(ONE(16)), unfelt), 1), 15);
    const lane amplitude = small_mul(felt, lane_of(wave->amplitude >> 4), 15);
    const lane middle = phase_at(wave, points->middle);
    const lane to_port = phase_over(wave, points->to_port),
               to_bow = phase_over(wave, points->to_bow);
    const lane stations[] = {lane_wrap_add(middle, to_bow), middle, lane_wrap_sub(middle, to_bow)};
    UNROLLED for (int i = 0; i < FLOAT_POINTS; i++) {
        const lane phase = i % 2 == 0 ? lane_wrap_add(stations[i / 2], to_port)
                                      : lane_wrap_sub(stations[i / 2], to_port);
        heights[i] = lane_add(heights[i], small_mul(lane_sine(phase), amplitude, 7));
    }
}

static inline void add_rise(const hull *h, int point, lane height) {
    lane_store(h->sea->rise[point] + h->at, lane_add(SEA(h, rise[point]), height));
}

static inline void add_waves(const hull *h) {
    if (h->sea->field_count == 0) {
        return;
    }
    const footprint points = find_footprint(h);
    const lane none = lane_of(0);
    lane heights[FLOAT_POINTS] = {none, none, none, none, none, none};
    for (const wave_field *field = h->sea->fields; field < h->sea->fields + h->sea->field_count;
         field++) {
        const lane scale = lane_load(field->scale + h->at);
        for (uint32_t i = 0; i < field->train_count && lane_any(scale); i++) {
            add_train(h, &points, &field->trains[i], scale, heights);
        }
    }
    UNROLLED for (int i = 0; i < FLOAT_POINTS; i++) {
        add_rise(h, i, heights[i]);
    }
    /* The propeller, the rudder and the keel take their wave heights from a line fitted through the
     * float points. */
    const lane middle = lane_round(lane_add(heights[2], heights[3]), 1);
    const lane slope = lane_sub(lane_add(heights[0], heights[1]), lane_add(heights[4], heights[5]));
    add_rise(h, FLOAT_POINTS + PART_PROPELLER,
             lane_add(middle, lane_mul(slope, CLASS(h, propeller_along), 18)));
    add_rise(h, FLOAT_POINTS + PART_RUDDER,
             lane_add(middle, lane_mul(slope, CLASS(h, rudder_along), 18)));
    add_rise(h, FLOAT_POINTS + PART_KEEL,
             lane_add(middle, lane_mul(slope, CLASS(h, keel_along), 18)));
}

#endif
