/* A balanced tree of boxes, built once. Q16 m. */
#ifndef SIM_SHAPE_TREE_H
#define SIM_SHAPE_TREE_H

#include "sim/number/rotation.h"

enum {
    TREE_MAX_DEPTH = 33
};

typedef struct bounds {
    vec3 middle, half;
} bounds;

/* A branch's first child follows it, and `second` is the other. A leaf has no `second`. */
typedef struct tree_node {
    bounds box;
    uint32_t second;
    uint32_t item;
} tree_node;

typedef struct box_tree {
    tree_node *nodes; /* The root is first. Null if there are no items. */
} box_tree;

bounds bounds_between(vec3 low, vec3 high);
bounds bounds_of_points(const vec3 *points, uint32_t count);

/* A box round a box that is given in a turned frame. */
bounds bounds_transform(bounds box, const pose *frame);

/* A box round all that a box passes through as it moves, with a margin. */
bounds bounds_sweep(bounds box, vec3 motion, int64_t margin);

static inline bool bounds_overlap(const bounds *a, const bounds *b) {
    return fixed_abs(a->middle.x - b->middle.x) <= a->half.x + b->half.x &&
           fixed_abs(a->middle.z - b->middle.z) <= a->half.z + b->half.z &&
           fixed_abs(a->middle.y - b->middle.y) <= a->half.y + b->half.y;
}

/* How far outside a box a point lies, along each axis. */
static inline vec3 bounds_beyond(bounds box, vec3 point) {
    return vec3_max(vec3_sub(vec3_abs(vec3_sub(point, box.middle)), box.half), (vec3){0});
}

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
