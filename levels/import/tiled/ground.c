/* From land and water to heights. The shore lies on the edges of the tiles, and the ground slopes
 * away from it on both sides. */
#include "levels/grid/distance.h"
#include "levels/import/tiled/map.h"
#include "sim/number/assert.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SHELF_TILES 2.0 /* From the shore to the full depth, and to the full height. */
#define BEACH_TILES 1.0

enum {
    FINE_UP_TO_TILES = 512,
    WHITE = UINT16_MAX,
};

bool tiled_measure_ground(tiled_map *map) {
    const point step = map->layout.step;
    const point extent = layout_extent(&map->layout, map->columns, map->rows);
    const double longest = fmax(extent.x, extent.y);
    map->corner = (point){map->first_tile.x * step.x, map->first_tile.y * step.y};
    map->patches_per_tile = longest <= FINE_UP_TO_TILES ? 4 : 2;
    if (longest > TILED_MAX_SIDE) {
        return draft_fail(map->draft,
                          "spans %.0f tile widths, but may span %d; take a part with --crop",
                          ceil(longest), TILED_MAX_SIDE);
    }
    map->patch_columns = (uint32_t)fmax(1, round(extent.x * map->patches_per_tile));
    map->patch_rows = (uint32_t)fmax(1, round(extent.y * map->patches_per_tile));
    const double cell = map->metres / map->patches_per_tile;
    if (cell < 0.05) {
        return draft_fail(map->draft, "tiles must be at least %g m across, not %g",
                          0.05 * map->patches_per_tile, map->metres);
    }
    const double span[2] = {map->patch_columns * cell, map->patch_rows * cell};
    const double room = LEVEL_MAX_METRES / map->metres - 1;
    const double fitting[2] = {fmin(map->columns, floor(room / step.x)),
                               fmin(map->rows, floor(room / step.y))};
    if (!draft_check_span(map->draft, span, fitting, "")) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        map->draft->settings.size[i] = llround(span[i] * (double)DECIMAL_ONE);
    }
    draft_put_number(map->draft, map->draft->terrain, "cell", cell);
    draft_put_number(map->draft, map->draft->terrain, "min", map->bed);
    draft_put_number(map->draft, map->draft->terrain, "max", map->land);
    return true;
}

static size_t clamp_index(double index, uint32_t count) {
    ASSERT(count > 0);
    return index <= 0 ? 0 : index >= count ? count - 1 : (size_t)index;
}

bool tiled_lay_ground(tiled_map *map) {
    map->patches = calloc(map->patch_columns, map->patch_rows);
    if (!map->patches) {
        return draft_fail(map->draft, "does not fit in memory");
    }
    uint8_t *patch = map->patches;
    for (uint32_t row = 0; row < map->patch_rows; row++) {
        for (uint32_t column = 0; column < map->patch_columns; column++) {
            const point place = {map->corner.x + (column + 0.5) / map->patches_per_tile,
                                 map->corner.y + (row + 0.5) / map->patches_per_tile};
            const point tile = layout_tile_at(&map->layout, place);
            const size_t index = clamp_index(tile.y - map->first_tile.y, map->rows) * map->columns +
                                 clamp_index(tile.x - map->first_tile.x, map->columns);
            *patch++ = map->rims && map->rims[index] != 0
                           ? wang_cell_at(map->rims[index], place.x / map->layout.step.x - tile.x,
                                          place.y / map->layout.step.y - tile.y)
                           : map->tiles[index] & CELL_GROUND;
        }
    }
    return true;
}

static int compare_doubles(const void *left, const void *right) {
    const double *a = left;
    const double *b = right;
    return (*a > *b) - (*a < *b);
}

