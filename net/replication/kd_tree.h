/* Points on the map, in a tree of boxes. Each box is halved where it is longest, so a harbour in an
 * empty ocean is searched as fast as an even spread. */
#ifndef NET_REPLICATION_KD_TREE_H
#define NET_REPLICATION_KD_TREE_H

#include "sim/schema/id.h"

/* Coordinates must lie within 2^30 of the origin. */
typedef struct kd_point {
    int32_t at[2];
    sim_id id;
} kd_point;

typedef struct kd_hit {
    int64_t square; /* Of its distance. */
    sim_id id;
} kd_hit;

typedef struct kd_tree {
    uint32_t count;
    kd_point *points;
    struct kd_box *boxes;
} kd_tree;

/* Even after a failure, the tree is fit to be freed. */
bool kd_tree_init(kd_tree *tree, uint32_t capacity);
void kd_tree_free(kd_tree *tree);

/* Call once `count` and `points` are filled in. It reorders them. */
void kd_tree_build(kd_tree *tree);

/* Lists, in no order, those whose squared distance is at most `square`, and gives their count.
 * `finds` must have room for all. */
uint32_t kd_tree_search(const kd_tree *tree, const int32_t from[2], int64_t square, kd_hit *finds);

#endif
