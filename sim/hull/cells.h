/* Floating on a volume. Here a lane holds cells of one hull, not boats, so a fleet of all shapes
 * costs no more than a fleet of one. Sums are exact, and so the same at any width of lane. */
#ifndef SIM_HULL_CELLS_H
#define SIM_HULL_CELLS_H

#include "sim/hull/hull.h"
#include "sim/number/vector.h"

/* Deeper or higher than this, every cell is wholly wet or wholly dry. */
#define MOST_CELL_DEPTH (12000 * ONE(16))

/* What the water bears, and where. */
typedef struct upthrust {
    lane lift;   /* Q24 push. */
    lane3 lever; /* Q18 push times m, from the hull's middle. */
} upthrust;

/* The surface, as one hull's cells meet it. A cell fills along whichever of its axes climbs most,
 * and depths are stretched so that it is full at its height. */
typedef struct cell_plane {
    vec3 tilt;       /* Q26: what a step along each axis takes from the depth. */
    int64_t stretch; /* Q24. */
    vec3 filling;    /* Q24: the way that a cell fills, in its own heights. */
} cell_plane;

static inline int64_t cube_of(int64_t value) {
    return fixed_mul(fixed_mul(value, value, 24), value, 24);
}

/* `up` is Q24. */
static inline cell_plane cell_plane_of(const hull_cells *cells, vec3 up) {
    const vec3 climb = {fixed_mul(up.x, cells->across, 16), up.y,
                        fixed_mul(up.z, cells->along, 16)};
    const int64_t stretch = ONE(48) / fixed_max(vec3_largest(climb), ONE(18));

    /* Cubes hand over smoothly from one axis to the next. */
    const vec3 share = vec3_scale(climb, stretch, 24);
    const vec3 cubes = {cube_of(share.x), cube_of(share.y), cube_of(share.z)};
    const int64_t per_sum = ONE(48) / fixed_max(fixed_round(vec3_dot(share, cubes), 24), ONE(24));
    const vec3 filling = {fixed_mul(cubes.x, cells->across, 16), cubes.y,
                          fixed_mul(cubes.z, cells->along, 16)};
    return (cell_plane){vec3_scale(up, stretch, 22), stretch, vec3_scale(filling, per_sum, 24)};
}

/* Q16 m, stretched. */
static inline int64_t stretched(const cell_plane *plane, int64_t depth) {
    return fixed_limit(fixed_mul(depth, plane->stretch, 28), MOST_CELL_DEPTH);
}

/* The wet share of a hull's volume, Q28, and its moment about the hull's middle, Q28 m. */
typedef struct wet_volume {
    int64_t share;
    vec3 moment;
} wet_volume;

/* `depths` has the stretched depth of the hull's middle in the water of each float point. */
static inline wet_volume immerse_cells(const hull_cells *cells, const cell_plane *plane,
                                       const int32_t depths[FLOAT_POINTS], bool uneven) {
    const lane3 tilt = {lane_of(plane->tilt.x), lane_of(plane->tilt.y), lane_of(plane->tilt.z)};
    const wide none = wide_mul(lane_of(0), lane_of(0));
    wide share = none, x = none, y = none, z = none, shortfall = none;
    for (int i = 0; i < HULL_CELLS; i += LANE_WIDTH) {
        const lane3 middle = {lane_load(cells->x + i), lane_load(cells->y + i),
                              lane_load(cells->z + i)};
        const lane half = lane_load(cells->half_height + i), height = lane_shift_up(half, 1);
        const lane water =
            uneven ? lane_look_up(depths, lane_load(cells->point + i)) : lane_of(depths[0]);
        const lane foot = lane_sub(lane_add(water, half), lane3_dot(tilt, middle, 26));
        const lane wet = lane_clamp(foot, lane_of(0), height);
        const lane volume = lane_mul(lane_load(cells->area + i), wet, 12);
        share = wide_add(share, wide_mul(volume, lane_of(1)));
        x = wide_add(x, wide_mul(volume, middle.x));
        y = wide_add(y, wide_mul(volume, middle.y));
        z = wide_add(z, wide_mul(volume, middle.z));
        shortfall = wide_add(shortfall, wide_mul(volume, lane_sub(height, wet)));
    }
    /* The wet part of a cell is short of its middle by half of the dry part. */
    const vec3 moment = vec3_round((vec3){wide_total(x), wide_total(y), wide_total(z)}, 16);
    return (wet_volume){
        wide_total(share),
        vec3_sub(moment, vec3_scale(plane->filling, fixed_round(wide_total(shortfall), 17), 24))};
}

