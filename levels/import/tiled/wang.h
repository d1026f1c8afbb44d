/* Tiles of the terrain brush: a wang set gives each a terrain at its corners, its edges or both. */
#ifndef LEVELS_IMPORT_TILED_WANG_H
#define LEVELS_IMPORT_TILED_WANG_H

#include "levels/import/tiled/roles.h"

/* A cell at each of eight points, clockwise from the top, and which of those count. 0 is none. */
typedef uint32_t wang_tile;

typedef struct wang_mark {
    uint32_t gid;
    wang_tile tile;
} wang_mark;

typedef struct wang_table {
    wang_mark *marks; /* The caller's to free. */
    size_t count, capacity;
} wang_table;

/* Adds the sets in which some terrain is water or land. False if there is no memory. */
bool wang_read_tileset(wang_table *table, const cJSON *tileset, uint32_t first_gid,
                       role_choices *choices);

/* Call it once, before wang_find. */
void wang_sort(wang_table *table);

/* The tile is flipped and turned as the top bits of `gid` say. */
wang_tile wang_find(const wang_table *table, uint32_t gid);

wang_tile wang_plain(uint8_t cell);
bool wang_is_plain(wang_tile tile);
bool wang_has(wang_tile tile, uint8_t cell);
uint8_t wang_most_of(wang_tile tile);

/* Where `upper` is empty, `lower` shows. */
wang_tile wang_lay_over(wang_tile upper, wang_tile lower);

/* At a place within the tile, from 0 to 1 each way. */
uint8_t wang_cell_at(wang_tile tile, double across, double down);

#endif
