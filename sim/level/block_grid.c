#include "sim/level/block_grid.h"

#include "sim/level/blocks.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool check_range(cell_range range, sim_problem *problem) {
    const vec3 size = vec3_sub(range.high, range.low);
    if (fixed_max(vec3_largest(range.low), vec3_largest(vec3_sub(range.high, (vec3){1, 1, 1}))) >
        GRID_FARTHEST_CELL) {
        return problem_set(problem, "", "a block must be within %d cells of the corner",
                           GRID_FARTHEST_CELL);
    }
    if (vec3_largest(size) > BLOCKS_MAX_SIDE || size.x * size.y * size.z > GRID_MAX_CELLS) {
        return problem_set(problem, "",
                           "the hull would span %" PRId64 " by %" PRId64 " by %" PRId64
                           " cells, and may span at most %d each way and %d in all",
                           size.x, size.y, size.z, BLOCKS_MAX_SIDE, GRID_MAX_CELLS);
    }
    return true;
}

bool grid_make(block_grid *grid, cell_range range, sim_problem *problem) {
    ASSERT(range.low.x < range.high.x && range.low.y < range.high.y && range.low.z < range.high.z);
    *grid = (block_grid){range.low, vec3_sub(range.high, range.low), NULL};
    if (!check_range(range, problem)) {
        return false;
    }
    grid->weights = calloc(grid_cell_count(grid) + 1, 1);
    return grid->weights != NULL || problem_set(problem, "", "does not fit in memory");
}

void grid_free(block_grid *grid) {
    free(grid->weights);
    *grid = (block_grid){0};
}

bool grid_copy_range(block_grid *to, const block_grid *from, cell_range range,
                     sim_problem *problem) {
    if (!grid_make(to, range, problem)) {
        return false;
    }
    const vec3 low = vec3_max(range.low, from->low);
    const vec3 high = vec3_min(range.high, grid_range(from).high);
    for (int64_t y = low.y; low.x < high.x && y < high.y; y++) {
        for (int64_t z = low.z; z < high.z; z++) {
            const vec3 first = {low.x, y, z};
            memcpy(to->weights + grid_index(to, first), from->weights + grid_index(from, first),
                   (size_t)(high.x - low.x));
        }
    }
    return true;
}

bool grid_from_layers(block_grid *grid, const blocks_desc *layers, vec3 first,
                      sim_problem *problem) {
    *grid = (block_grid){0};
    if (!blocks_check_marks(layers, problem) ||
        !grid_make(grid, blocks_extent(layers, first), problem)) {
        return false;
    }
    for (block_walk walk = {.grid = layers}; blocks_next(&walk);) {
        const vec3 cell = {first.x - walk.cell.x, first.y + walk.cell.y, first.z - walk.cell.z};
        grid->weights[grid_index(grid, cell)] = (uint8_t)walk.weight;
    }
    return true;
}

/* ---- Bytes: the first cell, the size, and then runs of cells that weigh the same ---- */

enum {
    RUN_WEIGHTS = BLOCK_MAX_WEIGHT + 1
};

void grid_encode(const block_grid *grid, byte_writer *writer) {
    const int64_t head[] = {grid->low.x,  grid->low.y,  grid->low.z,
                            grid->size.x, grid->size.y, grid->size.z};
    for (size_t i = 0; i < sizeof head / sizeof *head; i++) {
        bytes_put_signed(writer, head[i]);
    }
    const size_t count = grid_cell_count(grid);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && grid->weights[end] == grid->weights[first]) {
            end++;
        }
        bytes_put_varint(writer, (end - first - 1) * RUN_WEIGHTS + grid->weights[first]);
    }
}

static vec3 read_cell(byte_reader *reader) {
    vec3 cell;
    cell.x = fixed_limit(bytes_get_signed(reader), INT32_MAX);
    cell.y = fixed_limit(bytes_get_signed(reader), INT32_MAX);
    cell.z = fixed_limit(bytes_get_signed(reader), INT32_MAX);
    return cell;
}

