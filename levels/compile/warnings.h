/* Warnings: what is allowed in a level, but is seldom meant. */
#ifndef LEVELS_COMPILE_WARNINGS_H
#define LEVELS_COMPILE_WARNINGS_H

#include "levels/file/report.h"
#include "sim/level/level.h"

/* `own_spawns` is false if the level has only the default spawn, whose place is not the user's
 * fault. */
void warn_about_level(const sim_level *level, bool own_spawns, level_report *warnings);

#endif
