/* level_create stops at its first problem. To report every problem without repeating its checks
 * here, each part of a level is given to level_create alone, in an otherwise empty level. */
#ifndef LEVELS_COMPILE_CHECK_PARTS_H
#define LEVELS_COMPILE_CHECK_PARTS_H

#include "levels/json/names.h"
#include "levels/json/node.h"
#include "sim/level/level_desc.h"

/* Reads one item of the level's `list` and tries it under `settings`, whose own lists are ignored.
 * If the item cannot be read, the cause goes to the node's report and the problem's message is
 * empty. */
bool check_item_alone(const json_node *node, const sim_field *list, const level_desc *settings,
                      const name_table *names, sim_problem *problem);

/* Reports what is wrong with every part that can be read. `size` is the level's, if it is known. */
void check_each_part(const json_node *root, const decimal size[2], const name_table *names);

#endif
