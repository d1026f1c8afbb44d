/* Where a map's tiles and pixels lie when it is seen from straight above.
 *
 * A place on that plan is measured in tile widths, east and south. An isometric map's first axis
 * runs east and its second south; a staggered map is stretched until its diamonds are square. An
 * oblique map loses its skew. */
#ifndef LEVELS_IMPORT_TILED_LAYOUT_H
#define LEVELS_IMPORT_TILED_LAYOUT_H

#include "levels/import/tiled/document.h"

typedef enum tiled_orientation {
    ORTHOGONAL,
    ISOMETRIC,
    OBLIQUE,
    STAGGERED,
    HEXAGONAL,
} tiled_orientation;

typedef struct point {
    double x, y;
} point;

typedef struct tiled_layout {
    tiled_orientation orientation;
    point tile_pixels;
    point tile, step; /* On the plan: a tile's extent, and from one to the next. */
    point shear; /* Of an oblique map: pixels across for each one down, and down for each across. */
    bool shifts_columns, shifts_even;
} tiled_layout;

bool layout_read(tiled_layout *layout, const cJSON *map, sim_problem *problem);

static inline bool layout_is_staggered(const tiled_layout *layout) {
    return layout->orientation >= STAGGERED;
}

/* A distance on the screen, such as a layer's offset. */
point layout_from_screen(const tiled_layout *layout, point pixels);

/* A place or a distance as objects give them, which on an isometric map is along its axes. */
point layout_from_object(const tiled_layout *layout, point pixels);

/* The same for a distance that is then turned clockwise on the screen. */
point layout_from_turned(const tiled_layout *layout, point pixels, double degrees);

/* The extent of so many columns and rows. */
point layout_extent(const tiled_layout *layout, double columns, double rows);

/* The column and row of the tile at a place. */
point layout_tile_at(const tiled_layout *layout, point place);

#endif
