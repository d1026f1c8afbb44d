/* Operations on a grid of heights. One that fails leaves the grid valid. */
#ifndef LEVELS_GRID_RESHAPE_H
#define LEVELS_GRID_RESHAPE_H

#include "sim/level/level_desc.h"

#define GRID_GAP INT32_MIN /* A sample with no height. */

/* Refuses a size beyond the limits before it takes any memory. */
bool grid_allocate(terrain_desc *grid, uint64_t columns, uint64_t rows, sim_problem *problem);

void grid_flip(terrain_desc *grid, bool vertical, bool horizontal);

/* `crop` is the first column and row, then how many of each. */
bool grid_check_crop(const decimal crop[4], uint32_t columns, uint32_t rows, sim_problem *problem);
bool grid_crop(terrain_desc *grid, const decimal crop[4], sim_problem *problem);

/* Gives each gap the height of the nearest sample that has one. */
bool grid_fill_gaps(terrain_desc *grid, sim_problem *problem);

/* Resamples cells of the given metres into square ones, and sets `cell`. The corners keep their
 * heights, so one side may stretch by up to half a cell. */
bool grid_make_square(terrain_desc *grid, double cell_x, double cell_z, sim_problem *problem);

#endif
