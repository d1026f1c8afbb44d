/* The kinds of terrain that a level cannot refer to, and that an import turns into a heightmap. */
#ifndef LEVELS_IMPORT_TERRAIN_KIND_H
#define LEVELS_IMPORT_TERRAIN_KIND_H

#include "levels/import/draft/draft.h"

typedef enum terrain_kind {
    TERRAIN_NONE, /* A heightmap or a grid that a level reads by itself, a Tiled map, or unknown. */
    TERRAIN_RASTER,
    TERRAIN_EXR,
    TERRAIN_WIDE_RAW,
    TERRAIN_ENCODED_PNG,
    TERRAIN_COAST,
} terrain_kind;

terrain_kind terrain_kind_of(const import_options *options, const heightmap_file *file);

/* Writes the draft's heightmap, and fills in its terrain. It may free the file's bytes early. */
bool import_terrain(level_draft *draft, terrain_kind kind, heightmap_file *file);

#endif
