#include "sim/contact/pairs.h"

#include "sim/world/boat.h"

#include <stdlib.h>
#include <string.h>

#define NO_BOAT UINT32_MAX
#define BOX(cache, index, side) ((cache)->boxes[(index) / BLOCK_BOATS].side[(index) % BLOCK_BOATS])

enum {
    PAIRS_PER_BOAT = 32,
    SLACK = 2 << 16,   /* Q16 m. */
    MAX_OVERSIZED = 8, /* Boats that are tried against all others, so as not to coarsen the grid. */
};

/* The grid wraps round, so that it can be small whatever the size of the level. */
typedef struct grid {
    int cell_bits;
    uint32_t side;
    uint32_t oversized; /* The head of their list. */
} grid;

static uint32_t grid_side(uint32_t boats) {
    return 4U << fixed_bit_length(boats) / 2;
}

bool pairs_init(pair_cache *cache, uint32_t max_boats) {
    *cache = (pair_cache){.capacity = PAIRS_PER_BOAT * max_boats + 1};
    cache->boxes = calloc(max_boats / BLOCK_BOATS + 1, sizeof *cache->boxes);
    cache->pairs = calloc(cache->capacity, sizeof *cache->pairs);
    cache->cells =
        calloc((size_t)grid_side(max_boats) * grid_side(max_boats), sizeof *cache->cells);
    cache->next_in_cell = calloc(max_boats + 1, sizeof *cache->next_in_cell);
    return cache->boxes != NULL && cache->pairs != NULL && cache->cells != NULL &&
           cache->next_in_cell != NULL;
}

void pairs_free(pair_cache *cache) {
    free(cache->boxes);
    free(cache->pairs);
    free(cache->cells);
    free(cache->next_in_cell);
}

static bool all_within(const map_boxes *boxes, const boat_block *boats, const rig_block *rigs,
                       tick_constants tick) {
    int32_t outside = 0;
    for (int i = 0; i < BLOCK_BOATS; i++) {
        const int32_t reach = reach_in_tick(boats, rigs, i, &tick);
        outside |=
            (boats->id[i] != 0) &
            ((boats->x[i] - reach < boxes->west[i]) | (boats->x[i] + reach > boxes->east[i]) |
             (boats->z[i] - reach < boxes->north[i]) | (boats->z[i] + reach > boxes->south[i]));
    }
    return outside == 0;
}

static void draw_boxes(map_boxes *restrict boxes, const boat_block *restrict boats,
                       const rig_block *restrict rigs, tick_constants tick) {
    for (int i = 0; i < BLOCK_BOATS; i++) {
        const int32_t reach = reach_in_tick(boats, rigs, i, &tick) + SLACK;
        const int32_t east = boats->vx[i] >> 5,
                      south = boats->vz[i] >> 5; /* Half a second's run. */
        boxes->west[i] = boats->x[i] - reach + (east < 0 ? east : 0);
        boxes->east[i] = boats->x[i] + reach + (east > 0 ? east : 0);
        boxes->north[i] = boats->z[i] - reach + (south < 0 ? south : 0);
        boxes->south[i] = boats->z[i] + reach + (south > 0 ? south : 0);
    }
}

static int size_bits(const pair_cache *cache, uint32_t boat) {
    return fixed_bit_length(fixed_max(BOX(cache, boat, east) - BOX(cache, boat, west),
                                      BOX(cache, boat, south) - BOX(cache, boat, north)));
}

static int choose_cell_bits(const pair_cache *cache) {
    uint32_t with_bits[32] = {0};
    for (uint32_t boat = 0; boat < cache->boat_count; boat++) {
        with_bits[size_bits(cache, boat)]++;
    }
    int bits = 31;
    for (uint32_t oversized = with_bits[bits]; bits > 0 && oversized <= MAX_OVERSIZED;
         oversized += with_bits[bits]) {
        bits--;
    }
    return bits;
}

static void try_pair(pair_cache *cache, uint32_t a, uint32_t b) {
    if (BOX(cache, a, west) > BOX(cache, b, east) || BOX(cache, b, west) > BOX(cache, a, east) ||
        BOX(cache, a, north) > BOX(cache, b, south) ||
        BOX(cache, b, north) > BOX(cache, a, south)) {
        return;
    }
    if (cache->count == cache->capacity) {
        cache->overflowed = true;
        return;
    }
    uint32_t at = cache->count++;
    for (; at > 0 && cache->pairs[at - 1].a == a && cache->pairs[at - 1].b < b; at--) {
        cache->pairs[at] = cache->pairs[at - 1];
    }
    cache->pairs[at] = (boat_pair){a, b};
}

static void try_list(pair_cache *cache, uint32_t a, uint32_t head) {
    for (uint32_t b = head; b != NO_BOAT; b = cache->next_in_cell[b]) {
        try_pair(cache, a, b);
    }
}

static uint32_t *cell_near(const pair_cache *cache, const grid *g, uint32_t boat, int east,
                           int south) {
    const uint32_t column =
        (uint32_t)((BOX(cache, boat, west) >> g->cell_bits) + east) & (g->side - 1);
    const uint32_t row =
        (uint32_t)((BOX(cache, boat, north) >> g->cell_bits) + south) & (g->side - 1);
    return &cache->cells[row * g->side + column];
}

/* Tries a boat against those already in the grid, which all come after it, and then adds it. */
static void add_boat(pair_cache *cache, grid *g, uint32_t a) {
    uint32_t *list = &g->oversized;
    if (size_bits(cache, a) > g->cell_bits) {
        for (uint32_t b = cache->boat_count - 1; b > a; b--) {
            try_pair(cache, a, b);
        }
    } else {
        try_list(cache, a, g->oversized);
        for (int south = -1; south <= 1; south++) {
            for (int east = -1; east <= 1; east++) {
                try_list(cache, a, *cell_near(cache, g, a, east, south));
            }
        }
        list = cell_near(cache, g, a, 0, 0);
    }
    cache->next_in_cell[a] = *list;
    *list = a;
}

void pairs_refresh(pair_cache *cache, const sim_world *world) {
    const uint32_t blocks = store_block_count(&world->stores[ENTITY_BOAT]);
    bool valid = cache->boat_count == world_boat_count(world) && !cache->overflowed;
    for (uint32_t i = 0; valid && i < blocks; i++) {
        valid = all_within(&cache->boxes[i], world_block(world, i), &world->rigs[i],
                           world->level->tick);
    }
    if (valid) {
        return;
    }
    for (uint32_t i = 0; i < blocks; i++) {
        draw_boxes(&cache->boxes[i], world_block(world, i), &world->rigs[i], world->level->tick);
    }
    cache->boat_count = world_boat_count(world);
    cache->count = 0;
    cache->overflowed = false;
    grid g = {choose_cell_bits(cache), grid_side(cache->boat_count), NO_BOAT};
    memset(cache->cells, 0xff, (size_t)g.side * g.side * sizeof *cache->cells);
    for (uint32_t a = cache->boat_count; a-- > 0 && !cache->overflowed;) {
        add_boat(cache, &g, a);
    }
}
