/* A blueprint: a hull of blocks as JSON, from which `spawn` makes a boat. */
#ifndef LEVELS_JSON_BLUEPRINT_H
#define LEVELS_JSON_BLUEPRINT_H

#include "levels/json/names.h"
#include "levels/json/node.h"
#include "sim/level/hull_design.h"
#include "sim/state/commands.h"

/* clang-format off */
#define BLUEPRINT_ROWS(X) \
    X(REFERENCE, class,  "The class of blocks that it is built on; the spawn's own comes first", TARGET_CLASS, UNSET) \
    X(MANY,      layers, "As in a class's blocks", block_layer, BLOCKS_MAX_SIDE) \
    X(VECTOR,    first,  "The cell of the first mark of the first row of the first layer", "", UNITS(-GRID_FARTHEST_CELL), UNITS(GRID_FARTHEST_CELL), 0, 3) \
    X(VECTOR,    corner, "Of cell [0, 0, 0], in the hull's frame; so as to centre the hull if left out", ANY_CORNER, UNSET, 3)
/* clang-format on */
RECORD_DECLARE(blueprint_desc, BLUEPRINT_ROWS);

/* Its blocks. Free the grid, unless this fails. */
bool blueprint_get_grid(const blueprint_desc *blueprint, block_grid *grid, sim_problem *problem);

/* Null without memory. */
cJSON *blueprint_to_json(const hull_design *design, const char *class_name);

#endif
