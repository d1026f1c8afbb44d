/* Binary fixed point. "Qn" is a number with n fraction bits.
 *
 * Everything rounds half away from zero, so that negating the arguments negates the result and the
 * simulation favours no direction. */
#ifndef SIM_NUMBER_FIXED_H
#define SIM_NUMBER_FIXED_H

#include "sim/number/assert.h"

#include <stdbool.h>
#include <stdint.h>

_Static_assert((INT64_C(-3) >> 1) == -2, "signed right shifts must be arithmetic");

/* Lanes and vectors stay in registers only if calls are inlined and short loops unrolled. */
#define FLATTENED __attribute__((flatten))
#define OUT_OF_LINE __attribute__((noinline))
#define UNROLLED _Pragma("GCC unroll 8")

#define ONE(bits) (INT64_C(1) << (bits))

/* A constant in thousandths, as Q`bits`. */
#define THOUSANDTHS(count, bits) ((ONE(bits) * (count) + 500) / 1000)

static inline bool fixed_fits_32(int64_t value) {
    return value >= INT32_MIN && value <= INT32_MAX;
}

static inline bool fixed_product_fits(int64_t a, int64_t b) {
    int64_t product = 0;
    return !__builtin_mul_overflow(a, b, &product);
}

/* Drops `bits` (at least 1) fraction bits. */
static inline int64_t fixed_round(int64_t value, int bits) {
    ASSERT(bits >= 1 && bits <= 63);
    return (value + ONE(bits - 1) + (value >> 63)) >> bits;
}

static inline int64_t fixed_mul(int64_t a, int64_t b, int bits) {
    ASSERT(fixed_product_fits(a, b));
    return fixed_round(a * b, bits);
}

static inline int64_t fixed_abs(int64_t value) {
    return value < 0 ? -value : value;
}

static inline int64_t fixed_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t fixed_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t fixed_clamp(int64_t value, int64_t low, int64_t high) {
    ASSERT(low <= high);
    return fixed_min(fixed_max(value, low), high);
}

/* Clamps a value to plus or minus `limit`. */
static inline int64_t fixed_limit(int64_t value, int64_t limit) {
    return fixed_clamp(value, -limit, limit);
}

/* a / b, for a positive b. */
static inline int64_t fixed_quotient(int64_t a, int64_t b) {
    ASSERT(b > 0);
    return (a + (a < 0 ? -(b / 2) : b / 2)) / b;
}

/* a / b with `bits` more fraction bits, for a positive b. a * 2^bits must fit. */
static inline int64_t fixed_div(int64_t a, int64_t b, int bits) {
    ASSERT(fixed_product_fits(a, ONE(bits)));
    return fixed_quotient(a * ONE(bits), b);
}

/* As fixed_div, for operands of any size whose quotient fits 60 bits. It drops the operands' lowest
 * bits where they would overflow. */
int64_t fixed_ratio(int64_t a, int64_t b, int bits);

/* How many bits a value that is not negative needs. */
int fixed_bit_length(int64_t value);

/* Rounds down, and halves the fraction bits. `value` must not be negative. */
int64_t fixed_sqrt(int64_t value);

#endif
