/* The water and the wind around a block of boats, as the hull kernel reads them. */
#ifndef SIM_HULL_SEA_BLOCK_H
#define SIM_HULL_SEA_BLOCK_H

#include "sim/state/additions.h"
#include "sim/water/wind.h"

enum {
    SLAM_SHARE_BITS = 2 /* A slam takes a quarter of a hull's speed toward the water. */
};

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
     * is at each float point and then each part, in Q20 m. The kernel adds the waves to the parts'.
     */
    bool uneven;
    int32_t rise[FLOAT_POINTS + PART_COUNT][BLOCK_BOATS];

    bool flowing; /* As with `uneven`, the rows are read only if this is set. */
    BLOCK_ROW(current_x)
    BLOCK_ROW(current_z) /* Q20 m/s. */

    uint32_t field_count;
    wave_field fields[BLOCK_BOATS];
    const wind_now *wind;
    const sail_curve *sails;        /* By class. */
    const sim_additions *additions; /* For each boat's cells. */

    /* What cargo, people and flood water do to each boat. Read only if `laden`. */
    bool laden;
    BLOCK_ROW(lightness) /* Q24: the empty boat's share of all the weight. */
    BLOCK_ROW(deepest)   /* Q20 m: the depth at which a float point's lift stops growing. */
    BLOCK_ROW(shift_x)
    BLOCK_ROW(shift_y)
    BLOCK_ROW(shift_z) /* Q20 m: how far the centre of all the weight is from the boat's own. */

    /* Written by the kernel. */
    BLOCK_ROW(under) /* A mask: the whole hull is under water. */
    BLOCK_ROW(depth)
    BLOCK_ROW(depth_to_port)
    BLOCK_ROW(depth_to_bow) /* Q20 m: the depth of the hull's middle, as an over_hull. */
    uint32_t slammed;       /* A bit for each boat that has a `slam_speed`. */
    BLOCK_ROW(slam_speed)   /* Q20 m/s. */
} sea_block;

#endif
