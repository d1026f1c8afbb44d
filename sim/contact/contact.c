#include "sim/contact/contact.h"

#include "sim/contact/broadphase.h"
#include "sim/contact/island.h"
#include "sim/contact/narrowphase.h"
#include "sim/number/sparse.h"
#include "sim/query/ropes.h"
#include "sim/query/waters.h"
#include "sim/state/boat.h"
#include "sim/state/solids.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A manifold between two boats is charged to the smaller boat. Further manifolds of a boat that
     * has this many are
     * dropped. */
    MANIFOLDS_PER_BOAT = 24
};

struct contact_stage {
    const contact_rules *rules;
    broadphase pairs;
    member *members;  /* One for each boat, filled in on first use in a tick. */
    uint16_t *filled; /* For each block, a bit for each member that is filled in. */
    uint16_t *paired; /* For each block, a bit for each boat with a manifold or a rope. */
    manifold *manifolds;
    uint32_t manifold_count;
    solver solver;
};

contact_stage *contact_create(uint32_t max_boats, uint32_t max_ropes) {
    contact_stage *stage = calloc(1, sizeof *stage);
    if (stage == NULL) {
        return NULL;
    }
    const size_t boats = (size_t)max_boats + 1;
    stage->members = malloc(boats * sizeof *stage->members);
    stage->filled = calloc(boats / BLOCK_BOATS + 1, sizeof *stage->filled);
    stage->paired = calloc(boats / BLOCK_BOATS + 1, sizeof *stage->paired);
    stage->manifolds =
        sparse_allocate(boats * MANIFOLDS_PER_BOAT + max_ropes, sizeof *stage->manifolds);
    stage->solver.contacts =
        sparse_allocate(ISLAND_BASE_CONTACTS + boats * ISLAND_CONTACTS_PER_BOAT, sizeof(contact));
    stage->solver.rows =
        sparse_allocate(ISLAND_BASE_ROWS + boats * ISLAND_ROWS_PER_BOAT, sizeof(solver_row));
    if (!broadphase_init(&stage->pairs, max_boats) || stage->members == NULL ||
        stage->filled == NULL || stage->paired == NULL || stage->manifolds == NULL ||
        stage->solver.contacts == NULL || stage->solver.rows == NULL) {
        contact_destroy(stage);
        return NULL;
    }
    return stage;
}

void contact_destroy(contact_stage *stage) {
    if (stage != NULL) {
        broadphase_free(&stage->pairs);
        free(stage->members);
        free(stage->filled);
        free(stage->paired);
        free(stage->manifolds);
        free(stage->solver.contacts);
        free(stage->solver.rows);
        free(stage);
    }
}

broadphase *contact_broadphase(contact_stage *stage) {
    return &stage->pairs;
}

/* Sets a boat's bit, and tells whether it was clear. */
static bool mark(uint16_t *bits, uint32_t index) {
    const unsigned bit = 1U << index % BLOCK_BOATS, before = bits[index / BLOCK_BOATS];
    bits[index / BLOCK_BOATS] = (uint16_t)(before | bit);
    return (before & bit) == 0;
}

static void fill_member(const sim_world *world, uint32_t index, member *m) {
    const int32_t flags = BOAT(world, index, flags);
    m->body.class = boat_class_at(world, index);
    m->body.frame = boat_pose_at(world, index);
    m->start = m->body.now = (motion){boat_velocity_at(world, index), boat_spin_at(world, index)};
    m->body.mass = boat_mass_at(world, index);
    m->body.friction = (flags & BOAT_ROLLING) != 0 ? 0 : m->body.class->friction;
    m->body.moored = (flags & BOAT_MOORED) != 0;
    m->body.spin_locked = m->disturbed = false;
    m->index = index;
    m->manifolds_owned = 0;
    m->impact_speed = 0;
    m->root = m;
    m->next = NULL;
    m->manifolds = NULL;
}

static inline member *member_at(const sim_world *world, uint32_t index) {
    member *m = &world->contact->members[index];
    if (mark(world->contact->filled, index)) {
        fill_member(world, index, m);
    }
    return m;
}

static member *root_of(member *m) {
    while (m->root != m) {
        m = m->root = m->root->root;
    }
    return m;
}

static void merge_islands(contact_stage *stage, member *a, member *b) {
    member *first = root_of(a), *second = root_of(b);
    if (first < second) {
        second->root = first;
    } else {
        first->root = second;
    }
    mark(stage->paired, a->index);
    mark(stage->paired, b->index);
}

static void collide_pair(sim_world *world, uint32_t first, uint32_t second) {
    ASSERT(first < second);
    if ((BOAT(world, first, flags) & BOAT(world, second, flags) & BOAT_ASLEEP) != 0) {
        return;
    }
    contact_stage *stage = world->contact;
    member *a = member_at(world, first), *b = member_at(world, second);
    member *owner = a->body.class->radius < b->body.class->radius ? a : b;
    const uint32_t room = MANIFOLDS_PER_BOAT - owner->manifolds_owned;
    const uint32_t count = room == 0
                               ? 0
                               : narrowphase_boats(world->level, stage->rules, &a->body, &b->body,
                                                   &stage->manifolds[stage->manifold_count], room);
    ASSERT(count <= room);
    if (count > 0) {
        stage->manifold_count += count;
        owner->manifolds_owned += count;
        merge_islands(stage, a, b);
        world_link(world, ENTITY_BOAT, BOAT(world, first, id), ENTITY_BOAT,
                   BOAT(world, second, id));
    }
}

