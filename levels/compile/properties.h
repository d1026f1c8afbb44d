/* Free-form `properties`, which a level and its objects carry for a game's own use. */
#ifndef LEVELS_COMPILE_PROPERTIES_H
#define LEVELS_COMPILE_PROPERTIES_H

#include "levels/json/node.h"
#include "sim/level/level_desc.h"

/* Adds the properties of one object, which is item `index` of the level's `list`. */
bool compile_properties(const json_node *object, const char *list, uint32_t index,
                        level_desc *desc);

/* Adds the properties of the level and of the items of its lists, but not of its classes. It
 * deletes `properties` from each item's JSON, since the items' schemas have no such key. */
bool compile_level_properties(const json_node *root, level_desc *desc);

/* Sets a property's key and value, unless they are beyond the limits. */
bool property_fill(property_desc *property, const char *key, const cJSON *value,
                   sim_problem *problem);

#endif
