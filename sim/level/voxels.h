/* Finds the space that some boxes keep the water out of, on a grid whose planes are their faces. */
#ifndef SIM_LEVEL_VOXELS_H
#define SIM_LEVEL_VOXELS_H

#include "sim/level/hull_form.h"
#include "sim/shape/bounds.h"

enum {
    VOXELS_MAX_PLANES = BLOCKS_MAX_SIDE + 1
};

/* The boxes may overlap. The form is the boxes, and all that water outside could reach only by
 * rising above it first, such as the inside of an open boat. An axis that would need more than
 * `max_planes` gets that many, evenly spaced. False without memory. */
bool voxels_build_form(hull_form *form, const bounds *boxes, uint32_t count, uint32_t max_planes);

#endif
