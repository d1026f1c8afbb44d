#include "sim/contact/broadphase.h"

#include "sim/state/boat.h"

#include <stdlib.h>
#include <string.h>

#define NO_BOAT UINT32_MAX
#define BOX(cache, index, side) ((cache)->boxes[(index) / BLOCK_BOATS].side[(index) % BLOCK_BOATS])

enum {
    PAIRS_PER_BOAT = 32,
    SLACK = 2 << 16,   /* Q16 m. */
    MAX_OVERSIZED = 8, /* Large boats that stay out of the grid, to keep its cells small. */
};

static uint32_t grid_side(uint32_t boats) {
    return 4U << fixed_bit_length(boats) / 2;
}

bool broadphase_init(broadphase *cache, uint32_t max_boats) {
    *cache = (broadphase){.capacity = PAIRS_PER_BOAT * max_boats + 1};
    cache->boxes = calloc(max_boats / BLOCK_BOATS + 1, sizeof *cache->boxes);
    const size_t room = (size_t)max_boats + BLOCK_BOATS;
    cache->x = calloc(3 * room, sizeof *cache->x);
    if (cache->x == NULL) {
        return false;
    }
    cache->z = cache->x + room;
    cache->reach = cache->z + room;
    cache->pairs = calloc(cache->capacity, sizeof *cache->pairs);
    cache->grid.cells =
        calloc((size_t)grid_side(max_boats) * grid_side(max_boats), sizeof *cache->grid.cells);
    cache->grid.next = calloc(max_boats + 1, sizeof *cache->grid.next);
    return cache->boxes != NULL && cache->pairs != NULL && cache->grid.cells != NULL &&
           cache->grid.next != NULL;
}

void broadphase_free(broadphase *cache) {
    free(cache->boxes);
    free(cache->x);
    free(cache->pairs);
    free(cache->grid.cells);
    free(cache->grid.next);
}

/* Sets each boat's reach, and returns whether every boat is still within its fat box. A shift
 * stands in for multiplying by the tick's length, so that the loop needs no wide arithmetic. */
OUT_OF_LINE static bool measure_reach(int32_t *restrict reaches, const map_boxes *boxes,
                                      const boat_block *boats, const int32_t *radii,
                                      int32_t travel_shift) {
    int32_t outside = 0;
    for (int i = 0; i < BLOCK_BOATS; i++) {
        const int32_t speed = abs(boats->vx[i]) + abs(boats->vy[i]) + abs(boats->vz[i]);
        const int32_t reach = radii[i] + (speed >> travel_shift) + (int32_t)CONTACT_MARGIN;
        reaches[i] = reach;
        outside |=
            (boats->id[i] != 0) &
            ((boats->x[i] - reach < boxes->west[i]) | (boats->x[i] + reach > boxes->east[i]) |
             (boats->z[i] - reach < boxes->north[i]) | (boats->z[i] + reach > boxes->south[i]));
    }

    return outside == 0;
}

OUT_OF_LINE static void fatten_boxes(map_boxes *restrict boxes, const boat_block *boats,
                                     const int32_t *reaches) {
    for (int i = 0; i < BLOCK_BOATS; i++) {
        const int32_t reach = reaches[i] + SLACK;
        const int32_t east = boats->vx[i] >> 5,
                      south = boats->vz[i] >> 5; /* Half a second's run. */
        boxes->west[i] = boats->x[i] - reach + (east < 0 ? east : 0);
        boxes->east[i] = boats->x[i] + reach + (east > 0 ? east : 0);
        boxes->north[i] = boats->z[i] - reach + (south < 0 ? south : 0);
        boxes->south[i] = boats->z[i] + reach + (south > 0 ? south : 0);
    }
}

static int size_bits(const broadphase *cache, uint32_t boat) {
    return fixed_bit_length(fixed_max(BOX(cache, boat, east) - BOX(cache, boat, west),
                                      BOX(cache, boat, south) - BOX(cache, boat, north)));
}

static int choose_cell_bits(const broadphase *cache) {
    uint32_t with_bits[32] = {0};
    for (uint32_t boat = 0; boat < cache->boat_count; boat++) {
        with_bits[size_bits(cache, boat)]++;
    }
    int bits = 31;
    for (uint32_t oversized = with_bits[bits]; bits > 18 && oversized <= MAX_OVERSIZED;
         oversized += with_bits[bits]) {
        bits--;
    }
    return bits;
}

