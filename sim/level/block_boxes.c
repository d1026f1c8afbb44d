#include "sim/level/block_boxes.h"

#include <stdlib.h>
#include <string.h>

static bool is_full(const block_grid *grid, cell_range range) {
    if (!grid_holds(grid, range.low) || !grid_holds(grid, vec3_sub(range.high, (vec3){1, 1, 1}))) {
        return false;
    }
    const size_t width = (size_t)(range.high.x - range.low.x);
    for (int64_t y = range.low.y; y < range.high.y; y++) {
        for (int64_t z = range.low.z; z < range.high.z; z++) {
            const uint8_t *row = grid->weights + grid_index(grid, (vec3){range.low.x, y, z});
            for (size_t x = 0; x < width; x++) {
                if (row[x] == 0) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool block_boxes_face_is_covered(const block_grid *grid, cell_range box, vec3 side) {
    const cell_range beyond = {
        {side.x > 0 ? box.high.x : box.low.x + side.x, side.y > 0 ? box.high.y : box.low.y + side.y,
         side.z > 0 ? box.high.z : box.low.z + side.z},
        {side.x < 0 ? box.low.x : box.high.x + side.x, side.y < 0 ? box.low.y : box.high.y + side.y,
         side.z < 0 ? box.low.z : box.high.z + side.z}};
    return is_full(grid, beyond);
}

/* Along the hull first, where its runs are longest and where a seam would catch on a pier. */
static cell_range take_box(block_grid *left, vec3 first) {
    static const vec3 sides[] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    cell_range box = {first, vec3_add(first, (vec3){1, 1, 1})};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        while (block_boxes_face_is_covered(left, box, sides[i])) {
            box.high = vec3_add(box.high, sides[i]);
        }
    }
    vec3 cell = box.low;
    do {
        left->weights[grid_index(left, cell)] = 0;
    } while (cell_range_next(&box, &cell));
    return box;
}

cell_range *block_boxes_merge(const block_grid *grid, uint32_t *count) {
    const cell_range range = grid_range(grid);
    block_grid left;
    *count = 0;
    if (!grid_copy_range(&left, grid, range, NULL)) {
        return NULL;
    }
    cell_range *boxes = malloc((grid_block_count(grid) + 1) * sizeof *boxes);
    const uint8_t *weight = left.weights;
    vec3 cell = range.low;
    do {
        if (*weight++ != 0 && boxes != NULL) {
            boxes[(*count)++] = take_box(&left, cell);
        }
    } while (cell_range_next(&range, &cell));
    grid_free(&left);
    return boxes;
}
