/* The water and the wind around a block of boats, as the hull kernel reads them. */
#ifndef SIM_HULL_SEA_BLOCK_H
#define SIM_HULL_SEA_BLOCK_H

#include "sim/level/hull_constants.h"
#include "sim/water/wind.h"

/* The waves of one body of water. */
typedef struct wave_field {
    const wave_now *trains;
    uint32_t train_count;
    BLOCK_ROW(scale) /* Q16: after shallows and shelter; 0 for a boat that is elsewhere. */
} wave_field;

/* The water and the air around each boat in this tick. */
typedef struct sea_block {
    BLOCK_ROW(surface)        /* Q16 m. */
    BLOCK_ROW(dry_parts)      /* A bit for each hull_part that is below the bed or in lava. */
    BLOCK_ROW(surface_moving) /* A mask: the surface there is moving. */
    BLOCK_ROW(wet)            /* Q20, written by the kernel: the immersed share of each draught. */

    /* Where the surface is not one height under the whole hull, how far above `surface` the water
     * is at each float point and then each part, in Q20 m. The kernel adds the waves. */
    bool uneven;
    int32_t rise[FLOAT_POINTS + PART_COUNT][BLOCK_BOATS];

    bool flowing; /* As with `uneven`, the rows are read only if this is set. */
    BLOCK_ROW(current_x)
    BLOCK_ROW(current_z) /* Q20 m/s. */

    uint32_t field_count;
    wave_field fields[BLOCK_BOATS];
    const wind_now *wind;
    const sail_curve *sails; /* By class. */
} sea_block;

#endif
