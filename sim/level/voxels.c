#include "sim/level/voxels.h"

#include <stdlib.h>
#include <string.h>

/* Faces that come this near lie in one plane. */
#define SEAM THOUSANDTHS(2, 16)

enum {
    VOXEL_EMPTY,
    VOXEL_SOLID,
    VOXEL_SEA,     /* Water reaches it without rising above it. */
    VOXEL_SWAMPED, /* Water reaches it only from higher up. */
};

typedef struct grid_axis {
    int64_t planes[VOXELS_MAX_PLANES]; /* Ascending. */
    uint32_t count;
} grid_axis;

/* Voxels are stored by layer from the bottom, then by z, then by x. */
typedef struct voxel_grid {
    grid_axis x, y, z;
    uint32_t columns, rows, layers;
    uint8_t *voxels;
    uint32_t *stack; /* Voxels that the water has reached, and not yet spread from. */
    uint32_t stacked;
} voxel_grid;

/* ---- Planes ---- */

/* The first plane that is not below a value. */
static uint32_t seek_plane(const grid_axis *axis, int64_t value) {
    uint32_t low = 0, high = axis->count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (axis->planes[middle] < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Of two faces at a seam the inner one counts, so that a symmetric hull stays so. */
static bool add_plane(grid_axis *axis, int64_t value, uint32_t max_planes) {
    const uint32_t at = seek_plane(axis, value - SEAM);
    int64_t *plane = &axis->planes[at];
    if (at < axis->count && *plane <= value + SEAM) {
        *plane = fixed_abs(value) < fixed_abs(*plane) ? value : *plane;
        return true;
    }
    if (axis->count == max_planes) {
        return false;
    }
    memmove(plane + 1, plane, (axis->count++ - at) * sizeof *plane);
    *plane = value;
    return true;
}

static int64_t component(vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static void find_planes(grid_axis *axis, int which, const bounds *boxes, uint32_t count,
                        uint32_t max_planes) {
    int64_t low = INT64_MAX, high = INT64_MIN;
    bool fit = true;
    for (const bounds *box = boxes; box < boxes + count; box++) {
        const int64_t middle = component(box->middle, which), half = component(box->half, which);
        low = fixed_min(low, middle - half);
        high = fixed_max(high, middle + half);
        fit = fit && add_plane(axis, middle - half, max_planes) &&
              add_plane(axis, middle + half, max_planes);
    }
    const int64_t steps = max_planes - 1;
    for (int64_t i = 0; !fit && i <= steps; i++) {
        axis->planes[i] = fixed_quotient(low * (steps - i) + high * i, steps);
    }
}

static uint32_t nearest_plane(const grid_axis *axis, int64_t value) {
    const uint32_t above = (uint32_t)fixed_clamp(seek_plane(axis, value), 1, axis->count - 1);
    return axis->planes[above] - value < value - axis->planes[above - 1] ? above : above - 1;
}

typedef struct voxel_span {
    uint32_t first, end;
} voxel_span;

/* At least one voxel, so that a thin plank still keeps the water out. */
static voxel_span span_of(const grid_axis *axis, int64_t middle, int64_t half) {
    const voxel_span span = {nearest_plane(axis, middle - half),
                             nearest_plane(axis, middle + half)};
    const uint32_t above = (uint32_t)fixed_clamp(seek_plane(axis, middle), 1, axis->count - 1);
    return span.first < span.end ? span : (voxel_span){above - 1, above};
}

static uint32_t index_of(const voxel_grid *grid, uint32_t x, uint32_t y, uint32_t z) {
    return (y * grid->rows + z) * grid->columns + x;
}

static void paint(voxel_grid *grid, const bounds *box) {
    const voxel_span x = span_of(&grid->x, box->middle.x, box->half.x);
    const voxel_span y = span_of(&grid->y, box->middle.y, box->half.y);
    const voxel_span z = span_of(&grid->z, box->middle.z, box->half.z);
    for (uint32_t layer = y.first; layer < y.end; layer++) {
        for (uint32_t row = z.first; row < z.end; row++) {
            memset(&grid->voxels[index_of(grid, x.first, layer, row)], VOXEL_SOLID,
                   x.end - x.first);
        }
    }
}

/* ---- Letting the sea in, a layer at a time ---- */

static void reach(voxel_grid *grid, uint32_t index, uint32_t top_layer) {
    if (grid->voxels[index] == VOXEL_EMPTY) {
        grid->voxels[index] = index >= index_of(grid, 0, top_layer, 0) ? VOXEL_SEA : VOXEL_SWAMPED;
        grid->stack[grid->stacked++] = index;
    }
}

static void spread(voxel_grid *grid, uint32_t top_layer) {
    ASSERT(grid->columns > 0 && grid->rows > 0);
    const uint32_t layer_size = grid->columns * grid->rows;
    while (grid->stacked > 0) {
        const uint32_t at = grid->stack[--grid->stacked];
        const uint32_t x = at % grid->columns, z = at / grid->columns % grid->rows;
        const uint32_t y = at / grid->columns / grid->rows;
        reach(grid, x > 0 ? at - 1 : at, top_layer);
        reach(grid, x + 1 < grid->columns ? at + 1 : at, top_layer);
        reach(grid, z > 0 ? at - grid->columns : at, top_layer);
        reach(grid, z + 1 < grid->rows ? at + grid->columns : at, top_layer);
        reach(grid, y > 0 ? at - layer_size : at, top_layer);
        reach(grid, y < top_layer ? at + layer_size : at, top_layer);
    }
}

static void raise_sea(voxel_grid *grid, uint32_t layer) {
    for (uint32_t z = 0; z < grid->rows; z++) {
        for (uint32_t x = 0; x < grid->columns; x++) {
            const bool at_rim =
                layer == 0 || x == 0 || z == 0 || x + 1 == grid->columns || z + 1 == grid->rows;
            if (at_rim || grid->voxels[index_of(grid, x, layer - 1, z)] >= VOXEL_SEA) {
                reach(grid, index_of(grid, x, layer, z), layer);
            }
        }
    }
    spread(grid, layer);
}

/* ---- Pieces ---- */

/* Counts the unbroken runs up each column of voxels, and lists them unless `pieces` is null. */
static uint32_t list_runs(const voxel_grid *grid, form_box *pieces) {
    uint32_t count = 0;
    for (uint32_t column = 0; column < grid->columns * grid->rows; column++) {
        const uint32_t x = column % grid->columns, z = column / grid->columns;
        bool running = false;
        for (uint32_t y = 0; y < grid->layers; y++) {
            const bool dry = grid->voxels[index_of(grid, x, y, z)] != VOXEL_SEA;
            count += dry && !running;
            if (dry && pieces != NULL) {
                form_box *run = &pieces[count - 1];
                run->low = (vec3){grid->x.planes[x], running ? run->low.y : grid->y.planes[y],
                                  grid->z.planes[z]};
                run->high =
                    (vec3){grid->x.planes[x + 1], grid->y.planes[y + 1], grid->z.planes[z + 1]};
            }
            running = dry;
        }
    }
    return count;
}

bool voxels_build_form(hull_form *form, const bounds *boxes, uint32_t count, uint32_t max_planes) {
    ASSERT(count > 0 && max_planes <= VOXELS_MAX_PLANES);
    voxel_grid grid = {0};
    find_planes(&grid.x, 0, boxes, count, max_planes);
    find_planes(&grid.y, 1, boxes, count, max_planes);
    find_planes(&grid.z, 2, boxes, count, max_planes);
    grid.columns = grid.x.count - 1;
    grid.layers = grid.y.count - 1;
    grid.rows = grid.z.count - 1;
    *form = (hull_form){.whole = {{grid.x.planes[0], grid.y.planes[0], grid.z.planes[0]},
                                  {grid.x.planes[grid.columns], grid.y.planes[grid.layers],
                                   grid.z.planes[grid.rows]}}};
    const size_t size = (size_t)grid.columns * grid.layers * grid.rows;
    grid.voxels = calloc(size + 1, sizeof *grid.voxels);
    grid.stack = malloc((size + 1) * sizeof *grid.stack);
    if (grid.voxels != NULL && grid.stack != NULL) {
        for (uint32_t i = 0; i < count; i++) {
            paint(&grid, &boxes[i]);
        }
        for (uint32_t layer = 0; layer < grid.layers; layer++) {
            raise_sea(&grid, layer);
        }
        form->pieces = calloc(list_runs(&grid, NULL) + 1, sizeof *form->pieces);
        form->count = form->pieces != NULL ? list_runs(&grid, form->pieces) : 0;
    }
    free(grid.voxels);
    free(grid.stack);
    return form->pieces != NULL;
}
