/* A fairway as a quadtree, which is split only where a search goes. A square's `rank` is how many
 * times its side has doubled from the finest, which is half the beam. */
#ifndef SERVER_ROUTE_SQUARES_H
#define SERVER_ROUTE_SQUARES_H

#include "server/route/fairway.h"

enum {
    SQUARES_MAX = 1 << 20
};

typedef enum square_state {
    SQUARE_UNSOUNDED,
    SQUARE_CLEAR,
    SQUARE_MIXED,
    SQUARE_FOUL,    /* And too small to split. */
    SQUARE_REACHED, /* Clear, and the search has been there. */
} square_state;

typedef struct map_square {
    int32_t west, north; /* In sides of the finest. */
    uint32_t children;   /* The first of four, if it is mixed. */
    uint8_t rank, state;

    /* The search's own, once it is reached. */
    uint8_t end; /* From which. */
    uint32_t previous;
    float x, z, cost;
} map_square;

typedef struct square_tree {
    sim_fairway *fairway;
    double finest;
    uint8_t roomy_rank; /* From this up, a clear square has all the sea room that the boat likes. */
    bool is_full;       /* So some mixed square has been taken for foul. */
    map_square *items;  /* The root is first. Sounding may move them. */
    uint32_t count, capacity;
} square_tree;

bool squares_init(square_tree *tree, sim_fairway *fairway); /* False without memory. */
void squares_free(square_tree *tree);

square_state squares_sound(square_tree *tree, uint32_t index);

/* The square of a rank that holds a finest one; or a larger that does, if that is not mixed. */
uint32_t squares_find(square_tree *tree, int32_t column, int32_t row, uint8_t rank);
uint32_t squares_find_at(square_tree *tree, vec2 point);

static inline double squares_side(const square_tree *tree, uint8_t rank) {
    return tree->finest * (1 << rank);
}

static inline vec2 squares_middle(const square_tree *tree, const map_square *square) {
    const double half = (1 << square->rank) / 2.0;
    return (vec2){(square->west + half) * tree->finest, (square->north + half) * tree->finest};
}

/* The middle of the finest square at a point. */
vec2 squares_snap(const square_tree *tree, vec2 point);

#endif
