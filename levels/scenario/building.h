/* The commands that build, as JSON gives them. Their keys are not their commands' rows, since what
 * is large becomes the command's body. */
#ifndef LEVELS_SCENARIO_BUILDING_H
#define LEVELS_SCENARIO_BUILDING_H

#include "levels/json/blueprint.h"
#include "levels/scenario/action.h"

/* clang-format off */
#define BLOCK_KEY_ROWS(X) \
    X(VECTOR, block, "A cell as [x, y, z], and perhaps a weight from 1 to 9", "", UNITS(-GRID_FARTHEST_CELL), UNITS(GRID_FARTHEST_CELL), REQUIRED, 4)
RECORD_DECLARE(block_keys, BLOCK_KEY_ROWS);

#define BUILD_KEY_ROWS(X) THE_BOAT(X) \
    X(MANY,      add,    "Blocks to add, or to give another weight", block_keys, GRID_MAX_BLOCKS) \
    X(MANY,      remove, "Blocks to take away, which happens first", block_keys, GRID_MAX_BLOCKS) \
    X(REFERENCE, class,  "Its class from now on, which must have blocks of the same size", TARGET_CLASS, UNSET) \
    X(TEXT,      name,   "What later commands call the part that it cuts off, if any", NAME_CAPACITY)
RECORD_DECLARE(build_keys, BUILD_KEY_ROWS);

#define DEFINE_CLASS_KEY_ROWS(X) ADDITION_ROWS(X) \
    X(PART, class, "Its settings, as in a level's classes", class_desc)
RECORD_DECLARE(define_class_keys, DEFINE_CLASS_KEY_ROWS);

#define SPAWN_KEY_ROWS(X) \
    X(REFERENCE, boat, "The new boat", TARGET_BOAT, REQUIRED) \
    NEW_BOAT_ROWS(X, UNSET) \
    X(PART, blueprint, "Its blocks, in place of its class's", blueprint_desc)
RECORD_DECLARE(spawn_keys, SPAWN_KEY_ROWS);
/* clang-format on */

/* The keys of a command as users give them, if those differ from its rows; otherwise null. */
const sim_schema *building_keys_of(command_type type);

/* For an action that has a command with a body, at its defaults. */
bool building_read(const action_source *source, sim_action *action);

/* For a spawn, before its other keys are read. It sets the class, if the blueprint has one. */
bool building_read_blueprint(const json_node *node, const name_table *names, sim_action *action);

#endif
