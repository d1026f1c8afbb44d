/* level_create stops at its first problem. To find them all, each part of a level is tried alone in
 * an otherwise empty one, so that the rules stay in one place. */
#ifndef LEVELS_COMPILE_ISOLATE_H
#define LEVELS_COMPILE_ISOLATE_H

#include "levels/json/node.h"
#include "levels/names.h"
#include "sim/level/level_desc.h"

/* Reads one item of the level's `list` and tries it under `settings`, whose own lists are ignored.
 * If it cannot be read, that goes to the node's report and the problem's message is empty. */
bool isolate_item(const json_node *node, const sim_field *list, const level_desc *settings,
                  const name_table *names, sim_problem *problem);

/* Reports what is wrong with every part that can be read. `size` is the level's, if it is known. */
void isolate_level(const json_node *root, const decimal size[2], const name_table *names);

#endif
