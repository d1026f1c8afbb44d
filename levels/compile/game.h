/* What a level's file says of its game. It is no part of the compiled level, so no client is sent
 * it. */
#ifndef LEVELS_COMPILE_GAME_H
#define LEVELS_COMPILE_GAME_H

#include "levels/json/node.h"
#include "sim/schema/declare.h"

/* clang-format off */
#define PERSISTENCE_ROWS(X) \
    X(FLAG, persistent, "Whether a player who leaves is put away with their boats, and gets them back", 0) \
    X(FLAG, keep_boats, "Whether those boats stay in the world meanwhile", 0)
RECORD_DECLARE(level_persistence, PERSISTENCE_ROWS);
/* clang-format on */

typedef struct level_game {
    source_path file;  /* The level's own. */
    source_path rules; /* Empty if it names none. */
    level_persistence persistence;
} level_game;

bool compile_game(const json_node *root, level_game *game);

/* Only a warning, since a server may be given other rules. */
void warn_about_game(const json_node *root, level_report *warnings);

#endif
