/* Floating. Each of the six float points is an upright column of the hull, with a spring that lifts
 * at the middle of its wet part, and a damper. A volume's cells take the place of the springs. */
#ifndef SIM_HULL_BUOYANCY_H
#define SIM_HULL_BUOYANCY_H

#include "sim/hull/cells.h"
#include "sim/hull/waves.h"

/* The middle of the columns, Q20 m. */
static inline lane3 hull_middle(const hull *h) {
    lane3 middle = CLASS3(h, base);
    middle.y = lane_add(middle.y, lane_shift_down(CLASS(h, height), 1));
    return middle;
}

/* How deep the columns' middles lie, Q20 m. */
static inline over_hull middle_depth(hull *h, lane3 middle) {
    over_hull depth = {lane_sub(h->depth, lane3_dot(h->up, middle, 30)),
                       lane_negate(lane_mul(h->up.x, CLASS(h, half_beam), 30)),
                       lane_negate(lane_mul(h->up.z, CLASS(h, reach), 30))};
    trim(h, &depth);
    if (h->wavy) {
        const over_hull waves = h->waves.height;
        depth = (over_hull){lane_add(depth.middle, waves.middle),
                            lane_add(depth.to_port, waves.to_port),
                            lane_add(depth.to_bow, waves.to_bow)};
    }
    lane_store(h->sea->depth + h->at, depth.middle);
    lane_store(h->sea->depth_to_port + h->at, depth.to_port);
    lane_store(h->sea->depth_to_bow + h->at, depth.to_bow);
    return depth;
}

/* How much of each column is wet, Q20 m, from whichever end of it is lower. */
static inline void wet_heights(hull *h, over_hull depth, lane wets[FLOAT_POINTS]) {
    const lane height = CLASS(h, height);
    const lane deepest = h->sea->laden ? SEA(h, deepest) : CLASS(h, deepest);
    depth.middle = lane_add(depth.middle, lane_mul(lane_abs(h->up.y), height, 31));
    at_points(depth, wets);
    lane shallowest = height;
    UNROLLED for (int i = 0; i < FLOAT_POINTS; i++) {
        const lane here = h->sea->uneven ? lane_add(wets[i], SEA(h, rise[i])) : wets[i];
        shallowest = lane_min(shallowest, here);
        wets[i] = lane_clamp(here, lane_of(0), deepest);
    }
    h->under = lane_equal(shallowest, height);
    lane_store(h->sea->under + h->at, h->under);
}

/* Half the sum of their squares, Q16 m^2: a column lifts at half of its wet height. */
static inline lane half_squares(const lane wets[FLOAT_POINTS]) {
    const lane3 fore = {wets[0], wets[1], wets[2]}, aft = {wets[3], wets[4], wets[5]};
    return wide_round(wide_add(wide_dot(fore, fore), wide_dot(aft, aft)), 25);
}

/* How fast each column that is wet leaves the water, summed. Q20 m/s. */
static inline point_sums rising_rates(hull *h, lane3 feet, const lane wets[FLOAT_POINTS]) {
    const lane most = lane_of(MAX_BOUNCE_MPS * ONE(20));
    const lane3 tilting = lane3_cross(h->up, h->spin, 30);
    const lane swing =
        lane_limit(wide_round(wide_dot(tilting, feet), 26), lane_of(MAX_BOUNCE_MPS * ONE(16)));
    over_hull rate = {lane_add(h->velocity.y, lane_shift_up(swing, 4)),
                      lane_mul(tilting.x, CLASS(h, damping_beam), 22),
                      lane_mul(tilting.z, CLASS(h, reach), 22)};
    if (h->wavy) {
        const over_hull waves = h->waves.rate;
        rate =
            (over_hull){lane_sub(rate.middle, waves.middle),
                        lane_sub(rate.to_port, lane_mul(waves.to_port, CLASS(h, roll_share), 24)),
                        lane_sub(rate.to_bow, waves.to_bow)};
    }
    h->rising = rate.middle;
    lane rates[FLOAT_POINTS];
    at_points((over_hull){lane_limit(rate.middle, most), lane_limit(rate.to_port, most),
                          lane_limit(rate.to_bow, most)},
              rates);
    UNROLLED for (int i = 0; i < FLOAT_POINTS; i++) {
        rates[i] = lane_and(lane_positive(wets[i]), rates[i]);
    }
    return sum_points(rates);
}

