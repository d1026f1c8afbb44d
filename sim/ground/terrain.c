#include "sim/ground/terrain.h"

#include <stdlib.h>

enum {
    SMALLEST_TILE_BITS = 1, /* The finest ceiling tiles are two cells wide. */
    CELL_BITS = 24,         /* Fraction bits of a position counted in cells. */
};

static int32_t sample(const terrain_desc *grid, int64_t column, int64_t row) {
    ASSERT(column >= 0 && row >= 0);
    return grid->heights[fixed_min(row, grid->rows - 1) * grid->columns +
                         fixed_min(column, grid->columns - 1)];
}

/* A distance from the grid's centre, as cells from its first sample. The result may lie off the
 * grid. */
static int64_t to_cells(const terrain *land, int64_t from_center, uint32_t samples) {
    return fixed_mul(from_center, land->cells_per_metre, 16 + 26 - CELL_BITS) +
           (samples - 1) * ONE(CELL_BITS - 1);
}

static int64_t on_grid(int64_t cells, uint32_t samples) {
    return fixed_clamp(cells, 0, (samples - 1) * ONE(CELL_BITS));
}

/* The triangle under a point, as its height there and its rise over one cell each way. */
typedef struct facet {
    int64_t height, rise_east, rise_south;
} facet;

static facet facet_at(const terrain *land, int64_t x, int64_t z) {
    const terrain_desc *grid = &land->grid;
    const int64_t free_u = to_cells(land, x - land->center_x, grid->columns);
    const int64_t free_v = to_cells(land, z - land->center_z, grid->rows);
    const int64_t u = on_grid(free_u, grid->columns), v = on_grid(free_v, grid->rows);
    const int64_t column = u >> CELL_BITS, east = u % ONE(CELL_BITS);
    const int64_t row = v >> CELL_BITS, south = v % ONE(CELL_BITS);

    const int64_t first = sample(grid, column, row), last = sample(grid, column + 1, row + 1);
    const bool north_east = east > south;
    const int64_t corner =
        north_east ? sample(grid, column + 1, row) : sample(grid, column, row + 1);
    const int64_t rise_east = north_east ? corner - first : last - corner;
    const int64_t rise_south = north_east ? last - corner : corner - first;
    return (facet){first + fixed_round(rise_east * east + rise_south * south, CELL_BITS),
                   u == free_u ? rise_east : 0, v == free_v ? rise_south : 0};
}

int32_t terrain_height(const terrain *land, int64_t x, int64_t z) {
    return land->lowest == land->highest ? land->lowest : (int32_t)facet_at(land, x, z).height;
}

vec3 terrain_normal(const terrain *land, int64_t x, int64_t z) {
    const facet under = facet_at(land, x, z);
    return vec3_unit((vec3){-under.rise_east, land->cell, -under.rise_south});
}

int32_t terrain_ceiling(const terrain *land, int64_t x, int64_t z, int64_t reach) {
    ASSERT(reach >= 0);
    if (land->lowest == land->highest) {
        return land->highest;
    }
    const uint32_t columns = land->grid.columns, rows = land->grid.rows;
    const int64_t u = to_cells(land, x - land->center_x, columns);
    const int64_t v = to_cells(land, z - land->center_z, rows);
    const int64_t span = to_cells(land, reach, 1) + 1;
    const int64_t west = on_grid(u - span, columns), east = on_grid(u + span, columns);
    const int64_t north = on_grid(v - span, rows), south = on_grid(v + span, rows);

    /* In a layer whose tiles are wider than the square, the square overlaps at most two tiles each
     * way. */
    const int bits = fixed_bit_length(fixed_max(east - west, south - north));
    const int index = (int)fixed_max(0, bits - CELL_BITS - SMALLEST_TILE_BITS);
    const int shift = CELL_BITS + SMALLEST_TILE_BITS + index;
    ASSERT(index < TERRAIN_MAX_LAYERS);
    const ceiling_layer *layer = &land->layers[index];
    ASSERT((east >> shift) - (west >> shift) <= 1 && (south >> shift) - (north >> shift) <= 1);
    ASSERT(east >> shift < layer->columns && south >> shift < layer->rows);
    const int32_t *upper = layer->heights + (north >> shift) * layer->columns;
    const int32_t *lower = layer->heights + (south >> shift) * layer->columns;
    return (int32_t)fixed_max(fixed_max(upper[west >> shift], upper[east >> shift]),
                              fixed_max(lower[west >> shift], lower[east >> shift]));
}

/* Halves a grid each way. A tile takes the highest of `side` by `side` entries. */
static bool build_layer(ceiling_layer *layer, const terrain_desc *finer, int side) {
    layer->columns = (finer->columns + 1) / 2;
    layer->rows = (finer->rows + 1) / 2;
    layer->heights = calloc((size_t)layer->columns * layer->rows, sizeof *layer->heights);
    for (int64_t row = 0; layer->heights != NULL && row < layer->rows; row++) {
        for (int64_t column = 0; column < layer->columns; column++) {
            int64_t highest = INT32_MIN;
            for (int i = 0; i < side * side; i++) {
                highest =
                    fixed_max(highest, sample(finer, 2 * column + i % side, 2 * row + i / side));
            }
            layer->heights[row * layer->columns + column] = (int32_t)highest;
        }
    }
    return layer->heights != NULL;
}

