/* The blocks of a hull that is built during play, as a box of cells.
 *
 * Cells count to starboard, up and astern, from the port, bottom and bow corner of the class's
 * `layers`. So they count against the hull's own x and z, and may be negative. */
#ifndef SIM_LEVEL_BLOCK_GRID_H
#define SIM_LEVEL_BLOCK_GRID_H

#include "sim/level/class_desc.h"
#include "sim/number/vector.h"

enum {
    GRID_MAX_BLOCKS = CLASS_MAX_BOXES,
    GRID_MAX_CELLS = 1 << 18, /* In the box round a hull's blocks. */
    GRID_FARTHEST_CELL = 4096,
    BLOCK_MAX_WEIGHT = 9,
};

/* A zeroed grid is empty. */
typedef struct block_grid {
    vec3 low, size;
    uint8_t *weights; /* By layer, then by row, then by column. 0 is no block. */
} block_grid;

/* The cells from `low` up to `high`, which is not one of them. */
typedef struct cell_range {
    vec3 low, high;
} cell_range;

static inline size_t grid_cell_count(const block_grid *grid) {
    return (size_t)(grid->size.x * grid->size.y * grid->size.z);
}

static inline bool grid_holds(const block_grid *grid, vec3 cell) {
    const vec3 at = vec3_sub(cell, grid->low);
    return at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < grid->size.x && at.y < grid->size.y &&
           at.z < grid->size.z;
}

static inline size_t grid_index(const block_grid *grid, vec3 cell) {
    ASSERT(grid_holds(grid, cell));
    const vec3 at = vec3_sub(cell, grid->low);
    return (size_t)((at.y * grid->size.z + at.z) * grid->size.x + at.x);
}

static inline uint8_t grid_weight(const block_grid *grid, vec3 cell) {
    return grid_holds(grid, cell) ? grid->weights[grid_index(grid, cell)] : 0;
}

static inline cell_range grid_range(const block_grid *grid) {
    return (cell_range){grid->low, vec3_add(grid->low, grid->size)};
}

/* Visits a range that is not empty, in the order in which a grid is stored:
 * vec3 cell = range.low; do { ... } while (cell_range_next(&range, &cell)); */
static inline bool cell_range_next(const cell_range *range, vec3 *cell) {
    if (++cell->x < range->high.x) {
        return true;
    }
    cell->x = range->low.x;
    if (++cell->z < range->high.z) {
        return true;
    }
    cell->z = range->low.z;
    return ++cell->y < range->high.y;
}

/* Each of these four makes a grid, which needs no freeing after a failure. */

/* A range with no blocks in it yet. It refuses one that is past the limits on cells. */
bool grid_make(block_grid *grid, cell_range range, sim_problem *problem);

/* Another range of the same cells. It may leave blocks out. */
bool grid_copy_range(block_grid *to, const block_grid *from, cell_range range,
                     sim_problem *problem);

/* The blocks of `layers` whose first cell is `first`. */
bool grid_from_layers(block_grid *grid, const blocks_desc *layers, vec3 first,
                      sim_problem *problem);

/* Reads what grid_encode wrote, and trusts none of it. */
bool grid_decode(block_grid *grid, byte_reader *reader, sim_problem *problem);

void grid_encode(const block_grid *grid, byte_writer *writer);
void grid_free(block_grid *grid);

uint32_t grid_block_count(const block_grid *grid);

/* The least range that holds every block. There must be one. */
cell_range grid_extent(const block_grid *grid);

/* Refuses a grid with no block, or with too many. */
bool grid_check_count(const block_grid *grid, sim_problem *problem);

/* Whether any cell of a range has a block. */
bool grid_any(const block_grid *grid, cell_range range);

/* The cell that holds a point, and the block that is nearest to it, of which there must be one. The
 * point is in millionths of a metre from the corner of cell 0, along the cells' own axes. */
vec3 grid_cell_at(vec3 point, decimal block_size);
vec3 grid_nearest_block(const block_grid *grid, vec3 point, decimal block_size);

#endif
