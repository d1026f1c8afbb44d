/* Axis-aligned bounding boxes. Q16 m. */
#ifndef SIM_SHAPE_BOUNDS_H
#define SIM_SHAPE_BOUNDS_H

#include "sim/number/rotation.h"

typedef struct bounds {
    vec3 middle, half;
} bounds;

bounds bounds_between(vec3 low, vec3 high);
bounds bounds_of_points(const vec3 *points, uint32_t count);

/* A box round a box that is given in a turned frame. */
bounds bounds_transform(bounds box, const pose *frame);

/* A box round all that a box passes through as it moves, with a margin. */
bounds bounds_sweep(bounds box, vec3 motion, int64_t margin);

static inline bool bounds_overlap(const bounds *a, const bounds *b) {
    return fixed_abs(a->middle.x - b->middle.x) <= a->half.x + b->half.x &&
           fixed_abs(a->middle.z - b->middle.z) <= a->half.z + b->half.z &&
           fixed_abs(a->middle.y - b->middle.y) <= a->half.y + b->half.y;
}

/* How far outside a box a point lies, along each axis. */
static inline vec3 bounds_beyond(bounds box, vec3 point) {
    return vec3_max(vec3_sub(vec3_abs(vec3_sub(point, box.middle)), box.half), (vec3){0});
}

#endif
