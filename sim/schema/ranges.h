/* Units and ranges that rows of several tables share. */
#ifndef SIM_SCHEMA_RANGES_H
#define SIM_SCHEMA_RANGES_H

#include "sim/schema/declare.h"

enum {
    HEIGHT_LIMIT_M = 12000
};

#define ANY_TURN "degrees", UNITS(-360), UNITS(360)
#define ON_MAP "m", -PLACE_LIMIT, PLACE_LIMIT
#define ANY_HEIGHT "m", UNITS(-HEIGHT_LIMIT_M), UNITS(HEIGHT_LIMIT_M)

#endif
