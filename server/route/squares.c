#include "server/route/squares.h"

#include "net/library/views/view.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 256,
    GROWTH = 64, /* So that a large tree is never copied, which would hold up a tick. */
};

bool squares_init(square_tree *tree, sim_fairway *fairway) {
    *tree = (square_tree){.fairway = fairway, .finest = greater(fairway->beam / 2, 0.5)};
    while (squares_side(tree, tree->roomy_rank) < 0.7 * fairway->sea_room) {
        tree->roomy_rank++;
    }
    /* It reaches well beyond the walls, so that every clear square has its four neighbours. */
    const decimal *size = level_describe(fairway->level)->size;
    uint8_t rank = 2;
    while (squares_side(tree, rank) < 2 * real_decimal(fixed_max(size[0], size[1]))) {
        rank++;
    }
    tree->capacity = FIRST_CAPACITY;
    tree->items = malloc(tree->capacity * sizeof *tree->items);
    if (tree->items != NULL) {
        const int32_t corner = -(1 << (rank - 1));
        tree->items[tree->count++] = (map_square){corner, corner, .rank = rank};
    }
    return tree->items != NULL;
}

void squares_free(square_tree *tree) {
    free(tree->items);
}

/* A larger square must be farther from any hazard, so its rank tells how open the water is. */
static double clearance_of(const square_tree *tree, uint8_t rank) {
    const double side = squares_side(tree, rank), least = fairway_least_room(tree->fairway);
    return rank == 0 ? least : sqrt(0.5) * side + clamped(side, least, tree->fairway->sea_room);
}

static bool split(square_tree *tree, uint32_t index) {
    if (tree->count + 4 > tree->capacity) {
        const uint32_t capacity = (uint32_t)fixed_min(GROWTH * tree->capacity, SQUARES_MAX);
        map_square *items =
            tree->count + 4 <= capacity ? realloc(tree->items, capacity * sizeof *items) : NULL;
        if (items == NULL) {
            tree->is_full = true;
            return false;
        }
        tree->items = items;
        tree->capacity = capacity;
    }
    map_square *parent = &tree->items[index];
    const uint8_t rank = parent->rank - 1;
    parent->children = tree->count;
    for (int32_t i = 0; i < 4; i++) {
        tree->items[tree->count++] = (map_square){parent->west + (i % 2 << rank),
                                                  parent->north + (i / 2 << rank), .rank = rank};
    }
    tree->fairway->work += 6;
    return true;
}

square_state squares_sound(square_tree *tree, uint32_t index) {
    const map_square *square = &tree->items[index];
    if (square->state == SQUARE_UNSOUNDED) {
        const vec2 middle = squares_middle(tree, square);
        const square_state state =
            fairway_is_clear(tree->fairway, middle, middle, clearance_of(tree, square->rank))
                ? SQUARE_CLEAR
            : square->rank > 0 && split(tree, index) ? SQUARE_MIXED
                                                     : SQUARE_FOUL;
        tree->items[index].state = (uint8_t)state;
    }
    return tree->items[index].state;
}

uint32_t squares_find(square_tree *tree, int32_t column, int32_t row, uint8_t rank) {
    uint32_t index = 0;
    while (tree->items[index].rank > rank && squares_sound(tree, index) == SQUARE_MIXED) {
        const map_square *square = &tree->items[index];
        const int32_t half = 1 << (square->rank - 1);
        index = square->children + (column >= square->west + half ? 1 : 0) +
                (row >= square->north + half ? 2 : 0);
    }
    tree->fairway->work += 6;
    return index;
}

uint32_t squares_find_at(square_tree *tree, vec2 point) {
    return squares_find(tree, (int32_t)floor(point.x / tree->finest),
                        (int32_t)floor(point.z / tree->finest), 0);
}

vec2 squares_snap(const square_tree *tree, vec2 point) {
    return (vec2){(floor(point.x / tree->finest) + 0.5) * tree->finest,
                  (floor(point.z / tree->finest) + 0.5) * tree->finest};
}
