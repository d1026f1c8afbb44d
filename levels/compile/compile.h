/* A level's JSON, wherever it stands: in a file of its own or inside a scenario. */
#ifndef LEVELS_COMPILE_COMPILE_H
#define LEVELS_COMPILE_COMPILE_H

#include "levels/compile/game.h"
#include "levels/json/node.h"
#include "sim/level/level.h"

/* Null if anything was reported. With `warnings`, a level that compiles is also searched for likely
 * mistakes. */
sim_level *compile_level(const json_node *root, level_report *warnings);

/* The same for a stock level's name or a file's path. `named_by` is the node that holds `source`,
 * or null if it came from elsewhere. `game` may be null. */
sim_level *compile_named_level(const char *source, const json_node *named_by, level_report *report,
                               level_report *warnings, level_game *game);

#endif