/* Fills between pairs of the places at which each row of patches crosses the outline. */
void tiled_paint_polygon(tiled_map *map, const point *corners, uint32_t count, uint8_t cell) {
    ASSERT(count <= SOLID_MAX_POINTS);
    const double size = map->metres / map->patches_per_tile;
    double north = INFINITY;
    double south = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        north = fmin(north, corners[i].y / size + map->patch_rows / 2.0);
        south = fmax(south, corners[i].y / size + map->patch_rows / 2.0);
    }
    for (size_t row = clamp_index(north, map->patch_rows);
         row <= clamp_index(south, map->patch_rows); row++) {
        const double z = ((double)row + 0.5 - map->patch_rows / 2.0) * size;
        double crossings[SOLID_MAX_POINTS];
        size_t found = 0;
        for (uint32_t i = 0; i < count; i++) {
            const point a = corners[i], b = corners[(i + 1) % count];
            if ((a.y > z) != (b.y > z)) {
                const double x = a.x + (b.x - a.x) * (z - a.y) / (b.y - a.y);
                crossings[found++] = round(x / size + map->patch_columns / 2.0);
            }
        }
        ASSERT(found % 2 == 0); /* The outline is closed. */
        qsort(crossings, found, sizeof *crossings, compare_doubles);
        for (size_t i = 0; i + 1 < found; i += 2) {
            const size_t from = clamp_index(crossings[i], map->patch_columns + 1);
            const size_t to = clamp_index(crossings[i + 1], map->patch_columns + 1);
            memset(map->patches + row * map->patch_columns + from, cell, to - from);
        }
    }
}

/* Empty tiles are land in a map that paints its water, and water in a map that paints only land. */
static void fill_empty(tiled_map *map) {
    const size_t *counts = map->tile_counts;
    const bool painted_water =
        map->paints_water || (map->has_water_object && counts[CELL_LAND] == 0);
    const tiled_role role =
        role_or(roles_chosen(&map->choices, "empty"), painted_water ? ROLE_LAND : ROLE_WATER);
    const uint8_t cell = role == ROLE_WATER ? CELL_WATER : CELL_LAND;
    for (size_t i = 0; i < (size_t)map->patch_columns * map->patch_rows; i++) {
        map->patches[i] = map->patches[i] == CELL_EMPTY ? cell : map->patches[i];
    }
    draft_assume(map->draft, "%zu tiles are land and %zu water", counts[CELL_LAND],
                 counts[CELL_WATER]);
    if (map->shore_count > 0) {
        draft_assume(map->draft, "%zu more have a shore across them, as their terrains say (--as)",
                     map->shore_count);
    }
    if (counts[CELL_EMPTY] > 0) {
        draft_assume(map->draft, "the %zu empty tiles are %s (--as empty=%s)", counts[CELL_EMPTY],
                     cell == CELL_WATER ? "water" : "land", cell == CELL_WATER ? "land" : "water");
    }
}

/* The cells of the four patches that meet at a sample, or'ed together. */
static int cells_around(const tiled_map *map, size_t column, size_t row) {
    const size_t west = column - (column > 0), east = column - (column == map->patch_columns);
    const uint8_t *north = map->patches + (row - (row > 0)) * map->patch_columns;
    const uint8_t *south = map->patches + (row - (row == map->patch_rows)) * map->patch_columns;
    return north[west] | north[east] | south[west] | south[east];
}

static void shape_ground(const tiled_map *map, uint16_t *samples) {
    const uint32_t columns = map->patch_columns + 1;
    const uint32_t rows = map->patch_rows + 1;
    for (size_t row = 0, i = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            samples[i++] = cells_around(map, column, row) == CELL_GROUND ? 0 : DISTANCE_FAR;
        }
    }
    distance_spread(samples, NULL, columns, rows);
    const double shore = WHITE * (map->sea_level - map->bed) / (map->land - map->bed);
    for (size_t row = 0, i = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++, i++) {
            const bool wet = cells_around(map, column, row) == CELL_WATER;
            const double tiles = (double)samples[i] / DISTANCE_STEP / map->patches_per_tile;
            const double share = fmin(1, tiles / (wet ? SHELF_TILES : BEACH_TILES));
            samples[i] =
                (uint16_t)(shore + ((wet ? 0 : WHITE) - shore) * share * (2 - share) + 0.5);
        }
    }
}

bool tiled_write_ground(tiled_map *map) {
    const uint32_t columns = map->patch_columns + 1, rows = map->patch_rows + 1;
    uint16_t *samples = calloc((size_t)columns * rows, sizeof *samples);
    if (!samples) {
        return draft_fail(map->draft, "does not fit in memory");
    }
    fill_empty(map);
    shape_ground(map, samples);
    const bool written = draft_write_heights(map->draft, samples, columns, rows);
    free(samples);
    return written;
}
