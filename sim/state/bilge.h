/* The water in a boat's compartments and the holes in its hull, unpacked from its fields. */
#ifndef SIM_STATE_BILGE_H
#define SIM_STATE_BILGE_H

#include "sim/level/compiled_class.h"
#include "sim/state/world.h"

enum {
    MAX_HOLES = MAX_COMPARTMENTS
};

typedef struct boat_hole {
    uint32_t compartment;
    vec3 point;   /* Q16 m from the centre of mass. */
    int64_t area; /* Q24 m^2. */
} boat_hole;

typedef struct bilge {
    const compiled_class *class;
    int64_t water[MAX_COMPARTMENTS]; /* Q24 shares of the whole hull, from the bow. */
    boat_hole holes[MAX_HOLES];
    uint32_t hole_count;
} bilge;

bilge bilge_of(const compiled_class *class, const sim_boat *boat);
bilge bilge_at(const sim_world *world, uint32_t index);

/* Stores the water; and the holes, whose places and areas it rounds. */
void bilge_store(sim_world *world, uint32_t index, const bilge *b);
void bilge_store_holes(sim_world *world, uint32_t index, const bilge *b);

int64_t bilge_total(const bilge *b);

/* Takes a Q24 amount from the compartments by the water in each, or adds it by the room in each. */
void bilge_drain(bilge *b, int64_t amount);
void bilge_fill(bilge *b, int64_t amount);

#endif
