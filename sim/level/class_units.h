/* From a designer's units to the hull kernel's, for the files that compile a class. */
#ifndef SIM_LEVEL_CLASS_UNITS_H
#define SIM_LEVEL_CLASS_UNITS_H

#include "sim/level/class_desc.h"
#include "sim/number/fixed.h"

static inline int32_t to_fixed_32(decimal value, int bits) {
    const int64_t fixed = decimal_to_fixed(value, bits);
    ASSERT(fixed_fits_32(fixed));
    return (int32_t)fixed;
}

static inline int32_t per_tick(decimal rate, int64_t tick_rate, int bits) {
    return (int32_t)fixed_quotient(decimal_to_fixed(rate, bits), tick_rate);
}

static inline int32_t inverse(decimal value, int bits) {
    return (int32_t)fixed_div(DECIMAL_ONE, value, bits);
}

static inline void set_lever(const class_desc *c, const decimal point[3], int32_t *x, int32_t *y,
                             int32_t *z) {
    *x = to_fixed_32(point[0] - c->center_of_mass[0], 20);
    *y = to_fixed_32(point[1] - c->center_of_mass[1], 20);
    *z = to_fixed_32(point[2] - c->center_of_mass[2], 20);
}

/* The speed that rotation gives a point for a unit push at that point, Q20. */
static inline int64_t angular_mobility(int64_t lever, int64_t turn) {
    return fixed_mul(fixed_mul(lever, turn, 24), lever, 20);
}

static inline int64_t sum_of_magnitudes(int64_t x, int64_t y, int64_t z) {
    return fixed_abs(x) + fixed_abs(y) + fixed_abs(z);
}

#endif
