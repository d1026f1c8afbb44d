#include "levels/grid/reshape.h"

#include "levels/grid/distance.h"
#include "sim/number/assert.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool grid_allocate(terrain_desc *grid, uint64_t columns, uint64_t rows, sim_problem *problem) {
    if (columns < 2 || rows < 2 || columns > TERRAIN_MAX_SIDE || rows > TERRAIN_MAX_SIDE) {
        problem_set(problem, "",
                    "must have from 2 to %d samples each way, not %" PRIu64 " by %" PRIu64,
                    TERRAIN_MAX_SIDE, columns, rows);
        return false;
    }
    grid->columns = (uint32_t)columns;
    grid->rows = (uint32_t)rows;
    grid->heights = calloc((size_t)(columns * rows), sizeof *grid->heights);
    if (!grid->heights) {
        problem_set(problem, "", "does not fit in memory");
    }
    return grid->heights != NULL;
}

static int32_t *sample_at(const terrain_desc *grid, size_t column, size_t row) {
    ASSERT(column < grid->columns && row < grid->rows);
    return &grid->heights[row * grid->columns + column];
}

void grid_flip(terrain_desc *grid, bool vertical, bool horizontal) {
    for (size_t row = 0; (vertical || horizontal) && row < grid->rows; row++) {
        for (size_t column = 0; column < grid->columns; column++) {
            int32_t *here = sample_at(grid, column, row);
            int32_t *there = sample_at(grid, horizontal ? grid->columns - 1 - column : column,
                                       vertical ? grid->rows - 1 - row : row);
            if (here < there) {
                const int32_t kept = *here;
                *here = *there;
                *there = kept;
            }
        }
    }
}

bool grid_check_crop(const decimal crop[4], uint32_t columns, uint32_t rows, sim_problem *problem) {
    for (int i = 0; i < 4; i++) {
        if (crop[i] % DECIMAL_ONE != 0) {
            return problem_set(problem, "crop", "must be whole numbers of samples");
        }
    }
    return (crop[2] >= UNITS(2) && crop[3] >= UNITS(2) &&
            crop[0] + crop[2] <= columns * DECIMAL_ONE &&
            crop[1] + crop[3] <= rows * DECIMAL_ONE) ||
           problem_set(problem, "crop",
                       "must keep at least 2 by 2 samples, and lie within the file's %" PRIu32
                       " by %" PRIu32,
                       columns, rows);
}

bool grid_crop(terrain_desc *grid, const decimal crop[4], sim_problem *problem) {
    if (!grid_check_crop(crop, grid->columns, grid->rows, problem)) {
        return false;
    }
    size_t box[4];
    for (int i = 0; i < 4; i++) {
        box[i] = (size_t)(crop[i] / DECIMAL_ONE);
    }
    ASSERT(box[2] >= 2 && box[3] >= 2);
    for (size_t row = 0; row < box[3]; row++) {
        memmove(grid->heights + row * box[2], sample_at(grid, box[0], box[1] + row),
                box[2] * sizeof *grid->heights);
    }
    grid->columns = (uint32_t)box[2];
    grid->rows = (uint32_t)box[3];
    int32_t *shrunk = realloc(grid->heights, box[2] * box[3] * sizeof *shrunk);
    grid->heights = shrunk ? shrunk : grid->heights;
    return true;
}

bool grid_fill_gaps(terrain_desc *grid, sim_problem *problem) {
    const size_t count = (size_t)grid->columns * grid->rows;
    uint16_t *distances = calloc(count, sizeof *distances);
    if (!distances) {
        return problem_set(problem, "", "does not fit in memory");
    }
    for (size_t i = 0; i < count; i++) {
        distances[i] = grid->heights[i] == GRID_GAP ? DISTANCE_FAR : 0;
    }
    distance_spread(distances, grid->heights, grid->columns, grid->rows);
    free(distances);
    return grid->heights[0] != GRID_GAP || problem_set(problem, "", "has no data in any cell");
}

static double interpolate(const terrain_desc *grid, double u, double v) {
    ASSERT(grid->columns >= 2 && grid->rows >= 2 && u >= 0 && v >= 0);
    const size_t column = (size_t)fmin(u, grid->columns - 2);
    const size_t row = (size_t)fmin(v, grid->rows - 2);
    const double east = u - (double)column;
    const double south = v - (double)row;
    const int32_t *upper = sample_at(grid, column, row);
    const int32_t *lower = upper + grid->columns;
    return (upper[0] * (1 - east) + upper[1] * east) * (1 - south) +
           (lower[0] * (1 - east) + lower[1] * east) * south;
}

bool grid_make_square(terrain_desc *grid, double cell_x, double cell_z, sim_problem *problem) {
    const double width = (grid->columns - 1) * cell_x;
    const double depth = (grid->rows - 1) * cell_z;
    const double cell = fmax(fmin(cell_x, cell_z), fmax(width, depth) / (TERRAIN_MAX_SIDE - 1));
    terrain_desc square = {.cell = llround(cell * (double)DECIMAL_ONE)};
    const uint64_t columns = (uint64_t)fmax(1, round(width / cell)) + 1;
    const uint64_t rows = (uint64_t)fmax(1, round(depth / cell)) + 1;
    if (columns == grid->columns && rows == grid->rows) {
        grid->cell = square.cell;
        return true;
    }
    if (!grid_allocate(&square, columns, rows, problem)) {
        return false;
    }
    for (uint32_t row = 0; row < square.rows; row++) {
        const double v = (double)row * (grid->rows - 1) / (square.rows - 1);
        for (uint32_t column = 0; column < square.columns; column++) {
            const double u = (double)column * (grid->columns - 1) / (square.columns - 1);
            *sample_at(&square, column, row) = (int32_t)lround(interpolate(grid, u, v));
        }
    }
    free(grid->heights);
    grid->columns = square.columns;
    grid->rows = square.rows;
    grid->cell = square.cell;
    grid->heights = square.heights;
    return true;
}
