#include "sim/number/fixed.h"

int fixed_bit_length(int64_t value) {
    ASSERT(value >= 0);
    return value == 0 ? 0 : 64 - __builtin_clzll((unsigned long long)value);
}

int64_t fixed_sqrt(int64_t value) {
    ASSERT(value >= 0);
    if (value == 0) {
        return 0;
    }
    /* Newton's method stays above the root. This start is within 7%, so three rounds leave it a few
     * units high at most. */
    const int half = fixed_bit_length(value) / 2;
    int64_t root = (ONE(half) + (value >> half)) / 2 + 1;
    for (int round = 0; round < 3; round++) {
        root = (root + value / root) / 2;
    }
    while ((uint64_t)root * (uint64_t)root > (uint64_t)value) {
        root--;
    }
    return root;
}

int64_t fixed_ratio(int64_t a, int64_t b, int bits) {
    const int excess = fixed_bit_length(fixed_abs(a)) + bits - 62;
    return excess > 0 ? fixed_div(fixed_round(a, excess), fixed_round(b, excess), bits)
                      : fixed_div(a, b, bits);
}
