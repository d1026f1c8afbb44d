/* Where a trial is run: deep, calm water with one class of boat and nothing else. */
#ifndef TOOLS_TRIAL_RANGE_H
#define TOOLS_TRIAL_RANGE_H

#include "levels/report.h"
#include "sim/level/level.h"

enum {
    TRIAL_WIND_MPS = 6 /* Steady, on the port beam, and only for a boat with a sail. */
};

/* `class` is one of the classes of the level `source`, or else a class's file. That level also
 * gives the tick rate. Null, with a line in the report, if either is at fault. */
sim_level *trial_range_load(const char *class, const char *source, level_report *report);

#endif
