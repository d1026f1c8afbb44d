/* The heightmap that an import writes beside its level. */
#ifndef LEVELS_IMPORT_TERRAIN_HEIGHTS_H
#define LEVELS_IMPORT_TERRAIN_HEIGHTS_H

#include "levels/import/draft/draft.h"

/* Metres from the shore to the full depth of a bed that the importer shapes. */
double heights_shelf_width(double cell);

/* The share of its full depth or height that such ground has, `share` of the way there. */
double heights_slope(double share);

/* Deepens the sea if the options ask, writes the file, and fills in the draft's terrain. */
bool heights_write(level_draft *draft, terrain_desc *grid);

#endif
