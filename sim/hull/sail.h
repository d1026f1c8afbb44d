/* Wind and sails. A sail trims itself; the throttle says how much of it is set. */
#ifndef SIM_HULL_SAIL_H
#define SIM_HULL_SAIL_H

#include "sim/hull/drive.h"
#include "sim/hull/motion.h"
#include "sim/hull/phase.h"
#include "sim/level/polar.h"

/* The true wind at the boat, Q20 m/s. */
static inline lane3 gusting_wind(const hull *h) {
    const wind_now *wind = h->sea->wind;
    const map_step here = {STATE(h, x), STATE(h, z)};
    lane sines[GUST_SINUSOIDS];
    UNROLLED for (int i = 0; i < GUST_SINUSOIDS; i++) {
        sines[i] = lane_sine(phase_at(&wind->sinusoids[i], here));
    }
    const lane gusts = lane_of(wind->gusts), east = lane_of(wind->east),
               south = lane_of(wind->south);
    const lane along =
        lane_add(lane_of(ONE(16)), lane_mul(lane_add(sines[0], sines[1]), gusts, 16));
    const lane across = lane_mul(lane_add(sines[2], sines[3]), gusts, 17);
    return (lane3){lane_mul_sub(east, along, south, across, 16), lane_of(0),
                   lane_mul_add(south, along, east, across, 16)};
}

typedef struct felt_wind {
    lane speed;     /* Q20 m/s. */
    lane off_bow;   /* Q16 half turns. */
    lane from_port; /* A mask. */
} felt_wind;

/* CORDIC: finds the speed and angle of a wind from a direction of the hull, by rotating it onto the
 * beam in ever smaller steps, which need only shifts. */
static inline felt_wind measure_wind(lane3 from) {
    static const int32_t steps[] = {16384, 9672, 5110, 2594, 1302, 652, 326, 163, 81, 41};
    lane abeam = lane_abs(from.x), astern = lane_negate(from.z), off_bow = lane_of(ONE(15));
    for (int i = 0; i < (int)(sizeof steps / sizeof *steps); i++) {
        const lane forward = lane_negative(astern), turn = lane_shift_down(abeam, i),
                   step = lane_of(steps[i]);
        abeam = lane_add(abeam, lane_shift_down(lane_abs(astern), i));
        astern = lane_select(forward, lane_add(astern, turn), lane_sub(astern, turn));
        off_bow = lane_select(forward, lane_sub(off_bow, step), lane_add(off_bow, step));
    }
    const lane undo_growth = lane_of(39797); /* Q16: the steps lengthen a vector by 1.6468. */
    return (felt_wind){lane_mul(abeam, undo_growth, 16), lane_share(off_bow, 16),
                       lane_positive(from.x)};
}

static inline felt_wind find_apparent_wind(const hull *h, lane3 wind) {
    return measure_wind(to_hull_frame(
        h, (lane3){lane_sub(h->velocity.x, wind.x), lane_of(0), lane_sub(h->velocity.z, wind.z)}));
}

/* As a polar has it: over the water, and from the heading however the hull heels. */
static inline felt_wind find_true_wind(const hull *h, lane3 wind) {
    const lane east = lane_sub(h->sea->flowing ? SEA(h, current_x) : lane_of(0), wind.x);
    const lane south = lane_sub(h->sea->flowing ? SEA(h, current_z) : lane_of(0), wind.z);
    return measure_wind((lane3){lane_mul_sub(east, h->south.z, south, h->east.z, 30), lane_of(0),
                                lane_mul_add(east, h->east.z, south, h->south.z, 30)});
}

/* Each boat's speed by its own polar, Q20 m/s; 0 for one that is not wanted. */
static inline lane read_polars(const hull *h, felt_wind wind, lane wanted) {
    int32_t speeds[LANE_WIDTH], angles[LANE_WIDTH], wants[LANE_WIDTH];
    lane_store(speeds, wind.speed);
    lane_store(angles, wind.off_bow);
    lane_store(wants, wanted);
    for (int i = 0; i < LANE_WIDTH; i++) {
        const decimal speed =
            wants[i] == 0
                ? 0
                : polar_speed(polar_of(additions_class(h->sea->additions,
                                                       (uint32_t)h->state->class[h->at + i])
                                           ->desc),
                              decimal_from_fixed(speeds[i], 20),
                              decimal_from_fixed(INT64_C(180) * angles[i], 16));
        speeds[i] = (int32_t)decimal_to_fixed(speed, 20);
    }
    return lane_load(speeds);
}

/* Drives as hard as the hull would drag at the polar's speed, so that is the speed which it settles
 * at. The polar allows for heel, so only a knock-down of over 60 degrees spills any of it. */
static inline void follow_polar(hull *h, lane3 wind, lane wanted) {
    const lane speed = read_polars(h, find_true_wind(h, wind), wanted);
    lane share =
        lane_min(lane_add(CLASS(h, linear_drag), lane_mul(speed, CLASS(h, square_drag), 20)),
                 lane_of(MOST_DRAG));
    share =
        lane_sub(share, lane_mul(share, lane_mul(h->planing, CLASS(h, planing_relief), 20), 20));
    const lane set = lane_mul(lane_max(h->throttle, lane_of(0)), lane_share(h->up.y, 29), 29);
    const lane drive = lane_mul(lane_mul(lane_mul(share, h->wet, 20), speed, 24), set, 16);
    h->push.z = lane_add(h->push.z, OWN_PUSH(h, drive, thrust));
}

/* Reads drive (0) or side force (1) off the class's curve, Q16. */
static inline lane read_curve(const hull *h, lane off_bow, int which) {
    const int32_t *table = &h->sea->sails->shares[0][which];
    const lane step = lane_shift_down(off_bow, 11);
    ASSERT(!lane_any(lane_or(lane_negative(step), lane_less(lane_of(SAIL_STEPS), step))));
    const lane index =
        lane_shift_up(lane_add(lane_wrap_mul(STATE(h, class), lane_of(SAIL_STEPS + 2)), step), 1);
    const lane low = lane_look_up(table, index),
               high = lane_look_up(table, lane_add(index, lane_of(2)));
    return lane_add(low,
                    lane_mul(lane_sub(high, low), lane_sub(off_bow, lane_shift_up(step, 11)), 11));
}

/* Heeling spills the wind, so a gust lays a boat over only so far. */
static inline void sail(hull *h) {
    if (!lane_any(hull_has(h, FEATURE_SAIL))) {
        return;
    }
    const lane3 gust = gusting_wind(h);
    const felt_wind wind = find_apparent_wind(h, gust);
    const lane by_polar = hull_has(h, FEATURE_POLAR);
    if (lane_any(by_polar)) {
        follow_polar(h, gust, lane_and(by_polar, h->awake));
    }
    const lane speed = lane_min(wind.speed, lane_of(40 * ONE(20))),
               upright = lane_max(h->up.y, lane_of(0));
    const lane set =
        lane_mul(lane_max(h->throttle, lane_of(0)), lane_mul(upright, upright, 30), 30);
    const lane force =
        lane_mul(lane_mul(lane_mul(speed, speed, 24), set, 16), CLASS(h, sail_force), 22);
    const lane side = OWN_PUSH(h, lane_mul(force, read_curve(h, wind.off_bow, 1), 16), thrust);
    const lane drive = lane_unless(by_polar, read_curve(h, wind.off_bow, 0));
    push_forward(h, OWN_PUSH(h, lane_mul(force, drive, 16), thrust), CLASS3(h, sail));
    push_sideways(h, lane_select(wind.from_port, lane_negate(side), side), CLASS3(h, sail));
}

#endif
