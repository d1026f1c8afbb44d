/* Chooses where players start in an imported level. */
#ifndef LEVELS_IMPORT_SPAWN_H
#define LEVELS_IMPORT_SPAWN_H

#include "levels/import/draft/draft.h"

/* Adds a spawn in the most open deep water of `level`, which is the draft as it stands, or one on
 * foot if no boat would float anywhere. A draft that has spawns gets no more. */
void import_spawn(level_draft *draft, const sim_level *level);

#endif
