/* Merges a grid's blocks into few boxes, so that a built hull is quick to compile and to hit. */
#ifndef SIM_LEVEL_BLOCK_BOXES_H
#define SIM_LEVEL_BLOCK_BOXES_H

#include "sim/level/block_grid.h"

/* Boxes that do not overlap, and together are exactly the blocks. The list is from malloc, and is
 * null without memory. */
cell_range *block_boxes_merge(const block_grid *grid, uint32_t *count);

/* Whether blocks lie against the whole of one face. `side` is a step of one cell out of it. */
bool block_boxes_face_is_covered(const block_grid *grid, cell_range box, vec3 side);

#endif
