/* From a level's JSON and the files that it names to a sim_level. docs/levels.md has the format.
 *
 * Each function gives a level for level_destroy, or null and at least one line in the report. */
#ifndef LEVELS_LOAD_H
#define LEVELS_LOAD_H

#include "levels/file/report.h"
#include "levels/file/source.h"
#include "sim/level/level.h"

#define DEFAULT_LEVEL "cove"

/* `source` is the name of a stock level, or else the path of a file. */
sim_level *level_load(const char *source, level_report *report);

/* Also gives the path of its `rules`, or leaves `rules` as it is if the level names none. Rules are
 * no part of the compiled level, so no client is sent them. */
sim_level *level_load_game(const char *source, level_report *report, source_path *rules);

/* Also lists what is allowed but seldom meant, such as a boat in too little water. */
sim_level *level_check(const char *source, level_report *report, level_report *warnings);

/* Paths within `json` start from the working directory. */
sim_level *level_parse(const char *json, level_report *report);

#endif