static void try_pair(broadphase *cache, uint32_t a, uint32_t b) {
    ASSERT(a < b && b < cache->boat_count);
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

static void try_list(broadphase *cache, uint32_t a, uint32_t head) {
    for (uint32_t b = head; b != NO_BOAT && !cache->overflowed; b = cache->grid.next[b]) {
        try_pair(cache, a, b);
    }
}

static uint32_t *cell_at(const pair_grid *g, int64_t column, int64_t row) {
    ASSERT((g->side & (g->side - 1)) == 0);
    return &g->cells[((uint32_t)row & (g->side - 1)) * g->side +
                     ((uint32_t)column & (g->side - 1))];
}

/* A boat is in the cell of its box's north-west corner. */
static uint32_t *cell_near(const broadphase *cache, uint32_t boat, int east, int south) {
    const int bits = cache->grid.cell_bits;
    return cell_at(&cache->grid, (BOX(cache, boat, west) >> bits) + east,
                   (BOX(cache, boat, north) >> bits) + south);
}

/* Pairs a boat with the boats already in the grid, which all have higher indices, and then inserts
 * it. */
static void add_boat(broadphase *cache, uint32_t a) {
    pair_grid *g = &cache->grid;
    uint32_t *list = &g->oversized;
    if (size_bits(cache, a) > g->cell_bits) {
        for (uint32_t b = cache->boat_count - 1; b > a; b--) {
            try_pair(cache, a, b);
        }
    } else {
        try_list(cache, a, g->oversized);
        for (int south = -1; south <= 1; south++) {
            for (int east = -1; east <= 1; east++) {
                try_list(cache, a, *cell_near(cache, a, east, south));
            }
        }
        list = cell_near(cache, a, 0, 0);
    }
    cache->grid.next[a] = *list;
    *list = a;
}

void broadphase_refresh(broadphase *cache, const sim_world *world) {
    const uint32_t blocks = store_block_count(&world->stores[ENTITY_BOAT]);
    bool valid = cache->boat_count == world_boat_count(world) && !cache->overflowed;
    for (uint32_t i = 0; i < blocks; i++) {
        const boat_block *boats = world_block(world, i);
        const size_t first = (size_t)i * BLOCK_BOATS;
        memcpy(cache->x + first, boats->x, sizeof boats->x);
        memcpy(cache->z + first, boats->z, sizeof boats->z);
        valid &= measure_reach(cache->reach + first, &cache->boxes[i], boats,
                               world->constants[i]->radius, world->level->tick.travel_shift);
    }
    if (valid) {
        return;
    }
    for (uint32_t i = 0; i < blocks; i++) {
        fatten_boxes(&cache->boxes[i], world_block(world, i),
                     cache->reach + (size_t)i * BLOCK_BOATS);
    }
    cache->boat_count = world_boat_count(world);
    cache->count = 0;
    cache->overflowed = false;
    pair_grid *g = &cache->grid;
    *g = (pair_grid){choose_cell_bits(cache), grid_side(cache->boat_count), NO_BOAT, g->cells,
                     g->next};
    memset(g->cells, 0xff, (size_t)g->side * g->side * sizeof *g->cells);
    for (uint32_t a = cache->boat_count; a-- > 0;) {
        add_boat(cache, a);
    }
}

typedef struct near_search {
    const sim_world *world;
    vec3 point;
    int64_t reach;
    uint32_t *boats;
    uint32_t count, capacity;
} near_search;

/* Tests the hull's bounding sphere and not its fat box, so that the result does not depend on when
 * the boxes were last rebuilt. */
static void search_list(const pair_grid *g, uint32_t head, near_search *s) {
    for (uint32_t boat = head; boat != NO_BOAT; boat = g->next[boat]) {
        if (vec3_largest(vec3_sub(boat_center_at(s->world, boat), s->point)) >
            boat_class_at(s->world, boat)->radius + s->reach) {
            continue;
        }
        uint32_t at = s->count;
        s->count += s->count < s->capacity;
        for (; at > 0 && s->boats[at - 1] > boat; at--) {
            if (at < s->capacity) {
                s->boats[at] = s->boats[at - 1];
            }
        }
        if (at < s->capacity) {
            s->boats[at] = boat;
        }
    }
}

uint32_t broadphase_near(const broadphase *cache, const sim_world *world, vec3 point, int64_t reach,
                         uint32_t *boats, uint32_t capacity) {
    ASSERT(cache->boat_count == world_boat_count(world));
    const pair_grid *g = &cache->grid;
    near_search s = {world, point, reach, boats, 0, capacity};
    if (cache->boat_count == 0) {
        return 0;
    }
    const int64_t west = ((point.x - reach) >> g->cell_bits) - 1,
                  north = ((point.z - reach) >> g->cell_bits) - 1;
    const int64_t east = fixed_min((point.x + reach) >> g->cell_bits, west + g->side - 1);
    const int64_t south = fixed_min((point.z + reach) >> g->cell_bits, north + g->side - 1);
    search_list(g, g->oversized, &s);
    for (int64_t row = north; row <= south; row++) {
        for (int64_t column = west; column <= east; column++) {
            search_list(g, *cell_at(g, column, row), &s);
        }
    }
    return s.count;
}