static void collide_pairs(sim_world *world) {
    const broadphase *cache = &world->contact->pairs;
    for (uint32_t i = cache->count; !cache->overflowed && i-- > 0;) {
        if (broadphase_within_reach(cache, cache->pairs[i].a, cache->pairs[i].b)) {
            collide_pair(world, cache->pairs[i].a, cache->pairs[i].b);
        }
    }
    for (uint32_t a = 0; cache->overflowed && a < cache->boat_count; a++) {
        for (uint32_t b = a + 1; b < cache->boat_count; b++) {
            if (broadphase_within_reach(cache, a, b)) {
                collide_pair(world, a, b);
            }
        }
    }
}

static void add_ropes(sim_world *world) {
    contact_stage *stage = world->contact;
    for (uint32_t i = 0; i < world_count(world, ENTITY_ROPE); i++) {
        uint32_t boat = 0;
        int32_t other = 0;
        if (!rope_boats(world, world_rope(world, i), &boat, &other)) {
            continue;
        }
        const uint32_t far = other >= 0 ? (uint32_t)other : boat;
        if ((BOAT(world, boat, flags) & BOAT(world, far, flags) & BOAT_ASLEEP) == 0) {
            member *a = member_at(world, boat), *b = member_at(world, far);
            stage->manifolds[stage->manifold_count++] =
                narrowphase_rope(world, i, &a->body, other >= 0 ? &b->body : NULL);
            merge_islands(stage, a, b);
        }
    }
}

/* Links members and manifolds into the lists of their islands' roots. Going backwards leaves each
 * list in order. */
static void form_islands(contact_stage *stage, uint32_t blocks) {
    for (uint32_t i = stage->manifold_count; i-- > 0;) {
        member *root = root_of(member_of(stage->manifolds[i].a));
        stage->manifolds[i].next = root->manifolds;
        root->manifolds = &stage->manifolds[i];
    }
    for (uint32_t block = blocks; block-- > 0;) {
        for (int64_t bits = stage->paired[block]; bits != 0;) {
            const int at = fixed_bit_length(bits) - 1;
            member *m = &stage->members[block * BLOCK_BOATS + (uint32_t)at], *root = root_of(m);
            if (m != root) {
                m->next = root->next;
                root->next = m;
            }
            bits -= ONE(at);
        }
    }
}

/* A bit for each boat of a block that is awake and might reach the level. */
static unsigned near_level(const sim_world *world, uint32_t block) {
    const boat_block *boats = world_block(world, block);
    const sim_level *level = world->level;
    const tick_constants tick = level->tick;
    const int32_t top = solids_top(&world->environment);
    const int32_t *reaches = world->contact->pairs.reach + (size_t)block * BLOCK_BOATS;
    int32_t low[BLOCK_BOATS], at_wall[BLOCK_BOATS], any = 0;
    for (int i = 0; i < BLOCK_BOATS; i++) {
        const int32_t awake = (boats->id[i] != 0) & ((boats->flags[i] & BOAT_ASLEEP) == 0);

        low[i] = awake & (boats->y[i] - reaches[i] <= top);
        at_wall[i] = awake & ((abs(boats->x[i]) + reaches[i] >= tick.half_width) |
                              (abs(boats->z[i]) + reaches[i] >= tick.half_depth));
        any |= low[i] | at_wall[i];
    }
    unsigned bits = 0;
    for (int i = 0; any != 0 && i < BLOCK_BOATS; i++) {
        const bounds room = {{boats->x[i], boats->y[i], boats->z[i]},
                             {reaches[i], reaches[i], reaches[i]}};
        bits |= (unsigned)(at_wall[i] != 0 ||
                           (low[i] != 0 && solids_or_ground_near(&world->environment, room)))
                << i;
    }
    return bits;
}

/* The same for the edge or the floor of a body of water. */
static unsigned near_water_limits(const sim_world *world, uint32_t block) {
    const boat_block *boats = world_block(world, block);
    const int32_t *reaches = world->contact->pairs.reach + (size_t)block * BLOCK_BOATS;
    unsigned bits = 0;
    for (int i = 0; i < BLOCK_BOATS && boats->id[i] != 0; i++) {
        const vec3 center = {boats->x[i], boats->y[i], boats->z[i]};
        bits |= (unsigned)((boats->flags[i] & BOAT_ASLEEP) == 0 &&
                           water_limit_is_near(world, center, reaches[i]))
                << i;
    }
    return bits;
}

void contact_resolve(sim_world *world, const contact_rules *rules) {
    contact_stage *stage = world->contact;
    const bool has_limits =
        world->environment.has_edges || environment_has_floors(&world->environment);
    stage->rules = rules;
    const uint32_t blocks = store_block_count(&world->stores[ENTITY_BOAT]);
    memset(stage->filled, 0, blocks * sizeof *stage->filled);
    memset(stage->paired, 0, blocks * sizeof *stage->paired);
    stage->manifold_count = 0;
    stage->solver.tick_rate = world->level->desc.tick_rate;
    broadphase_refresh(&stage->pairs, world);
    add_ropes(world);
    if (world->level->desc.boat_contact != 0) {
        collide_pairs(world);
    }
    ASSERT(stage->manifold_count <=
           MANIFOLDS_PER_BOAT * world_boat_count(world) + world_count(world, ENTITY_ROPE));
    form_islands(stage, blocks);
    for (uint32_t block = 0; block < blocks; block++) {
        unsigned bits = stage->paired[block] | near_level(world, block) |
                        (has_limits ? near_water_limits(world, block) : 0);
        for (; bits != 0; bits &= bits - 1) {
            member *m = member_at(world, block * BLOCK_BOATS + (uint32_t)__builtin_ctz(bits));
            if (m->root == m) {
                island_solve(world, rules, m, &stage->solver);
            }
        }
    }
}
