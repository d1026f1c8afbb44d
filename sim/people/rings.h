/* Spots round a point of the map, nearest first, in rings that spread apart with distance. Q16 m.
 */
#ifndef SIM_PEOPLE_RINGS_H
#define SIM_PEOPLE_RINGS_H

#include "sim/number/rotation.h"

enum {
    RING_BEARINGS = 16,
    RING_SPREAD = 8, /* Rings are at least this share of their radius apart. */
};

typedef struct ring_walk {
    vec3 middle;
    angle first; /* The bearing that is tried first, and then its opposite. */
    int64_t spacing;
    int64_t radius, spot;
} ring_walk;

/* The first spot is the middle itself. False once the rings are `limit` away. */
static inline bool ring_walk_next(ring_walk *walk, int64_t limit, vec3 *spot) {
    if (walk->spot == (walk->radius == 0 ? 1 : RING_BEARINGS)) {
        walk->radius += fixed_max(walk->spacing, walk->radius / RING_SPREAD);
        walk->spot = 0;
    }
    const angle bearing = walk->first + FULL_TURN / 2 * (walk->spot % 2) +
                          FULL_TURN * (walk->spot / 2) / RING_BEARINGS;
    *spot = vec3_add(walk->middle, vec3_scale(heading_vector(bearing), walk->radius, 30));
    walk->spot++;
    return walk->radius < limit;
}

#endif
