/* The chamfer transform: one sweep from the north-west, and one back. */
#include "levels/grid/distance.h"

#include "sim/number/assert.h"

enum {
    DIAGONAL_STEP = 7
};

typedef struct lattice {
    uint16_t *distances;
    int32_t *carried;
    int64_t columns, rows;
} lattice;

static void relax(const lattice *l, int64_t at, int64_t from, int step) {
    ASSERT(from >= 0 && from < l->columns * l->rows);
    if (l->distances[from] + step < l->distances[at]) {
        l->distances[at] = (uint16_t)(l->distances[from] + step);
        if (l->carried) {
            l->carried[at] = l->carried[from];
        }
    }
}

static void sweep(const lattice *l, int64_t at, int64_t way) {
    for (int64_t row = 0; row < l->rows; row++) {
        for (int64_t column = 0; column < l->columns; column++, at += way) {
            const int64_t above = at - way * l->columns;
            if (column > 0) {
                relax(l, at, at - way, DISTANCE_STEP);
            }
            if (row > 0) {
                relax(l, at, above, DISTANCE_STEP);
            }
            if (row > 0 && column > 0) {
                relax(l, at, above - way, DIAGONAL_STEP);
            }
            if (row > 0 && column + 1 < l->columns) {
                relax(l, at, above + way, DIAGONAL_STEP);
            }
        }
    }
}

void distance_spread(uint16_t *distances, int32_t *carried, uint32_t columns, uint32_t rows) {
    const lattice l = {distances, carried, columns, rows};
    sweep(&l, 0, 1);
    sweep(&l, l.columns * l.rows - 1, -1);
}
