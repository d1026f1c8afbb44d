/* How fast a sailing boat goes at each angle to the wind. */
#ifndef TOOLS_CLI_TRIAL_POLAR_H
#define TOOLS_CLI_TRIAL_POLAR_H

#include "sim/step/step.h"

enum {
    POLAR_STEP_DEGREES = 5,
    POLAR_POINTS = 180 / POLAR_STEP_DEGREES + 1,
};

/* The mean of a steady run. Angles are in degrees from the true wind, and speeds in m/s. */
typedef struct polar_point {
    double steered;     /* The course that the helm asked for. */
    double speed;       /* Over the ground, along that course. */
    double to_windward; /* Of the real track, so leeway counts against it. */
} polar_point;

/* A row of a class's own polar, and what the boat made of it. */
typedef struct polar_target {
    double speed;
    polar_point sailed;
} polar_target;

/* Sails each course from rest, in the range's wind. `world` is scratch. */
void polar_sail(polar_point points[POLAR_POINTS], sim_world *world, const sim_world *at_rest);

/* The same for each row of a polar, in a wind of so many m/s. */
void polar_sail_targets(polar_target *targets, const polar_desc *polar, double wind,
                        sim_world *world, const sim_world *at_rest);

/* The point that gains most to windward. */
const polar_point *polar_best_beat(const polar_point points[POLAR_POINTS]);

#endif
