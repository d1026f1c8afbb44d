/* Ray casts. Points are Q16 m, within the range of a position. */
#ifndef SIM_QUERY_RAYCAST_H
#define SIM_QUERY_RAYCAST_H

#include "sim/state/world.h"

typedef enum hit_kind {
    HIT_GROUND = 1 << 0,
    HIT_SOLID = 1 << 1,
    HIT_BOAT = 1 << 2,
    HIT_WATER = 1 << 3, /* The calm surface, from above. */
} hit_kind;

typedef struct sim_hit {
    hit_kind kind;
    int64_t share; /* Q30: how far along the segment. */
    vec3 point;
    vec3 normal; /* Q30. */
    int32_t id;  /* A boat's or a body of water's, or the index of a solid. */
} sim_hit;

/* The first thing, of those `kinds`, that a segment enters. A shape that the segment starts inside
 * is not hit. The segment passes through the boat `ignored`, which may be 0. */
bool world_raycast(const sim_world *world, vec3 from, vec3 to, unsigned kinds, sim_id ignored,
                   sim_hit *hit);

/* The same for a short stretch of a projectile's flight. The water has its waves here, and a boat
 * that has moved over the start of the stretch is hit too. */
bool world_raycast_flight(const sim_world *world, vec3 from, vec3 to, unsigned kinds,
                          sim_id ignored, sim_hit *hit);

bool raycast_solids(const sim_world *world, vec3 from, vec3 to, sim_hit *hit);

#endif
