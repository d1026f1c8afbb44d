/* Waves under the hull: how they lie, how their water moves, and how they push. */
#ifndef SIM_HULL_WAVES_H
#define SIM_HULL_WAVES_H

#include "sim/hull/float_points.h"
#include "sim/hull/leeway.h"
#include "sim/hull/phase.h"

enum {
    MAX_ORBIT_MPS = 10,
    MAX_ENCOUNTER_MPS = 15, /* How fast one train may rise under a moving hull. */
};

/* Q15. */
typedef struct phasor {
    lane sine, cosine;
} phasor;

static inline phasor phasor_of(lane phase) {
    return (phasor){lane_sine(phase), lane_sine(lane_wrap_add(phase, lane_of(ONE(30))))};
}

static inline void add_scaled(lane *sum, lane share, lane size, int bits) {
    *sum = lane_add(*sum, small_mul(share, size, bits));
}

/* How much of a train the six points feel, Q15: together, port against starboard, and bow against
 * stern. */
static inline over_hull response_to(const footprint *points, const wave_now *wave, lane felt) {
    const phasor across = phasor_of(phase_over(wave, points->to_port));
    const phasor along = phasor_of(phase_over(wave, points->to_bow));
    const lane stations = small_mul(lane_add(lane_of(ONE(15)), lane_shift_up(along.cosine, 1)),
                                    lane_of(ONE(15) / 3 + 1), 15);
    const lane all_along = small_mul(felt, stations, 15);
    return (over_hull){small_mul(all_along, across.cosine, 15),
                       small_mul(all_along, across.sine, 15),
                       small_mul(small_mul(felt, along.sine, 15), across.cosine, 15)};
}

/* A wave's effect fades to nothing as its length falls to the class's `wave_cutoff`. What the hull
 * does not ride, its bow throws back. */
static inline void add_train(hull *h, const footprint *points, const wave_now *wave, lane scale,
                             lane3 *orbit) {
    const lane exposure = lane_shift_down(scale, 1);
    const lane unfelt =
        lane_share(lane_mul(CLASS(h, wave_cutoff), lane_of(wave->per_metre), 17), 15);
    const lane thrown = small_mul(exposure, unfelt, 15);
    const over_hull felt = response_to(points, wave, lane_sub(exposure, thrown));
    const phasor here = phasor_of(phase_at(wave, points->middle));
    const lane height = small_mul(felt.middle, here.sine, 15);
    const lane slope = small_mul(felt.middle, here.cosine, 15);

    swell *s = &h->waves;
    const lane amplitude = lane_of(wave->amplitude >> 4);
    add_scaled(&s->height.middle, height, amplitude, 7);
    add_scaled(&s->height.to_port, small_mul(felt.to_port, here.cosine, 15), amplitude, 7);
    add_scaled(&s->height.to_bow, small_mul(felt.to_bow, here.cosine, 15), amplitude, 7);

    const lane slope_x = lane_of(fixed_mul(wave->steepness, wave->east, 15));
    const lane slope_z = lane_of(fixed_mul(wave->steepness, wave->south, 15));
    add_scaled(&s->slope_x, slope, slope_x, 10);
    add_scaled(&s->slope_z, slope, slope_z, 10);

    const lane climb = lane_mul_add(h->velocity.x, slope_x, h->velocity.z, slope_z, 23);
    const lane encounter =
        lane_limit(lane_sub(climb, lane_of(wave->orbit)), lane_of(MAX_ENCOUNTER_MPS * ONE(12)));
    add_scaled(&s->rate.middle, slope, encounter, 7);
    add_scaled(&s->rate.to_port, small_mul(felt.to_port, here.sine, 15), lane_negate(encounter), 7);
    add_scaled(&s->rate.to_bow, small_mul(felt.to_bow, here.sine, 15), lane_negate(encounter), 7);

    /* The water runs with the wave under a crest, and rises ahead of it. */
    add_scaled(&orbit->x, height, lane_of(fixed_mul(wave->orbit, wave->east, 15)), 7);
    add_scaled(&orbit->y, slope, lane_of(-wave->orbit), 7);
    add_scaled(&orbit->z, height, lane_of(fixed_mul(wave->orbit, wave->south, 15)), 7);

    const lane ahead =
        lane_mul_add(h->east.z, lane_of(-wave->east), h->south.z, lane_of(-wave->south), 30);
    const lane met = small_mul(small_mul(thrown, thrown, 15), lane_share(ahead, 15), 15);
    s->head_sea = lane_add(s->head_sea, lane_mul(met, lane_of(wave->reflection), 15));
}

static inline void raise_part(const hull *h, hull_part part, lane along) {
    const over_hull height = h->waves.height;
    add_rise(h, FLOAT_POINTS + (int)part,
             lane_add(height.middle, lane_mul(height.to_bow, along, 16)));
}

static inline void meet_waves(hull *h, lane exposed) {
    if (!h->wavy) {
        return;
    }
    const footprint points = find_footprint(h);
    const lane none = lane_of(0);
    lane3 orbit = {none, none, none};
    h->in_waves = none;
    h->waves = (swell){{none, none, none}, {none, none, none}, none, none, none};
    for (const wave_field *field = h->sea->fields; field < h->sea->fields + h->sea->field_count;
         field++) {
        const lane scale = lane_load(field->scale + h->at);
        h->in_waves = lane_or(h->in_waves, lane_positive(scale));
        for (uint32_t i = 0; i < field->train_count && lane_any(scale); i++) {
            add_train(h, &points, &field->trains[i], scale, &orbit);
        }
    }
    h->waves.slope_x = lane_limit(h->waves.slope_x, lane_of(ONE(20)));
    h->waves.slope_z = lane_limit(h->waves.slope_z, lane_of(ONE(20)));
    raise_part(h, PART_PROPELLER, CLASS(h, propeller_along));
    raise_part(h, PART_RUDDER, CLASS(h, rudder_along));
    raise_part(h, PART_KEEL, CLASS(h, keel_along));

    const lane most = lane_of(MAX_ORBIT_MPS * ONE(20));
    flow_past(h, (lane3){lane_and(exposed, lane_limit(orbit.x, most)), lane_limit(orbit.y, most),
                         lane_and(exposed, lane_limit(orbit.z, most))});
}

/* The surface's normal in the hull's frame, Q30, scaled so that its upward part is 1. */
static inline lane3 surface_normal(const hull *h) {
    if (!h->wavy) {
        return h->up;
    }
    const lane x = h->waves.slope_x, z = h->waves.slope_z;
    return (lane3){lane_sub(h->up.x, lane_mul_add(h->east.x, x, h->south.x, z, 20)),
                   lane_sub(h->up.y, lane_mul_add(h->east.y, x, h->south.y, z, 20)),
                   lane_sub(h->up.z, lane_mul_add(h->east.z, x, h->south.z, z, 20))};
}

/* Lift acts along that normal, so the face of a wave drives a hull on, and its back holds it. */
static inline void slide_down_waves(hull *h, lane exposed) {
    if (!h->wavy) {
        return;
    }
    const lane lift = lane_and(exposed, lane_mul(h->borne, lane_of(h->tick->gravity), 20));
    h->velocity.x = lane_sub(h->velocity.x, lane_mul(lift, h->waves.slope_x, 24));
    h->velocity.z = lane_sub(h->velocity.z, lane_mul(lift, h->waves.slope_z, 24));
}

#endif
