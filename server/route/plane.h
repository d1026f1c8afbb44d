/* Geometry on the map, in metres: x is east and z is south. */
#ifndef SERVER_ROUTE_PLANE_H
#define SERVER_ROUTE_PLANE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define PLANE_PI 3.14159265358979323846

/* What is kept across a resume lies on a grid of this many steps to the metre. */
#define PLANE_STEPS 32.0

typedef struct vec2 {
    double x, z;
} vec2;

/* All that is within `radius` of a segment. */
typedef struct plane_capsule {
    vec2 from, to;
    double radius;
} plane_capsule;

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamped(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline double plane_round(double metres) {
    return round(metres * PLANE_STEPS) / PLANE_STEPS + 0.0; /* The sum turns -0 into 0. */
}

static inline vec2 vec2_round(vec2 a) {
    return (vec2){plane_round(a.x), plane_round(a.z)};
}

static inline vec2 vec2_add(vec2 a, vec2 b) {
    return (vec2){a.x + b.x, a.z + b.z};
}

static inline vec2 vec2_sub(vec2 a, vec2 b) {
    return (vec2){a.x - b.x, a.z - b.z};
}

static inline vec2 vec2_scale(vec2 a, double by) {
    return (vec2){a.x * by, a.z * by};
}

static inline vec2 vec2_step(vec2 from, vec2 along, double by) {
    return (vec2){from.x + along.x * by, from.z + along.z * by};
}

static inline vec2 vec2_mix(vec2 a, vec2 b, double share) {
    return vec2_step(a, vec2_sub(b, a), share);
}

static inline double vec2_dot(vec2 a, vec2 b) {
    return a.x * b.x + a.z * b.z;
}

/* Positive if `b` points to starboard of `a`. */
static inline double vec2_cross(vec2 a, vec2 b) {
    return a.x * b.z - a.z * b.x;
}

static inline vec2 vec2_starboard(vec2 a) {
    return (vec2){-a.z, a.x};
}

static inline double vec2_length(vec2 a) {
    return sqrt(vec2_dot(a, a));
}

static inline double vec2_distance(vec2 a, vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

/* What has no direction gives `otherwise`. */
static inline vec2 vec2_unit_or(vec2 a, vec2 otherwise) {
    const double length = vec2_length(a);
    return length > 1e-9 ? vec2_scale(a, 1 / length) : otherwise;
}

/* Radians to starboard from `a` to `b`. */
static inline double vec2_angle(vec2 a, vec2 b) {
    return atan2(vec2_cross(a, b), vec2_dot(a, b));
}

static inline vec2 vec2_turn(vec2 a, double radians) {
    return vec2_step(vec2_scale(a, cos(radians)), vec2_starboard(a), sin(radians));
}

/* How far along a segment its nearest point is, from 0 to 1. */
static inline double segment_share(vec2 from, vec2 to, vec2 point) {
    const vec2 along = vec2_sub(to, from);
    const double square = vec2_dot(along, along);
    return square > 0 ? clamped(vec2_dot(vec2_sub(point, from), along) / square, 0, 1) : 0;
}

static inline vec2 segment_nearest(vec2 from, vec2 to, vec2 point) {
    return vec2_mix(from, to, segment_share(from, to, point));
}

static inline double segment_square_gap(vec2 from, vec2 to, vec2 point) {
    const vec2 apart = vec2_sub(point, segment_nearest(from, to, point));
    return vec2_dot(apart, apart);
}

/* The water between two capsules; negative if they overlap. */
double capsule_gap(const plane_capsule *a, const plane_capsule *b);

/* False only if a box is clear of it. */
bool capsule_nears_box(const plane_capsule *capsule, vec2 middle, vec2 half);

/* Whether it touches the convex hull of one or more points. */
bool capsule_touches_hull(const plane_capsule *capsule, const vec2 *points, uint32_t count);

#endif
