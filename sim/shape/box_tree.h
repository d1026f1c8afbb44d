/* A bounding volume hierarchy: a balanced tree of boxes, built once. Q16 m. */
#ifndef SIM_SHAPE_BOX_TREE_H
#define SIM_SHAPE_BOX_TREE_H

#include "sim/shape/bounds.h"

enum {
    TREE_MAX_DEPTH = 33
};

/* A branch's first child follows it, in the array, and `second` is the index of the other child. A
 * leaf has no `second`. */
typedef struct tree_node {
    bounds box;
    uint32_t second;
    uint32_t item;
} tree_node;

typedef struct box_tree {
    tree_node *nodes; /* The root is first. Null if there are no items. */
} box_tree;

/* False without memory. */
bool tree_build(box_tree *tree, const bounds *items, uint32_t count);
void tree_free(box_tree *tree);

/* Visits the items that overlap a box, always in the same order. */
typedef struct tree_walk {
    const tree_node *nodes;
    bounds box;
    uint32_t pending[TREE_MAX_DEPTH];
    uint32_t pending_count;
} tree_walk;

void tree_walk_start(tree_walk *walk, const box_tree *tree, bounds box);
bool tree_walk_next(tree_walk *walk, uint32_t *item);

#endif
