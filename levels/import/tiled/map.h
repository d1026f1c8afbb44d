/* A Tiled map while it is being imported: what its stages share. */
#ifndef LEVELS_IMPORT_TILED_MAP_H
#define LEVELS_IMPORT_TILED_MAP_H

#include "levels/import/draft/draft.h"
#include "levels/import/tiled/cell.h"
#include "levels/import/tiled/layout.h"
#include "levels/import/tiled/roles.h"
#include "levels/import/tiled/wang.h"

enum {
    TILED_MAX_SIDE = 4096,     /* Tiles. */
    TILED_MAX_TILES = 1 << 27, /* Over all layers: it bounds the work of decompressing. */
    TILED_MAX_LAYERS = 1024,
    TILED_MAX_FILES = 256, /* Tilesets, and templates. */
    TILED_MAX_OBJECTS = 1 << 17,
    TILED_TEMPLATE_MAX_MIB = 1,
};

/* A layer that is not a group, with what it inherits from its groups. */
typedef struct tiled_layer {
    const cJSON *json;
    const char *name;
    point offset; /* On the plan. */
    tiled_role role;
    bool hidden;
} tiled_layer;

typedef struct tiled_tileset {
    uint32_t first_gid;
    const char *source;
    point tile_pixels, offset;
    point anchor; /* Of a tile object, in shares of its size; NAN if the orientation decides. */
} tiled_tileset;

typedef struct tile_mark {
    uint32_t gid;
    tiled_role role;
} tile_mark;

typedef struct tiled_template {
    const char *path;
    cJSON *root; /* Null if it could not be read. */
} tiled_template;

typedef struct tiled_map {
    level_draft *draft;
    const source_path *path;
    const cJSON *root;
    tiled_layout layout;
    role_choices choices;

    tiled_layer layers[TILED_MAX_LAYERS];
    tiled_tileset tilesets[TILED_MAX_FILES];
    tiled_template templates[TILED_MAX_FILES];
    tile_mark *marks; /* In order of id. */
    uint32_t layer_count, tileset_count, template_count;
    size_t mark_count;
    wang_table wang;

    /* The tiles that are imported. */
    point first_tile;
    uint32_t columns, rows;
    uint8_t *tiles;
    wang_tile *rims; /* Null unless a tileset has terrains. 0 for a tile that is all one. */
    size_t tile_counts[CELL_GROUND], shore_count;
    bool paints_water;

    /* The ground, in square patches that are finer than tiles. */
    point corner; /* On the plan. */
    uint32_t patches_per_tile, patch_columns, patch_rows;
    uint8_t *patches;
    bool has_water_object;

    uint32_t properties_read;

    double metres;                          /* In a tile's width. */
    double sea_level, bed, land, solid_top; /* Heights. */
} tiled_map;

/* From the plan to the level's x and z. */
static inline point tiled_to_level(const tiled_map *map, point place) {
    const double patch = 1.0 / map->patches_per_tile;
    return (point){(place.x - map->corner.x - map->patch_columns * patch / 2) * map->metres,
                   (place.y - map->corner.y - map->patch_rows * patch / 2) * map->metres};
}

/* ---- references.c: other files. One that cannot be read costs a warning. ---- */

bool tiled_read_tilesets(tiled_map *map);
tiled_role tiled_role_of_tile(tiled_map *map, uint32_t gid);
const tiled_tileset *tiled_tileset_of(const tiled_map *map, uint32_t gid); /* Or null. */

/* The whole template, or null. */
const cJSON *tiled_open_template(tiled_map *map, const char *path);

/* The id that a template's tile has in the map, or 0. */
uint32_t tiled_template_gid(const tiled_map *map, const cJSON *template);

/* ---- tiles.c ---- */

/* Chooses the tiles to import, and refuses too many before any is decoded. */
bool tiled_measure_tiles(tiled_map *map);
bool tiled_paint_tiles(tiled_map *map);
void tiled_add_solid_tiles(tiled_map *map);

/* ---- ground.c ---- */

bool tiled_measure_ground(tiled_map *map);
bool tiled_lay_ground(tiled_map *map);

/* Corners are the level's x and z. */
void tiled_paint_polygon(tiled_map *map, const point *corners, uint32_t count, uint8_t cell);

bool tiled_write_ground(tiled_map *map);

/* ---- properties.c ---- */

typedef struct property_source {
    const cJSON *own, *template; /* The second may be null. */
    const char *origin;          /* What messages call it. */
    const char *used;            /* The names that the import has used, between spaces. */
} property_source;

/* Copies the properties that the import did not use to the level or one of its items. With no
 * `item`, it warns that each is lost. */
void tiled_carry_properties(tiled_map *map, const property_source *source, cJSON *item);

/* ---- objects.c ---- */

bool tiled_add_objects(tiled_map *map);

#endif
