/* The polygons of a GeoJSON file. */
#ifndef LEVELS_IMPORT_TERRAIN_GEOJSON_H
#define LEVELS_IMPORT_TERRAIN_GEOJSON_H

#include "levels/import/draft/draft.h"

/* Outer rings run anticlockwise and holes clockwise, whichever way the file has them. */
typedef struct land_corner {
    double x, y;
    bool starts_ring;
} land_corner;

typedef struct land_outline {
    land_corner *corners; /* The caller's to free, even on failure. */
    size_t count, capacity;
    size_t polygons, others; /* The others are points and lines. */
    char crs[NAME_CAPACITY]; /* The name of its coordinate system, if it gives one. */
} land_outline;

/* Fails if there is no polygon. */
bool geojson_read(level_draft *draft, const heightmap_file *file, land_outline *land);

#endif
