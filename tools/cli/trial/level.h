/* Where a trial is run: deep, calm water with one class of boat and nothing else. */
#ifndef TOOLS_CLI_TRIAL_LEVEL_H
#define TOOLS_CLI_TRIAL_LEVEL_H

#include "levels/file/report.h"
#include "sim/level/level.h"

enum {
    /* The wind is steady, on the port beam of a boat that heads north, and only for a sail. */
    TRIAL_WIND_FROM = 270,
};

/* `class` is one of the classes of the level `source`, or else a class's file. That level also
 * gives the tick rate. Null, with a line in the report, if either is at fault.
 * `warnings` gets those of `level check` that are about the class. */
sim_level *trial_level_load(const char *class, const char *source, level_report *report,
                            level_report *warnings);

#endif
