/* A hull's points against the bed, and against the floor of a raised body of water. Q16 m. */
#ifndef SIM_CONTACT_GROUND_H
#define SIM_CONTACT_GROUND_H

#include "sim/contact/rules.h"
#include "sim/query/waters.h"

/* One of a hull's ground points, and its travel in this tick. */
typedef struct point_path {
    body *boat;
    vec3 arm, from, travel;
} point_path;

manifold point_manifold(const point_path *point, vec3 normal, int64_t gap);

/* What lies under the box that a hull sweeps in a tick. */
typedef struct ground_under {
    const sim_world *world;
    const contact_rules *rules;
    int64_t ceiling; /* None of it is higher. */
    int64_t grain;
    bool hollowed, floored;
    int64_t hull_height; /* A floor that is above this is overhead. */
} ground_under;

ground_under ground_under_hull(const sim_world *world, const contact_rules *rules, const body *boat,
                               bounds swept);

void ground_collide(const ground_under *ground, const point_path *point, solver *into);

#endif
