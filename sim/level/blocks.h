/* Hulls built from a grid of blocks. */
#ifndef SIM_LEVEL_BLOCKS_H
#define SIM_LEVEL_BLOCKS_H

#include "sim/level/class_desc.h"
#include "sim/shape/box_tree.h"

/* If a class has blocks, replaces its size, mass, centre of mass, inertia and float points by those
 * that the blocks give. */
bool blocks_measure(class_desc *desc, sim_problem *problem);

/* How many plain blocks weigh as much as a grid. */
int64_t blocks_weight(const blocks_desc *grid);

/* Counts the blocks of a measured class and, unless `boxes` is null, lists them in the hull's
 * frame. */
uint32_t blocks_list(const class_desc *desc, bounds *boxes);

#endif
