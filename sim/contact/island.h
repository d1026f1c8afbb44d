/* Boats that touch, directly or through others, and are solved together. */
#ifndef SIM_CONTACT_ISLAND_H
#define SIM_CONTACT_ISLAND_H

#include "sim/contact/solver.h"
#include "sim/state/world.h"

/* What the solver may spend on a island. Half is kept for contacts with the level. */
enum {
    ISLAND_BASE_CONTACTS = 160,
    ISLAND_CONTACTS_PER_BOAT = 24,
    ISLAND_BASE_ROWS = 640,
    ISLAND_ROWS_PER_BOAT = 80,
};

typedef struct member {
    body body; /* First, so that a solver's body leads back to its member. */
    uint32_t index;
    uint32_t touches_owned;
    motion start;
    motion surveyed; /* What its contacts with the level were found for. */
    int64_t hardest; /* Q20 m/s: the worst blow of this tick. */
    bool disturbed;  /* Something pushed it. */

    /* A island is led by its first member, which holds its touches. */
    struct member *leader, *next;
    touch *touches;
} member;

static inline member *member_of(body *b) {
    return (member *)b;
}

/* Solves a island, and writes its motion, flags, damage and events to the world. */
void island_solve(sim_world *world, member *leader, solver *s);

#endif
