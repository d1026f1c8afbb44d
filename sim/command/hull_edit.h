/* What an edit does to a hull's blocks: which are left, and which parts are cut off. It looks at no
 * boat, so it gives the same in a world that lacks the boat. */
#ifndef SIM_COMMAND_HULL_EDIT_H
#define SIM_COMMAND_HULL_EDIT_H

#include "sim/level/block_grid.h"
#include "sim/state/commands.h"

/* The first stays with the boat. Each is no larger than its blocks need. */
typedef struct hull_parts {
    block_grid grids[1 + BUILD_MAX_PARTS];
    uint32_t count;
} hull_parts;

/* An edit is a run of these, which take effect in order. A weight of 0 removes the block. */
void hull_edit_put(byte_writer *edit, vec3 cell, int64_t weight);

/* False unless the edit is of just one block. */
bool hull_edit_get_single(command_body edit, vec3 *cell, int64_t *weight);

/* Blocks hold together by their faces. Of the parts that a piece of the hull is cut into, the one
 * with the most blocks stays. Pieces that were apart before the edit stay together. Free the parts
 * even after a refusal. */
bool hull_edit_apply(const block_grid *before, command_body edit, hull_parts *parts,
                     sim_problem *problem);
void hull_parts_free(hull_parts *parts);

#endif