static inline wet_volume immerse_hull(const sea_block *sea, const hull_cells *cells, int at,
                                      int64_t up_y) {
    const vec3 up = {
        fixed_limit(fixed_mul(-sea->depth_to_port[at], cells->per_half_beam, 20), ONE(25)),
        fixed_round(up_y, 6),
        fixed_limit(fixed_mul(-sea->depth_to_bow[at], cells->per_reach, 20), ONE(25))};
    const cell_plane plane = cell_plane_of(cells, up);
    int32_t depths[FLOAT_POINTS] = {(int32_t)stretched(&plane, sea->depth[at])};
    int32_t at_edge = 0;
    for (int i = 0; sea->uneven && i < FLOAT_POINTS; i++) {
        at_edge |= sea->rise[i][at];
    }
    for (int i = 0; at_edge != 0 && i < FLOAT_POINTS; i++) {
        depths[i] = (int32_t)stretched(&plane, (int64_t)sea->depth[at] + sea->rise[i][at]);
    }
    return immerse_cells(cells, &plane, depths, at_edge != 0);
}

/* One boat's share of `upthrust`, and how wet it is, Q20. */
typedef struct floated_hull {
    int64_t lift, wet;
    vec3 lever;
} floated_hull;

static inline floated_hull float_hull(const sea_block *sea, const compiled_class *class, int at,
                                      int64_t up_y, int64_t gravity) {
    const wet_volume under = immerse_hull(sea, &class->cells, at, up_y);

    /* The lift that the whole volume would give, in the laden boat's weights. */
    int64_t weights =
        sea->laden ? fixed_mul(class->capacity, sea->lightness[at], 24) : class->capacity;
    if (fixed_mul(weights / ONE(4), under.share, 28) > MAX_LIFT_WEIGHTS * ONE(20)) {
        weights = MAX_LIFT_WEIGHTS * ONE(52) / under.share;
    }
    const int64_t push = fixed_mul(weights, gravity, 24);
    return (floated_hull){fixed_mul(push, under.share, 28),
                          fixed_min(fixed_mul(class->capacity / ONE(4), under.share, 28), ONE(20)),
                          vec3_scale(vec3_round(under.moment, 4), push, 30)};
}

/* For the boats of a mask, for which it also sets `wet`. The others get nothing. */
static inline upthrust float_on_cells(hull *h, lane wanted) {
    int32_t wants[LANE_WIDTH], up_y[LANE_WIDTH], wet[LANE_WIDTH], lift[LANE_WIDTH];
    int32_t x[LANE_WIDTH], y[LANE_WIDTH], z[LANE_WIDTH];
    lane_store(wants, wanted);
    lane_store(up_y, h->up.y);
    for (int i = 0, at = h->at; i < LANE_WIDTH; i++, at++) {
        const floated_hull one =
            wants[i] == 0 ? (floated_hull){0}
                          : float_hull(h->sea,
                                       additions_class_of(h->sea->additions, h->state->id[at],
                                                          h->state->class[at]),
                                       at, up_y[i], h->tick->gravity);
        wet[i] = (int32_t)one.wet;
        lift[i] = (int32_t)one.lift;
        x[i] = (int32_t)one.lever.x;
        y[i] = (int32_t)one.lever.y;
        z[i] = (int32_t)one.lever.z;
    }
    h->wet = lane_select(wanted, lane_load(wet), h->wet);
    return (upthrust){lane_load(lift), {lane_load(x), lane_load(y), lane_load(z)}};
}

#endif
