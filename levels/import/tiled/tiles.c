/* Tile layers, flattened into one grid of land, water and solid tiles. */
#include "levels/import/tiled/gids.h"
#include "levels/import/tiled/map.h"
#include "sim/number/assert.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_SOLID_M 4000.0

enum {
    FARTHEST_TILE = 1 << 24
};

/* A layer of a finite map is its own only chunk. */
typedef struct chunk {
    const cJSON *json;
    bool alone;
    double left, top, columns, rows;
} chunk;

static chunk read_chunk(const tiled_map *map, const tiled_layer *layer, const cJSON *json) {
    /* A staggered map keeps its pattern only if it moves by two tiles. */
    const double stride = layout_is_staggered(&map->layout) ? 2 : 1;
    const bool alone = json == layer->json;
    const cJSON *sized = alone && !tiled_get(json, "width") ? map->root : json;
    return (chunk){json,
                   alone,
                   tiled_number(tiled_get(json, "x"), 0) +
                       stride * round(layer->offset.x / map->layout.step.x / stride),
                   tiled_number(tiled_get(json, "y"), 0) +
                       stride * round(layer->offset.y / map->layout.step.y / stride),
                   tiled_number(tiled_get(sized, "width"), NAN),
                   tiled_number(tiled_get(sized, "height"), NAN)};
}

static bool is_infinite(const tiled_map *map) {
    return tiled_flag(tiled_get(map->root, "infinite"), false);
}

/* Its `json` is null if the layer has no tiles that count. */
static chunk first_chunk(const tiled_map *map, const tiled_layer *layer) {
    const cJSON *chunks = tiled_get(layer->json, "chunks");
    if (strcmp(tiled_text(tiled_get(layer->json, "type")), "tilelayer") != 0 ||
        layer->role == ROLE_SKIP || (!chunks && is_infinite(map))) {
        return (chunk){0};
    }
    return read_chunk(map, layer, chunks ? chunks->child : layer->json);
}

static void next_chunk(const tiled_map *map, const tiled_layer *layer, chunk *c) {
    *c = c->alone ? (chunk){0} : read_chunk(map, layer, c->json->next);
}

static bool is_whole(double value, double least, double most) {
    return value >= least && value <= most && value == floor(value);
}

static bool is_sound(const chunk *c) {
    return is_whole(c->left, -FARTHEST_TILE, FARTHEST_TILE) &&
           is_whole(c->top, -FARTHEST_TILE, FARTHEST_TILE) &&
           is_whole(c->columns, 1, TILED_MAX_SIDE) && is_whole(c->rows, 1, TILED_MAX_SIDE);
}

static bool crop_tiles(tiled_map *map, point *size) {
    const decimal *crop = map->draft->options->grid.crop;
    if (!given(crop[0])) {
        return true;
    }
    const point first = {draft_real(crop[0], 0), draft_real(crop[1], 0)};
    const point kept = {draft_real(crop[2], 0), draft_real(crop[3], 0)};
    if (!is_whole(first.x, 0, size->x) || !is_whole(kept.x, 1, size->x - first.x) ||
        !is_whole(first.y, 0, size->y) || !is_whole(kept.y, 1, size->y - first.y)) {
        return draft_fail(map->draft, "--crop: must be whole tiles within the map's %.0f by %.0f",
                          size->x, size->y);
    }
    map->first_tile = (point){map->first_tile.x + first.x, map->first_tile.y + first.y};
    *size = kept;
    return true;
}

bool tiled_measure_tiles(tiled_map *map) {
    point low = {INFINITY, INFINITY};
    point high = {-INFINITY, -INFINITY};
    double total = 0;
    for (const tiled_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        for (chunk c = first_chunk(map, layer); c.json; next_chunk(map, layer, &c)) {
            if (!is_sound(&c)) {
                return draft_fail(map->draft,
                                  "layer \"%.64s\" has %g by %g tiles at (%g, %g), but may have "
                                  "from 1 to %d each way",
                                  layer->name, c.columns, c.rows, c.left, c.top, TILED_MAX_SIDE);
            }
            low = (point){fmin(low.x, c.left), fmin(low.y, c.top)};
            high = (point){fmax(high.x, c.left + c.columns), fmax(high.y, c.top + c.rows)};
            total += c.columns * c.rows;
        }
    }
    if (total > TILED_MAX_TILES) {
        return draft_fail(map->draft, "has %.0f tiles over all its layers, but may have %d", total,
                          TILED_MAX_TILES);
    }
    point size = {tiled_number(tiled_get(map->root, "width"), NAN),
                  tiled_number(tiled_get(map->root, "height"), NAN)};
    if (is_infinite(map) && total > 0) {
        map->first_tile = low;
        size = (point){high.x - low.x, high.y - low.y};
    }
    if (!crop_tiles(map, &size)) {
        return false;
    }
    if (!is_whole(size.x, 1, TILED_MAX_SIDE) || !is_whole(size.y, 1, TILED_MAX_SIDE)) {
        return draft_fail(
            map->draft,
            "has %g by %g tiles, but may have from 1 to %d each way; take a part with --crop",
            size.x, size.y, TILED_MAX_SIDE);
    }
    map->columns = (uint32_t)size.x;
    map->rows = (uint32_t)size.y;
    return true;
}

