/* How boats are stored: sixteen to a block, field by field, for the vector kernel. */
#ifndef SIM_STATE_BOAT_BLOCK_H
#define SIM_STATE_BOAT_BLOCK_H

#include "sim/level/hull_constants.h"
#include "sim/state/fields.h"

#define BLOCK_STATE_ROW(name, ...) BLOCK_ROW(name)

/* A lane with no boat is all zeros. */
typedef struct boat_block {
    BOAT_FIELDS(BLOCK_STATE_ROW)
} boat_block;

#endif