/* The water inside a wreck slows its way down, and weighs against its dampers. */
static inline void settle_wreck(const hull *h, lane *damping) {
    const lane resistance =
        lane_mul(lane_mul(STATE(h, flood), h->wet, 24), lane_of(h->tick->sinking_drag), 20);
    const lane both = lane_add(
        *damping,
        lane_mul(resistance, lane_limit(h->velocity.y, lane_of(MAX_BOUNCE_MPS * ONE(20))), 24));
    *damping =
        lane_select(hull_is(h, BOAT_WRECKED), lane_mul(both, SEA(h, lightness), 24), *damping);
}

static inline lane still_rolling(const hull *h) {
    return lane_less(CLASS(h, resting_roll), lane_abs(h->spin.z));
}

static inline lane limit_moment(lane moment, lane most) {
    return lane_shift_up(lane_limit(moment, most), 2);
}

/* Lift acts about the centre of all the weight, so a load off the middle heels and trims the hull.
 */
static inline lane3 about_load(const hull *h, lane3 lever, lane lift) {
    return (lane3){lane_sub(lever.x, lane_mul(lift, SEA(h, shift_x), 26)),
                   lane_sub(lever.y, lane_mul(lift, SEA(h, shift_y), 26)),
                   lane_sub(lever.z, lane_mul(lift, SEA(h, shift_z), 26))};
}

static inline void turn_by_lift(hull *h, lane3 lever) {
    const lane3 moment = lane3_cross(lever, surface_normal(h), 30);
    h->moment = (lane3){limit_moment(moment.x, CLASS(h, most_trimming)),
                        limit_moment(moment.y, CLASS(h, most_trimming)),
                        limit_moment(moment.z, CLASS(h, most_heeling))};
}

static inline void buoyancy(hull *h) {
    /* Q24: 1 or -1 until the hull is nearly on its side. */
    const lane upright = lane_limit(lane_round(h->up.y, 5), lane_of(ONE(24)));
    const lane foot = lane_scale(CLASS(h, lift_foot), upright, 24);
    const lane3 middle = hull_middle(h), feet = {middle.x, lane_add(middle.y, foot), middle.z};
    lane wets[FLOAT_POINTS];
    wet_heights(h, middle_depth(h, middle), wets);
    const point_sums wet = sum_points(wets), rate = rising_rates(h, feet, wets);
    h->wet = lane_min(lane_mul(wet.all, CLASS(h, per_full_depth), 28), lane_of(ONE(20)));

    /* All points share a spring and a damper, so sums give the force and its moment. */
    const lane on_cells = hull_has(h, FEATURE_VOLUME), damper = CLASS(h, damper);
    lane spring = lane_unless(on_cells, CLASS(h, spring));
    if (h->sea->laden) {
        spring = lane_mul(spring, SEA(h, lightness), 24);
    }
    const lane to_port = lane_mul_sub(spring, wet.port, CLASS(h, roll_damper), rate.port, 24);
    const lane to_bow = lane_mul_sub(spring, wet.bow, damper, rate.bow, 24);
    lane lift = lane_mul(spring, wet.all, 24), damping = lane_mul(damper, rate.all, 24);
    lane3 further = {lane_of(0), lane_of(0),
                     lane_of(0)}; /* What cells and loads add to the lever. */
    if (lane_any(on_cells)) {
        const upthrust water = float_on_cells(h, lane_and(on_cells, h->awake));
        lift = lane_add(lift, water.lift);
        further = water.lever;
        further.y = lane_sub(further.y, lane_mul(water.lift, foot, 26));
    }
    if (h->sea->laden) {
        further = about_load(h, further, lift);
        settle_wreck(h, &damping);
    }
    h->lift = lane_sub(lift, damping);
    if (h->wavy) {
        h->borne = lane_clamp(lane_mul(h->lift, lane_of(h->tick->per_gravity), 28), lane_of(0),
                              lane_of(MOST_BORNE * ONE(20)));
    }
    const lane raised = lane_mul(spring, half_squares(wets), 24);
    turn_by_lift(
        h, (lane3){
               lane_add(further.x, lane_mul_add(h->lift, feet.x, to_port, CLASS(h, half_beam), 26)),
               lane_add(further.y, lane_mul_add(h->lift, feet.y, raised, upright, 26)),
               lane_add(further.z, lane_mul_add(h->lift, feet.z, to_bow, CLASS(h, reach), 26))});
}

#endif
