/* What a tile, or a patch of the ground, is. */
#ifndef LEVELS_IMPORT_TILED_CELL_H
#define LEVELS_IMPORT_TILED_CELL_H

enum {
    CELL_EMPTY,
    CELL_WATER,
    CELL_LAND,
    CELL_GROUND = 3, /* A mask of the land and water bits. */
    CELL_SOLID = 4,
};

#endif
