/* A level's `terrain`: a flat bed, a grid of numbers or a file. */
#ifndef LEVELS_COMPILE_TERRAIN_H
#define LEVELS_COMPILE_TERRAIN_H

#include "levels/grid/heightmap.h"
#include "levels/json/node.h"

/* The settings of the first two forms. Those of a file are a heightmap_desc. */
/* clang-format off */
#define FLAT_ROWS(X) OFFSET_ROW(X) X(NUMBER, height, "Of the whole bed", ANY_HEIGHT, UNITS(-20))
RECORD_DECLARE(flat_terrain, FLAT_ROWS);

#define INLINE_ROWS(X) OFFSET_ROW(X) X(NUMBER, cell, "Between samples", ANY_CELL, REQUIRED)
RECORD_DECLARE(inline_terrain, INLINE_ROWS);
/* clang-format on */

/* The grid's heights are the caller's to free, even on failure. */
bool compile_terrain(const json_node *node, terrain_desc *grid);

#endif
