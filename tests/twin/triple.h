/* Vectors and rotations in double precision. */
#ifndef TESTS_TWIN_TRIPLE_H
#define TESTS_TWIN_TRIPLE_H

#include <math.h>

typedef struct triple {
    double x, y, z;
} triple;

typedef struct versor {
    triple axis;
    double w;
} versor;

/* A hull's axes, in the world. */
typedef struct frame {
    triple port, up, bow;
} frame;

static inline triple plus(triple a, triple b) {
    return (triple){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline triple minus(triple a, triple b) {
    return (triple){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline triple scaled(triple a, double factor) {
    return (triple){a.x * factor, a.y * factor, a.z * factor};
}

static inline double dot(triple a, triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline triple cross(triple a, triple b) {
    return (triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline frame frame_of(versor q) {
    const double x = q.axis.x, y = q.axis.y, z = q.axis.z, w = q.w;
    return (frame){{1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)},
                   {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)},
                   {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)}};
}

static inline triple to_world(const frame *f, triple v) {
    return plus(plus(scaled(f->port, v.x), scaled(f->up, v.y)), scaled(f->bow, v.z));
}

static inline triple to_hull(const frame *f, triple v) {
    return (triple){dot(f->port, v), dot(f->up, v), dot(f->bow, v)};
}

/* Turns by a small angle about the hull's own axes. */
static inline versor turned(versor q, triple radians) {
    const triple half = scaled(radians, 0.5);
    const triple axis = plus(q.axis, plus(scaled(half, q.w), cross(q.axis, half)));
    const double w = q.w - dot(q.axis, half);
    const double scale = 1 / sqrt(dot(axis, axis) + w * w);
    return (versor){scaled(axis, scale), w * scale};
}

#endif
