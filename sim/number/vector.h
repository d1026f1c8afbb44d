/* Vectors and rotations for scalar code. Components are 64 bits wide, so that products of two
 * 32-bit quantities need no casts; each use states its format. */
#ifndef SIM_NUMBER_VECTOR_H
#define SIM_NUMBER_VECTOR_H

#include "sim/number/decimal.h"
#include "sim/number/fixed.h"

typedef struct vec3 {
    int64_t x, y, z;
} vec3;

/* A rotation, as where it takes each axis. Q30. */
typedef struct basis {
    vec3 x, y, z;
} basis;

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_sub(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline bool vec3_equal(vec3 a, vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline vec3 vec3_negate(vec3 a) {
    return (vec3){-a.x, -a.y, -a.z};
}

static inline vec3 vec3_times(vec3 a, int64_t factor) {
    return (vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline vec3 vec3_over(vec3 a, int64_t divisor) {
    return (vec3){fixed_quotient(a.x, divisor), fixed_quotient(a.y, divisor),
                  fixed_quotient(a.z, divisor)};
}

static inline vec3 vec3_round(vec3 a, int bits) {
    return (vec3){fixed_round(a.x, bits), fixed_round(a.y, bits), fixed_round(a.z, bits)};
}

/* Multiplies by a Q`bits` factor. */
static inline vec3 vec3_scale(vec3 a, int64_t factor, int bits) {
    return vec3_round(vec3_times(a, factor), bits);
}

static inline vec3 vec3_min(vec3 a, vec3 b) {
    return (vec3){fixed_min(a.x, b.x), fixed_min(a.y, b.y), fixed_min(a.z, b.z)};
}

static inline vec3 vec3_max(vec3 a, vec3 b) {
    return (vec3){fixed_max(a.x, b.x), fixed_max(a.y, b.y), fixed_max(a.z, b.z)};
}

static inline vec3 vec3_abs(vec3 a) {
    return (vec3){fixed_abs(a.x), fixed_abs(a.y), fixed_abs(a.z)};
}

static inline int64_t vec3_largest(vec3 a) {
    return fixed_max(fixed_abs(a.x), fixed_max(fixed_abs(a.y), fixed_abs(a.z)));
}

/* Both products are exact: the fraction bits of the arguments add up. */
static inline int64_t vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* How far `a` reaches along a Q30 unit vector, in the format of `a`. */
static inline int64_t vec3_along(vec3 a, vec3 unit) {
    return fixed_round(vec3_dot(a, unit), 30);
}

static inline vec3 basis_apply(const basis *b, vec3 v) {
    return vec3_round(
        vec3_add(vec3_add(vec3_times(b->x, v.x), vec3_times(b->y, v.y)), vec3_times(b->z, v.z)),
        30);
}

static inline vec3 basis_undo(const basis *b, vec3 v) {
    return (vec3){vec3_along(v, b->x), vec3_along(v, b->y), vec3_along(v, b->z)};
}

/* These take components of any size below 2^62. */
int64_t vec3_length(vec3 a);
vec3 vec3_unit(vec3 a); /* Q30; zero stays zero. */
vec3 vec3_shorten(vec3 a, int64_t max_length);

vec3 vec3_from_decimals(const decimal values[3], int bits);

/* Q16, with a y of 0 where it was left out. */
vec3 place_to_vec3(const decimal place[3]);
void vec3_to_decimals(vec3 a, int bits, decimal values[3]);

#endif
