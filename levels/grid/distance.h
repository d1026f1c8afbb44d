/* How far each point of a lattice is from the nearest of some marked points. */
#ifndef LEVELS_GRID_DISTANCE_H
#define LEVELS_GRID_DISTANCE_H

#include <stdint.h>

enum {
    DISTANCE_STEP = 5, /* Between neighbours. A diagonal is 7, so the error is under 9%. */
    DISTANCE_FAR = UINT16_MAX,
};

/* Start with 0 at the marked points and DISTANCE_FAR elsewhere. If `carried` is given, each point
 * also takes the value that its nearest mark has there. */
void distance_spread(uint16_t *distances, int32_t *carried, uint32_t columns, uint32_t rows);

#endif
