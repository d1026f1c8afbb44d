/* An island: boats that contacts or ropes connect, directly or through other boats, and that are
 * solved together. */
#ifndef SIM_CONTACT_ISLAND_H
#define SIM_CONTACT_ISLAND_H

#include "sim/contact/rules.h"

/* The solver's budget for an island. Half is reserved for contacts with the level. */
enum {
    ISLAND_BASE_CONTACTS = 160,
    ISLAND_CONTACTS_PER_BOAT = 24,
    ISLAND_BASE_ROWS = 640,
    ISLAND_ROWS_PER_BOAT = 80,
};

/* A boat of an island. */
typedef struct member {
    body body; /* The first field, so that member_of can cast. */
    uint32_t index;
    uint32_t manifolds_owned;
    motion start;
    motion queried;       /* The motion for which its contacts with the level were found. */
    motion solved;        /* Holds `body.now` while a rebound is tried, or an overlap undone. */
    int64_t impact_speed; /* Q20 m/s: the hardest impact of this tick. */
    bool disturbed;       /* Another boat or depenetration pushed it, so it must wake. */

    /* Union-find: an island's root is its first member, and holds the list of its manifolds. */
    struct member *root, *next;
    manifold *manifolds;
} member;

static inline member *member_of(body *b) {
    return (member *)b;
}

/* Solves an island, and writes its motion, flags, damage and events to the world. */
void island_solve(sim_world *world, const contact_rules *rules, member *root, solver *s);

#endif