/* ---- Painting ---- */

typedef struct painter {
    tiled_map *map;
    const tiled_layer *layer;
    bool has_land_layer;
    uint32_t last_gid;
    tiled_role last_role;
    wang_tile last_wang;
    size_t plain_count; /* Tiles of this layer that nothing gives a role. */
} painter;

static tiled_role as_ground(tiled_role role) {
    return role == ROLE_WATER || role == ROLE_LAND || role == ROLE_SOLID || role == ROLE_SKIP
               ? role
               : ROLE_NONE;
}

/* Where its terrains leave a tile clear, what lies under it shows. */
static void paint_terrains(painter *p, size_t index) {
    uint8_t *tile = &p->map->tiles[index];
    wang_tile *rim = &p->map->rims[index];
    *rim = wang_lay_over(p->last_wang, *rim != 0 ? *rim : wang_plain(*tile & CELL_GROUND));
    *tile = (uint8_t)((*tile & CELL_SOLID) | wang_most_of(*rim));
    *rim = wang_is_plain(*rim) || layout_is_staggered(&p->map->layout) ? 0 : *rim;
}

/* `gid` has its flips. */
static void paint(painter *p, size_t index, uint32_t gid) {
    uint8_t *tile = &p->map->tiles[index];
    if (gid != p->last_gid) {
        p->last_gid = gid;
        p->last_role = as_ground(tiled_role_of_tile(p->map, gid & GID_MASK));
        p->last_wang = wang_find(&p->map->wang, gid);
    }
    if (p->last_wang != 0 && p->last_role == ROLE_NONE && p->layer->role != ROLE_SOLID) {
        paint_terrains(p, index);
        return;
    }
    tiled_role role = role_or(p->last_role, as_ground(p->layer->role));
    p->plain_count += role == ROLE_NONE;
    if ((role == ROLE_NONE && !p->has_land_layer && (*tile & CELL_GROUND) == CELL_EMPTY) ||
        (role == ROLE_SOLID && layout_is_staggered(&p->map->layout))) {
        role = ROLE_LAND;
    }
    if (role == ROLE_SOLID) {
        *tile |= CELL_SOLID;
    } else if (role == ROLE_WATER || role == ROLE_LAND) {
        *tile = (uint8_t)((*tile & CELL_SOLID) | (role == ROLE_WATER ? CELL_WATER : CELL_LAND));
        if (p->map->rims) {
            p->map->rims[index] = 0;
        }
    }
}

static bool paint_chunk(painter *p, const chunk *c) {
    tiled_map *map = p->map;
    const int64_t columns = (int64_t)c->columns;
    const int64_t rows = (int64_t)c->rows;
    ASSERT(is_sound(c)); /* tiled_measure_tiles has checked every chunk. */
    uint32_t *gids = calloc((size_t)(columns * rows), sizeof *gids);
    sim_problem problem = {.message = "does not fit in memory"};
    const bool ok = gids && gids_read(p->layer->json, tiled_get(c->json, "data"), gids,
                                      (size_t)(columns * rows), &problem);
    const int64_t left = (int64_t)(c->left - map->first_tile.x);
    const int64_t top = (int64_t)(c->top - map->first_tile.y);
    for (int64_t row = top < 0 ? -top : 0; ok && row < rows && top + row < map->rows; row++) {
        for (int64_t column = left < 0 ? -left : 0;
             column < columns && left + column < map->columns; column++) {
            const uint32_t gid = gids[row * columns + column];
            if ((gid & GID_MASK) != 0) {
                paint(p, (size_t)((top + row) * map->columns + left + column), gid);
            }
        }
    }
    free(gids);
    return ok || draft_fail(map->draft, "layer \"%.64s\" %s", p->layer->name, problem.message);
}

