/* The lane primitives, one boat at a time. They define what every other set must compute. */
#ifndef SIM_HULL_LANE_SCALAR_H
#define SIM_HULL_LANE_SCALAR_H

#include "sim/number/fixed.h"

#include <stdbool.h>

enum {
    LANE_WIDTH = 1
};

typedef int32_t lane;
typedef int64_t wide;

/* A result that does not fit wraps, as a vector unit's does. The checks on classes and states rule
 * that out, and the assertion makes sure of it. */
static inline lane lane_narrow(wide value) {
    ASSERT(fixed_fits_32(value));
    return (lane)value;
}

/* clang-format off */
static inline lane lane_load(const int32_t *from)        { return *from; }
static inline void lane_store(int32_t *to, lane a)       { *to = a; }
static inline lane lane_of(int64_t value)                { return lane_narrow(value); }
static inline lane lane_add(lane a, lane b)              { return lane_narrow((wide)a + b); }
static inline lane lane_sub(lane a, lane b)              { return lane_narrow((wide)a - b); }
static inline lane lane_shift_up(lane a, int bits)       { return lane_narrow(a * ONE(bits)); }
static inline lane lane_shift_down(lane a, int bits)     { return a >> bits; }
static inline lane lane_min(lane a, lane b)              { return a < b ? a : b; }
static inline lane lane_max(lane a, lane b)              { return a > b ? a : b; }

/* For phases, which are meant to wrap. */
static inline lane lane_wrap_add(lane a, lane b)         { return (lane)((uint32_t)a + (uint32_t)b); }
static inline lane lane_wrap_sub(lane a, lane b)         { return (lane)((uint32_t)a - (uint32_t)b); }
static inline lane lane_wrap_mul(lane a, lane b)         { return (lane)((uint32_t)a * (uint32_t)b); }
static inline lane lane_look_up(const int32_t *table, lane index) { return table[index]; }

/* A mask is a lane of all ones or all zeros. */
static inline lane lane_less(lane a, lane b)             { return -(lane)(a < b); }
static inline lane lane_equal(lane a, lane b)            { return -(lane)(a == b); }
static inline lane lane_and(lane a, lane b)              { return a & b; }
static inline lane lane_or(lane a, lane b)               { return a | b; }
static inline lane lane_unless(lane mask, lane a)        { return ~mask & a; }
static inline bool lane_any(lane a)                      { return a != 0; }

/* Products are summed exactly, and rounded once by wide_round. */
static inline wide wide_mul(lane a, lane b)              { return (wide)a * b; }
static inline wide wide_add(wide a, wide b)              { return a + b; }
static inline wide wide_sub(wide a, wide b)              { return a - b; }

/* The exact sum across a lane, which is the same at any width. */
static inline int64_t wide_total(wide a)                 { return a; }
/* clang-format on */

/* The assertions below mark where a vector unit would give another result. */

static inline lane lane_select(lane mask, lane a, lane b) {
    ASSERT(mask == 0 || mask == -1);
    return mask != 0 ? a : b;
}

static inline lane wide_round(wide a, int bits) {
    ASSERT(bits <= 32);
    return lane_narrow(fixed_round(a, bits));
}

#endif