bool grid_decode(block_grid *grid, byte_reader *reader, sim_problem *problem) {
    *grid = (block_grid){0};
    const vec3 low = read_cell(reader);
    const vec3 size = read_cell(reader);
    if (size.x <= 0 || size.y <= 0 || size.z <= 0) {
        return problem_set(problem, "", "the blocks are damaged");
    }
    if (!grid_make(grid, (cell_range){low, vec3_add(low, size)}, problem)) {
        return false;
    }
    const size_t count = grid_cell_count(grid);
    for (size_t at = 0; at < count && !reader->failed;) {
        const uint64_t run = bytes_get_up_to(reader, (count - at) * RUN_WEIGHTS - 1);
        memset(grid->weights + at, (int)(run % RUN_WEIGHTS), (size_t)(run / RUN_WEIGHTS + 1));
        at += (size_t)(run / RUN_WEIGHTS + 1);
    }
    if (reader->failed ? problem_set(problem, "", "the blocks are damaged")
                       : grid_check_count(grid, problem)) {
        return true;
    }
    grid_free(grid);
    return false;
}

/* ---- Questions ---- */

uint32_t grid_block_count(const block_grid *grid) {
    uint32_t count = 0;
    for (size_t i = 0, end = grid_cell_count(grid); i < end; i++) {
        count += grid->weights[i] != 0;
    }
    return count;
}

bool grid_check_count(const block_grid *grid, sim_problem *problem) {
    const uint32_t count = grid_block_count(grid);
    return (count > 0 && count <= GRID_MAX_BLOCKS) ||
           problem_set(problem, "", "a hull must have from 1 to %d blocks, not %" PRIu32,
                       GRID_MAX_BLOCKS, count);
}

bool grid_any(const block_grid *grid, cell_range range) {
    range =
        (cell_range){vec3_max(range.low, grid->low), vec3_min(range.high, grid_range(grid).high)};
    if (range.low.x >= range.high.x || range.low.y >= range.high.y || range.low.z >= range.high.z) {
        return false;
    }
    vec3 cell = range.low;
    while (grid->weights[grid_index(grid, cell)] == 0) {
        if (!cell_range_next(&range, &cell)) {
            return false;
        }
    }
    return true;
}

static int64_t *axis_of(vec3 *point, int axis) {
    return axis == 0 ? &point->x : axis == 1 ? &point->y : &point->z;
}

/* Takes empty slices off each side, so a grid that is already tight costs little. */
cell_range grid_extent(const block_grid *grid) {
    ASSERT(grid_block_count(grid) > 0);
    cell_range extent = grid_range(grid);
    for (int axis = 0; axis < 3; axis++) {
        int64_t *low = axis_of(&extent.low, axis), *high = axis_of(&extent.high, axis);
        for (cell_range slice = extent;; ++*low) {
            *axis_of(&slice.low, axis) = *low;
            *axis_of(&slice.high, axis) = *low + 1;
            if (grid_any(grid, slice)) {
                break;
            }
        }
        for (cell_range slice = extent;; --*high) {
            *axis_of(&slice.low, axis) = *high - 1;
            *axis_of(&slice.high, axis) = *high;
            if (grid_any(grid, slice)) {
                break;
            }
        }
    }
    return extent;
}

static int64_t floor_of(decimal length, decimal step) {
    return length / step - (length % step < 0);
}

vec3 grid_cell_at(vec3 point, decimal block_size) {
    return (vec3){floor_of(point.x, block_size), floor_of(point.y, block_size),
                  floor_of(point.z, block_size)};
}

vec3 grid_nearest_block(const block_grid *grid, vec3 point, decimal block_size) {
    /* In Q8 cells, from the middle of cell 0. */
    const vec3 from =
        vec3_sub(vec3_over(vec3_times(point, ONE(8)), block_size), (vec3){ONE(7), ONE(7), ONE(7)});
    const cell_range range = grid_range(grid);
    const uint8_t *weight = grid->weights;
    vec3 cell = range.low, nearest = cell;
    int64_t least = INT64_MAX;
    do {
        const vec3 apart = vec3_sub(vec3_times(cell, ONE(8)), from);
        if (*weight++ != 0 && vec3_dot(apart, apart) < least) {
            least = vec3_dot(apart, apart);
            nearest = cell;
        }
    } while (cell_range_next(&range, &cell));
    return nearest;
}
