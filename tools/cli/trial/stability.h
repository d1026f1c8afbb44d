/* A class's stability, measured on the simulation's own hull: it is held at each angle of heel, at
 * the depth where it floats, and let go for one tick. */
#ifndef TOOLS_CLI_TRIAL_STABILITY_H
#define TOOLS_CLI_TRIAL_STABILITY_H

#include "sim/step/step.h"

enum {
    STABILITY_POINTS = 181 /* One for each degree of heel, from upright to upside down. */
};

/* Metres and degrees. Heel is to the side that the hull lists to, or else to starboard. */
typedef struct stability {
    double draught, gm;
    double list;            /* Where it comes to rest; 180 if that is upside down. */
    double greatest_arm;    /* 0 if nothing rights it. */
    double vanishing_angle; /* NAN if nothing rights it, and 180 if something always does. */
    double arms[STABILITY_POINTS];
    char warning[256]; /* What to change, if it will not float upright; or empty. */
} stability;

/* `afloat` holds one boat, in calm water at a height of 0. `scratch` is a world of the same level.
 */
void stability_measure(stability *out, sim_world *scratch, const sim_world *afloat);

#endif
