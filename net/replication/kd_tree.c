#include "net/replication/kd_tree.h"

#include "sim/number/fixed.h"

#include <stdlib.h>

enum {
    LEAF_POINTS = 24,
    MAX_DEPTH = 2 * 32, /* By then both sides have been halved to nothing. */
};

typedef struct kd_box {
    int32_t low[2], high[2];
    uint32_t first, end; /* Its points. */
    uint32_t halves;     /* The first of two boxes, or 0. */
} kd_box;

bool kd_tree_init(kd_tree *tree, uint32_t capacity) {
    *tree = (kd_tree){.points = calloc(capacity + 1, sizeof *tree->points),
                      .boxes = calloc(2 * capacity + 1, sizeof *tree->boxes)};
    return tree->points != NULL && tree->boxes != NULL;
}

void kd_tree_free(kd_tree *tree) {
    free(tree->points);
    free(tree->boxes);
}

static kd_box box_around(const kd_point *points, uint32_t first, uint32_t end) {
    kd_box box = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}, first, end, 0};
    for (uint32_t i = first; i < end; i++) {
        for (int axis = 0; axis < 2; axis++) {
            box.low[axis] = (int32_t)fixed_min(box.low[axis], points[i].at[axis]);
            box.high[axis] = (int32_t)fixed_max(box.high[axis], points[i].at[axis]);
        }
    }
    return box;
}

/* Gives where the far half starts, which is the box's end if all its points coincide. */
static uint32_t halve(kd_point *points, const kd_box *box) {
    const int axis = box->high[1] - box->low[1] > box->high[0] - box->low[0];
    const int32_t middle = box->low[axis] + (box->high[axis] - box->low[axis]) / 2;
    uint32_t split = box->first;
    for (uint32_t i = box->first; i < box->end; i++) {
        const kd_point point = points[i];
        points[i] = points[split];
        points[split] = point;
        split += point.at[axis] <= middle;
    }
    return split;
}

void kd_tree_build(kd_tree *tree) {
    tree->boxes[0] = box_around(tree->points, 0, tree->count);
    for (uint32_t i = 0, count = 1; i < count; i++) {
        kd_box *box = &tree->boxes[i];
        const uint32_t split =
            box->end - box->first > LEAF_POINTS ? halve(tree->points, box) : box->end;
        if (split < box->end) {
            box->halves = count;
            tree->boxes[count++] = box_around(tree->points, box->first, split);
            tree->boxes[count++] = box_around(tree->points, split, box->end);
        }
    }
}

static int64_t square_between(const int32_t from[2], int64_t x, int64_t z) {
    return (x - from[0]) * (x - from[0]) + (z - from[1]) * (z - from[1]);
}

uint32_t kd_tree_search(const kd_tree *tree, const int32_t from[2], int64_t square, kd_hit *finds) {
    uint32_t count = 0;
    uint32_t pending[MAX_DEPTH + 2] = {0};
    for (uint32_t depth = tree->count > 0; depth > 0;) {
        const kd_box *box = &tree->boxes[pending[--depth]];
        if (square_between(from, fixed_clamp(from[0], box->low[0], box->high[0]),
                           fixed_clamp(from[1], box->low[1], box->high[1])) > square) {
            continue;
        }
        if (box->halves != 0) {
            pending[depth++] = box->halves;
            pending[depth++] = box->halves + 1;
            continue;
        }
        for (uint32_t i = box->first; i < box->end; i++) {
            const kd_point *point = &tree->points[i];
            finds[count] = (kd_hit){square_between(from, point->at[0], point->at[1]), point->id};
            count += finds[count].square <= square;
        }
    }
    return count;
}
