/* Imports a map of the Tiled editor, in JSON or TMX, of any version since 1.0. */
#ifndef LEVELS_IMPORT_TILED_TILED_H
#define LEVELS_IMPORT_TILED_TILED_H

#include "levels/import/draft/draft.h"

/* Writes a heightmap to the draft's `heights_path`, and fills in the rest of its terrain. */
bool import_tiled(level_draft *draft, const source_path *path, const uint8_t *bytes, size_t size);

#endif
