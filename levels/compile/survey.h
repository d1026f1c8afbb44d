/* Warnings: what is allowed in a level, but is seldom meant. */
#ifndef LEVELS_COMPILE_SURVEY_H
#define LEVELS_COMPILE_SURVEY_H

#include "levels/report.h"
#include "sim/level/level.h"

/* Without `own_spawns`, the one spawn is the default, whose place nobody chose. */
void survey_level(const sim_level *level, bool own_spawns, level_report *warnings);

#endif
