/* Waves under the hull. */
#ifndef SIM_PAST_1_WAVES_H
#define SIM_PAST_1_WAVES_H

#include "sim/hull/float_points.h"
#include "sim/hull/phase.h"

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