static bool build_ceilings(terrain *land) {
    terrain_desc finer = land->grid;
    for (int i = 0; i < TERRAIN_MAX_LAYERS; i++) {
        /* A tile of two cells has three samples along its side. */
        ceiling_layer *layer = &land->layers[i];
        if (!build_layer(layer, &finer, i == 0 ? 3 : 2)) {
            return false;
        }
        finer = (terrain_desc){
            .columns = layer->columns, .rows = layer->rows, .heights = layer->heights};
    }
    return true;
}

static bool check_shape(const terrain_desc *grid, sim_problem *problem) {
    if (grid->columns < 1 || grid->columns > TERRAIN_MAX_SIDE || grid->rows < 1 ||
        grid->rows > TERRAIN_MAX_SIDE) {
        return problem_set(problem, "terrain", "must have from 1 to %d samples each way",
                           TERRAIN_MAX_SIDE);
    }
    if (grid->cell < MILLI(50) || grid->cell > UNITS(60000)) {
        return problem_set(problem, "terrain.cell", "must be from 0.05 to 60000 m, not %s",
                           decimal_spell(grid->cell).text);
    }
    for (int i = 0; i < 2; i++) {
        if (grid->center[i] < -PLACE_LIMIT || grid->center[i] > PLACE_LIMIT) {
            return problem_set(problem, "terrain.offset", "must be within 30000 m of the origin");
        }
    }
    return true;
}

static bool check_height(int64_t height, sim_problem *problem) {
    return fixed_abs(height) <= HEIGHT_LIMIT_M * ONE(16) ||
           problem_set(problem, "terrain", "heights must be within %d m of zero, not %s",
                       HEIGHT_LIMIT_M, decimal_spell(decimal_from_fixed(height, 16)).text);
}

bool terrain_init(terrain *land, terrain_desc *grid, sim_problem *problem) {
    *land = (terrain){.grid = *grid, .lowest = INT32_MAX, .highest = INT32_MIN};
    *grid = (terrain_desc){0};
    if (!check_shape(&land->grid, problem)) {
        return false;
    }
    land->cell = decimal_to_fixed(land->grid.cell, 16);
    land->cells_per_metre = fixed_div(DECIMAL_ONE, land->grid.cell, 26);
    land->center_x = decimal_to_fixed(land->grid.center[0], 16);
    land->center_z = decimal_to_fixed(land->grid.center[1], 16);
    for (size_t i = 0; i < (size_t)land->grid.columns * land->grid.rows; i++) {
        land->lowest = (int32_t)fixed_min(land->lowest, land->grid.heights[i]);
        land->highest = (int32_t)fixed_max(land->highest, land->grid.heights[i]);
    }
    return check_height(land->lowest, problem) && check_height(land->highest, problem) &&
           (build_ceilings(land) || problem_set(problem, "terrain", "does not fit in memory"));
}

void terrain_free(terrain *land) {
    free(land->grid.heights);
    for (int i = 0; i < TERRAIN_MAX_LAYERS; i++) {
        free(land->layers[i].heights);
    }
}

/* A height is stored as its difference from the plane through three earlier neighbours. */
static int64_t predict(const terrain_desc *grid, int64_t column, int64_t row) {
    const int64_t west = column > 0 ? sample(grid, column - 1, row) : 0;
    const int64_t north = row > 0 ? sample(grid, column, row - 1) : 0;
    return west + north - (column > 0 && row > 0 ? sample(grid, column - 1, row - 1) : 0);
}

void terrain_encode(const terrain_desc *grid, byte_writer *writer) {
    bytes_put_varint(writer, grid->columns);
    bytes_put_varint(writer, grid->rows);
    bytes_put_signed(writer, grid->cell);
    bytes_put_signed(writer, grid->center[0]);
    bytes_put_signed(writer, grid->center[1]);
    for (int64_t row = 0; row < grid->rows; row++) {
        for (int64_t column = 0; column < grid->columns; column++) {
            bytes_put_signed(writer, sample(grid, column, row) - predict(grid, column, row));
        }
    }
}

static bool decode_heights(terrain_desc *grid, byte_reader *reader, sim_problem *problem) {
    for (int64_t row = 0; row < grid->rows; row++) {
        for (int64_t column = 0; column < grid->columns; column++) {
            const int64_t height =
                fixed_limit(bytes_get_signed(reader), ONE(40)) + predict(grid, column, row);
            if (!check_height(height, problem)) {
                return false;
            }
            grid->heights[row * grid->columns + column] = (int32_t)height;
        }
    }
    return !reader->failed || problem_set(problem, "terrain", "is cut short");
}

bool terrain_decode(terrain_desc *grid, byte_reader *reader, sim_problem *problem) {
    const uint64_t columns = bytes_get_varint(reader);
    const uint64_t rows = bytes_get_varint(reader);
    *grid = (terrain_desc){.columns = columns <= TERRAIN_MAX_SIDE ? (uint32_t)columns : 0,
                           .rows = rows <= TERRAIN_MAX_SIDE ? (uint32_t)rows : 0};
    grid->cell = bytes_get_signed(reader);
    grid->center[0] = bytes_get_signed(reader);
    grid->center[1] = bytes_get_signed(reader);
    if (!check_shape(grid, problem)) {
        return false;
    }
    const size_t count = (size_t)grid->columns * grid->rows;
    if (count > bytes_left(reader)) {
        return problem_set(problem, "terrain", "is cut short");
    }
    grid->heights = calloc(count, sizeof *grid->heights);
    if (grid->heights == NULL) {
        return problem_set(problem, "terrain", "does not fit in memory");
    }
    if (!decode_heights(grid, reader, problem)) {
        free(grid->heights);
        grid->heights = NULL;
        return false;
    }
    return true;
}
