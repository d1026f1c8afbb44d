/* Solids and terrain, as a level describes them. */
#ifndef SIM_GROUND_GROUND_DESC_H
#define SIM_GROUND_GROUND_DESC_H

#include "sim/schema/ranges.h"

enum {
    SOLID_MAX_POINTS = 1024,
    TERRAIN_MAX_SIDE = 8193,
};

typedef enum solid_shape {
    SOLID_BOX,
    SOLID_CYLINDER,
    SOLID_POLYGON,
    SOLID_CONVEX,
} solid_shape;

/* clang-format off */
#define SOLID_POINT_ROWS(X) X(PLACE, at, "From the solid's centre", REQUIRED)
RECORD_DECLARE(solid_point, SOLID_POINT_ROWS);

#define SOLID_ROWS(X) \
    X(TEXT,   name,    "What commands call it", NAME_CAPACITY) \
    X(CHOICE, shape,   "Its form", solid_shape_words, SOLID_BOX) \
    X(VECTOR, center,  "Its middle, and the origin of its points", ON_MAP, 0, 3) \
    X(VECTOR, size,    "A box's extent along x, y and z, before it is turned", "m", MILLI(10), UNITS(4000), UNSET, 3) \
    X(NUMBER, radius,  "Of a cylinder", "m", MILLI(10), UNITS(1000), UNSET) \
    X(NUMBER, height,  "Of a cylinder or a polygon, half above the centre and half below", "m", MILLI(10), UNITS(2000), UNSET) \
    X(MANY,   points,  "A polygon's corners as [x, z], or a convex solid's as [x, y, z]", solid_point, SOLID_MAX_POINTS) \
    X(NUMBER, heading, "How far it is turned clockwise", ANY_TURN, 0) \
    X(NUMBER, pitch,   "How far its north end is raised, before it is turned", ANY_TURN, 0) \
    X(NUMBER, roll,    "How far its east side is lowered, before it is turned", ANY_TURN, 0) \
    X(NUMBER, grip,    "Scales a hull's friction on it; a greased slipway has little", "", 0, UNITS(4), UNITS(1)) \
    X(FLAG,   enabled, "Whether it is there at the start", 1)
RECORD_DECLARE(solid_desc, SOLID_ROWS);
/* clang-format on */

/* A grid of heights, centred on `center`. Beyond its rim the ground keeps the rim's height, so a
 * single sample is a flat bed. Each cell is split along its north-west to south-east diagonal. */
typedef struct terrain_desc {
    uint32_t columns, rows; /* 1 to TERRAIN_MAX_SIDE. */
    decimal cell;           /* Metres between samples: 0.05 to 60000. */
    decimal center[2];
    int32_t *heights; /* Q16 metres, from malloc. Rows run north to south, columns west to east. */
} terrain_desc;

#endif
