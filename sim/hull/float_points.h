/* The six float points, and quantities that vary over them. */
#ifndef SIM_HULL_FLOAT_POINTS_H
#define SIM_HULL_FLOAT_POINTS_H

#include "sim/hull/hull.h"

/* The sum of a quantity over the float points; then port less starboard, and bow less stern. */
typedef struct point_sums {
    lane all, port, bow;
} point_sums;

static inline void at_points(over_hull value, lane points[FLOAT_POINTS]) {
    points[2] = lane_add(value.middle, value.to_port);
    points[3] = lane_sub(value.middle, value.to_port);
    points[0] = lane_add(points[2], value.to_bow);
    points[1] = lane_add(points[3], value.to_bow);
    points[4] = lane_sub(points[2], value.to_bow);
    points[5] = lane_sub(points[3], value.to_bow);
}

static inline point_sums sum_points(const lane points[FLOAT_POINTS]) {
    const lane port = lane_add(lane_add(points[0], points[2]), points[4]);
    const lane starboard = lane_add(lane_add(points[1], points[3]), points[5]);
    return (point_sums){lane_add(port, starboard), lane_sub(port, starboard),
                        lane_sub(lane_add(points[0], points[1]), lane_add(points[4], points[5]))};
}

static inline void add_rise(const hull *h, int point, lane height) {
    lane_store(h->sea->rise[point] + h->at, lane_add(SEA(h, rise[point]), height));
}

/* Banking and planing shift the points' rest depths. As torques they could flip the boat. */
static inline void trim(hull *h, over_hull *depth) {
    h->planing = lane_of(0);
    if (!lane_any(hull_has(h, FEATURE_TRIM))) {
        return;
    }
    const lane excess = lane_sub(h->flow.z, CLASS(h, planing_speed));
    const lane pace = lane_share(lane_mul(h->flow.z, CLASS(h, per_top_speed), 26), 20);
    h->planing = lane_share(
        lane_mul(lane_limit(excess, lane_of(30 * ONE(20))), CLASS(h, per_planing_ramp), 26), 20);
    depth->to_port =
        lane_add(depth->to_port, lane_mul(lane_mul(h->rudder, pace, 16), CLASS(h, lean_depth), 20));
    depth->to_bow = lane_add(depth->to_bow, lane_mul(h->planing, CLASS(h, trim_depth), 20));
}

#endif
