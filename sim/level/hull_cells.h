/* A hull's form as a fixed number of cells, so that floating it costs the same whatever it is made
 * of. A cell is an upright column, with an area and no width. */
#ifndef SIM_LEVEL_HULL_CELLS_H
#define SIM_LEVEL_HULL_CELLS_H

#include "sim/level/hull_form.h"

enum {
    HULL_CELLS = 32 /* A whole number of lanes, of any width. */
};

typedef struct hull_cells {
    /* The middle of each, Q16 m from the hull's middle, and half its height. */
    int32_t x[HULL_CELLS], y[HULL_CELLS], z[HULL_CELLS], half_height[HULL_CELLS];
    int32_t area[HULL_CELLS];  /* Q24: the share of the whole volume in each metre of its height. */
    int32_t point[HULL_CELLS]; /* The float point whose water it takes, at the edge of a body. */

    /* Q16: the width and the length of the space that a typical cell stands for, over its height.
     * They count once a hull is on its side or on its end. */
    int64_t across, along;

    int64_t at_rest;                  /* Q28: the share of the volume that is under water. */
    int64_t per_half_beam, per_reach; /* Q24 1/m, of the float points. */
} hull_cells;

/* Fits cells that have the form's centre of buoyancy and metacentres at its resting waterline.
 * It reorders the form's pieces, and leaves the float points' members to the caller. */
void hull_cells_fit(hull_cells *cells, hull_form *form, const hydrostatics *rest, vec3 middle);

#endif
