/* What a boat carries, and where, for those who show it. Points are Q16 m in the hull's frame, from
 * the middle of the design waterline. */
#ifndef SIM_QUERY_LOAD_H
#define SIM_QUERY_LOAD_H

#include "sim/state/bilge.h"

typedef struct compartment_reading {
    int64_t aft, fore; /* The z of its ends. */
    int64_t volume;    /* Q16 m^3. */
    int64_t flood;     /* Q24: how full it is. */
} compartment_reading;

typedef struct load_reading {
    vec3 cargo_at;
    uint32_t compartment_count, hole_count;
    compartment_reading compartments[MAX_COMPARTMENTS]; /* From the bow. */
    boat_hole holes[MAX_HOLES];
} load_reading;

/* A boat of physics 1 has no compartments. */
load_reading boat_read_load(const sim_world *world, const sim_boat *boat);

#endif