static void tell_of_layer(const painter *p) {
    level_draft *draft = p->map->draft;
    const tiled_layer *layer = p->layer;
    if (as_ground(layer->role) != ROLE_NONE) {
        draft_assume(
            draft, "the tiles of layer \"%.64s\" are %s%s", layer->name, role_name(layer->role),
            p->map->rims && layer->role != ROLE_SOLID ? ", unless their terrains say otherwise"
                                                      : "");
    } else if (p->plain_count > 0 && p->has_land_layer) {
        draft_warn(draft, "skipped %zu tiles of layer \"%.64s\" as decoration (--as)",
                   p->plain_count, layer->name);
    } else if (p->plain_count > 0) {
        draft_assume(
            draft,
            "the %zu unmarked tiles of layer \"%.64s\" are land, unless they lie on water (--as)",
            p->plain_count, layer->name);
    }
    if (layer->offset.x != 0 || layer->offset.y != 0) {
        draft_assume(draft, "the offset of layer \"%.64s\" may be rounded to whole tiles",
                     layer->name);
    }
}

bool tiled_paint_tiles(tiled_map *map) {
    const size_t count = (size_t)map->columns * map->rows;
    const tiled_layer *end = map->layers + map->layer_count;
    map->tiles = calloc(count, 1);
    map->rims = map->wang.count > 0 ? calloc(count, sizeof *map->rims) : NULL;
    if (!map->tiles || (map->wang.count > 0 && !map->rims)) {
        return draft_fail(map->draft, "does not fit in memory");
    }
    painter p = {.map = map};
    for (p.layer = map->layers; p.layer < end; p.layer++) {
        p.has_land_layer |= p.layer->role == ROLE_LAND && first_chunk(map, p.layer).json;
    }
    for (p.layer = map->layers; p.layer < end; p.layer++) {
        p.plain_count = 0;
        for (chunk c = first_chunk(map, p.layer); c.json; next_chunk(map, p.layer, &c)) {
            if (!paint_chunk(&p, &c)) {
                return false;
            }
        }
        if (first_chunk(map, p.layer).json) {
            tell_of_layer(&p);
        }
    }
    for (size_t i = 0; i < count; i++) {
        ASSERT((map->tiles[i] & CELL_GROUND) != CELL_GROUND); /* No tile is both land and water. */
        const bool shore = map->rims && map->rims[i] != 0;
        map->shore_count += shore;
        map->tile_counts[map->tiles[i] & CELL_GROUND] += !shore;
        map->paints_water |= shore ? wang_has(map->rims[i], CELL_WATER)
                                   : (map->tiles[i] & CELL_GROUND) == CELL_WATER;
    }
    return true;
}

/* ---- Solid tiles ---- */

static uint32_t solid_run(const tiled_map *map, uint32_t column, uint32_t row, uint32_t most) {
    uint32_t length = 0;
    while (length < most && column + length < map->columns &&
           map->tiles[(size_t)row * map->columns + column + length] & CELL_SOLID) {
        length++;
    }
    return length;
}

/* Makes one solid of the rectangle of solid tiles whose north-west corner is this tile, and clears
 * their CELL_SOLID. */
static void add_block(tiled_map *map, uint32_t column, uint32_t row) {
    const point step = map->layout.step;
    const uint32_t most = (uint32_t)fmax(1, LONGEST_SOLID_M / map->metres / fmax(step.x, step.y));
    const uint32_t width = solid_run(map, column, row, most);
    uint32_t height = 0;
    for (; height < most && row + height < map->rows &&
           solid_run(map, column, row + height, width) == width;
         height++) {
        for (uint32_t i = 0; i < width; i++) {
            map->tiles[(size_t)(row + height) * map->columns + column + i] &= CELL_GROUND;
        }
    }
    const point middle =
        tiled_to_level(map, (point){(map->first_tile.x + column + width / 2.0) * step.x,
                                    (map->first_tile.y + row + height / 2.0) * step.y});
    const double top = map->solid_top;
    cJSON *item = cJSON_CreateObject();
    draft_put_numbers(map->draft, item, "center",
                      (const double[]){middle.x, (top + map->bed) / 2, middle.y}, 3);
    draft_put_numbers(map->draft, item, "size",
                      (const double[]){width * step.x * map->metres, top - map->bed,
                                       height * step.y * map->metres},
                      3);
    draft_add(map->draft, "solids", item, "a block of solid tiles");
}

void tiled_add_solid_tiles(tiled_map *map) {
    for (uint32_t row = 0; row < map->rows; row++) {
        for (uint32_t column = 0; column < map->columns; column++) {
            if (map->tiles[(size_t)row * map->columns + column] & CELL_SOLID) {
                add_block(map, column, row);
            }
        }
    }
}
