/* Imports a file of heights. The level refers to the file, so a new export of it takes effect. */
#ifndef LEVELS_IMPORT_GRID_H
#define LEVELS_IMPORT_GRID_H

#include "levels/import/draft/draft.h"

/* Fills in all of the draft's terrain but the file's path. */
bool import_grid(level_draft *draft, const heightmap_file *file);

#endif
