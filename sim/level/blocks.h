/* Hulls built from a grid of blocks. */
#ifndef SIM_LEVEL_BLOCKS_H
#define SIM_LEVEL_BLOCKS_H

#include "sim/level/block_grid.h"
#include "sim/shape/box_tree.h"

/* Walks the blocks. Cells count to port, up and forward, so x and z are negative. */
typedef struct block_walk {
    const blocks_desc *grid;
    uint32_t layer, row, column;
    vec3 cell;
    int64_t weight; /* In blocks of the plain kind; negative for a character that means nothing. */
} block_walk;

bool blocks_next(block_walk *walk);

/* Refuses layers with an unknown mark, or with no block or too many. */
bool blocks_check_marks(const blocks_desc *grid, sim_problem *problem);

/* Sums over some blocks, in cells that count as a walk's do. */
typedef struct block_tally {
    int64_t count, weight;
    vec3 low, high, first_moment, second_moment;
} block_tally;

static inline void blocks_count(block_tally *t, vec3 cell, int64_t weight) {
    t->low = t->count == 0 ? cell : vec3_min(t->low, cell);
    t->high = t->count == 0 ? cell : vec3_max(t->high, cell);
    t->count++;
    t->weight += weight;
    t->first_moment = vec3_add(t->first_moment, vec3_times(cell, weight));
    t->second_moment =
        vec3_add(t->second_moment,
                 vec3_times((vec3){cell.x * cell.x, cell.y * cell.y, cell.z * cell.z}, weight));
}

/* What blocks_measure sets, from tallies of all the blocks by weight and of those in the water. */
void blocks_set_measures(class_desc *desc, const block_tally *all, const block_tally *wet);

/* The cells of a block_grid that the blocks span, if the layers start at `first`. */
cell_range blocks_extent(const blocks_desc *grid, vec3 first);

/* Where a measured class has the corner of its layers, as a hull_design gives it. */
vec3 blocks_corner(const class_desc *desc);

/* If a class has blocks, replaces its size, mass, centre of mass, inertia and float points by those
 * that the blocks give. */
bool blocks_measure(class_desc *desc, sim_problem *problem);

/* How many plain blocks weigh as much as a grid. */
int64_t blocks_weight(const blocks_desc *grid);

/* Counts the blocks of a measured class and, unless `boxes` is null, lists them in the hull's
 * frame. */
uint32_t blocks_list(const class_desc *desc, bounds *boxes);

#endif
