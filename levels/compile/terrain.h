/* A level's `terrain`: a flat bed, a grid of numbers or an image. */
#ifndef LEVELS_COMPILE_TERRAIN_H
#define LEVELS_COMPILE_TERRAIN_H

#include "levels/json/node.h"
#include "sim/level/level_desc.h"

/* The grid's heights are the caller's to free, even on failure. */
bool compile_terrain(const json_node *node, terrain_desc *grid);

#endif
