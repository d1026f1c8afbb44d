/* The broadphase: which pairs of boats are near enough for the narrowphase to test.
 *
 * Each boat gets a fat box on the map, with room for its next half second. The pairs whose boxes
 * overlap are kept until some boat leaves its box. The list is always a superset of the pairs that
 * touch, in order of id, so no result depends on when the list was built. */
#ifndef SIM_CONTACT_BROADPHASE_H
#define SIM_CONTACT_BROADPHASE_H

#include "sim/state/boat_block.h"
#include "sim/state/world.h"

typedef struct boat_pair {
    uint32_t a, b; /* Indices, with a < b. */
} boat_pair;

/* Q16 m. */
typedef struct map_boxes {
    int32_t west[BLOCK_BOATS], east[BLOCK_BOATS], north[BLOCK_BOATS], south[BLOCK_BOATS];
} map_boxes;

/* The grid wraps round, so that it can be small whatever the size of the level. */
typedef struct pair_grid {
    int cell_bits;
    uint32_t side;
    uint32_t oversized; /* The head of the list of boats that are larger than a cell. */
    uint32_t *cells, *next;
} pair_grid;

typedef struct broadphase {
    uint32_t boat_count; /* When the boxes were built. */
    map_boxes *boxes;
    /* Each boat's centre, and how far from it any part can be in this tick, with the margin. Q16
     * m. */
    int32_t *x, *z, *reach;
    boat_pair *pairs; /* In reverse order. */
    uint32_t count, capacity;
    bool overflowed; /* In a heap too dense to list, every pair is a candidate. */
    pair_grid grid;
} broadphase;

bool broadphase_init(broadphase *cache, uint32_t max_boats);
void broadphase_free(broadphase *cache);

void broadphase_refresh(broadphase *cache, const sim_world *world);

/* On the map only, since height seldom rules a pair out. */
static inline bool broadphase_within_reach(const broadphase *cache, uint32_t a, uint32_t b) {
    const int64_t east = (cache->x[a] >> 2) - (cache->x[b] >> 2),
                  south = (cache->z[a] >> 2) - (cache->z[b] >> 2);
    const int64_t reach = (cache->reach[a] + cache->reach[b]) >> 2;
    return east * east + south * south <= reach * reach;
}

/* Lists, in order, the first boats whose hulls might come within `reach` of a point in this tick,
 * and returns how many. Q16 m. */
uint32_t broadphase_near(const broadphase *cache, const sim_world *world, vec3 point, int64_t reach,
                         uint32_t *boats, uint32_t capacity);

/* The speculative margin: shapes this near get a contact even if they are not closing. Q16 m. */
#define CONTACT_MARGIN THOUSANDTHS(20, 16)

#endif
