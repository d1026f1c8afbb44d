/* Makes a level from a heightmap, a survey, a coast or a Tiled map. docs/importing.md has the
 * rules. */
#ifndef LEVELS_IMPORT_IMPORT_H
#define LEVELS_IMPORT_IMPORT_H

#include "levels/import/draft/options.h"
#include "sim/level/level.h"

/* Writes the level and gives it, compiled. If it gives null, there is an error and no file has
 * changed. */
sim_level *level_import(const import_options *options, import_notes *notes);

#endif
