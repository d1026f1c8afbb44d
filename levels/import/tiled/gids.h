/* The tile ids of a layer or a chunk, from any of the ways in which Tiled stores them. */
#ifndef LEVELS_IMPORT_TILED_GIDS_H
#define LEVELS_IMPORT_TILED_GIDS_H

#include "levels/import/tiled/document.h"

/* The top four bits of an id say how the tile is flipped or turned. */
#define GID_MASK 0x0fffffffU

/* Reads exactly `count` ids, with their flip bits, from `data`; the encoding is the layer's.
 * Compressed data never expands beyond them. */
bool gids_read(const cJSON *layer, const cJSON *data, uint32_t *gids, size_t count,
               sim_problem *problem);

#endif
