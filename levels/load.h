/* From a level's JSON and the files that it names to a sim_level. docs/levels.md has the format.
 *
 * Each function gives a level for level_destroy, or null and at least one line in the report. */
#ifndef LEVELS_LOAD_H
#define LEVELS_LOAD_H

#include "levels/compile/game.h"
#include "sim/level/level.h"

#define DEFAULT_LEVEL "cove"

/* `source` is the name of a stock level, or else the path of a file. */
sim_level *level_load(const char *source, level_report *report);

/* Also gives what it says of its game. */
sim_level *level_load_game(const char *source, level_report *report, level_game *game);

/* Also lists what is allowed but seldom meant, such as a boat in too little water. */
sim_level *level_check(const char *source, level_report *report, level_report *warnings);

/* Paths within `json` start from the working directory. */
sim_level *level_parse(const char *json, level_report *report);

#endif
