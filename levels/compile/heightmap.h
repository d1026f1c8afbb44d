/* Heights from a PNG image. */
#ifndef LEVELS_COMPILE_HEIGHTMAP_H
#define LEVELS_COMPILE_HEIGHTMAP_H

#include "sim/level/level_desc.h"

/* Fills in the grid's columns, rows and heights, which are the caller's to free even on failure.
 * Values count as stored, with no gamma, and alpha is ignored. An image in colour is refused: there
 * is no telling what its colours mean. */
bool heightmap_read_png(const uint8_t *bytes, size_t size, decimal black, decimal white,
                        terrain_desc *grid, sim_problem *problem);

#endif
