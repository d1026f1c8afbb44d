/* Checks that a level's parts fit each other: references, places and limits. */
#ifndef SIM_LEVEL_LEVEL_CHECK_H
#define SIM_LEVEL_LEVEL_CHECK_H

#include "sim/level/level_data.h"

/* Also fills in what the berths leave out. The description has passed record_check. */
bool level_check_contents(const sim_level *level, sim_problem *problem);

/* Whether a place that a designer gave lies between the level's walls. */
bool level_check_place(const sim_level *level, const decimal place[3], const char *path,
                       sim_problem *problem);

bool level_check_class(const sim_level *level, int64_t class, sim_problem *problem);

#endif
