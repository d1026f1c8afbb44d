#include "sim/shape/box_tree.h"

#include <stdlib.h>

typedef struct sort_entry {
    int64_t key;
    uint32_t item;
} sort_entry;

/* No two entries are equal, so every qsort gives the same order. */
static int compare_entries(const void *left, const void *right) {
    const sort_entry *a = left, *b = right;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return (a->item > b->item) - (a->item < b->item);
}

/* Fills the 2 count - 1 nodes from `at` on, halving along the longest side. */
static void build_node(tree_node *nodes, uint32_t at, const bounds *items, sort_entry *entries,
                       uint32_t count) {
    ASSERT(count > 0);
    vec3 low = items[entries[0].item].middle, high = low;
    for (uint32_t i = 0; i < count; i++) {
        const bounds *item = &items[entries[i].item];
        low = vec3_min(low, vec3_sub(item->middle, item->half));
        high = vec3_max(high, vec3_add(item->middle, item->half));
    }
    nodes[at] = (tree_node){bounds_between(low, high), .item = entries[0].item};
    if (count == 1) {
        return;
    }
    const vec3 half = nodes[at].box.half;
    for (uint32_t i = 0; i < count; i++) {
        const vec3 middle = items[entries[i].item].middle;
        entries[i].key = half.z == vec3_largest(half) ? middle.z
                         : half.x >= half.y           ? middle.x
                                                      : middle.y;
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    const uint32_t first_count = count / 2;
    nodes[at].second = at + 2 * first_count;
    build_node(nodes, at + 1, items, entries, first_count);
    build_node(nodes, nodes[at].second, items, entries + first_count, count - first_count);
}

bool tree_build(box_tree *tree, const bounds *items, uint32_t count) {
    *tree = (box_tree){0};
    if (count == 0) {
        return true;
    }
    sort_entry *entries = calloc(count, sizeof *entries);
    tree->nodes = entries != NULL ? calloc(2 * (size_t)count - 1, sizeof *tree->nodes) : NULL;
    if (tree->nodes != NULL) {
        for (uint32_t i = 0; i < count; i++) {
            entries[i].item = i;
        }
        build_node(tree->nodes, 0, items, entries, count);
    }
    free(entries);
    return tree->nodes != NULL;
}

void tree_free(box_tree *tree) {
    free(tree->nodes);
}

void tree_walk_start(tree_walk *walk, const box_tree *tree, bounds box) {
    walk->nodes = tree->nodes;
    walk->box = box;
    walk->pending[0] = 0;
    walk->pending_count = tree->nodes != NULL;
}

bool tree_walk_next(tree_walk *walk, uint32_t *item) {
    while (walk->pending_count > 0) {
        const uint32_t at = walk->pending[--walk->pending_count];
        const tree_node *node = &walk->nodes[at];
        if (!bounds_overlap(&node->box, &walk->box)) {
            continue;
        }
        if (node->second == 0) {
            *item = node->item;
            return true;
        }
        ASSERT(walk->pending_count + 2 <= TREE_MAX_DEPTH);
        walk->pending[walk->pending_count++] = node->second;
        walk->pending[walk->pending_count++] = at + 1;
    }
    return false;
}
