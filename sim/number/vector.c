#include "sim/number/vector.h"

/* Scales by a power of two, so that the largest component has 30 bits. */
static vec3 normalize_exponent(vec3 a, int *dropped_bits) {
    ASSERT(vec3_largest(a) < ONE(62));
    *dropped_bits = fixed_bit_length(vec3_largest(a)) - 30;
    return *dropped_bits > 0 ? vec3_round(a, *dropped_bits) : vec3_times(a, ONE(-*dropped_bits));
}

int64_t vec3_length(vec3 a) {
    if (vec3_largest(a) < ONE(30)) {
        return fixed_sqrt(vec3_dot(a, a));
    }
    int dropped_bits = 0;
    const vec3 scaled = normalize_exponent(a, &dropped_bits);
    return fixed_sqrt(vec3_dot(scaled, scaled)) * ONE(dropped_bits);
}

vec3 vec3_unit(vec3 a) {
    int dropped_bits = 0;
    const vec3 scaled = normalize_exponent(a, &dropped_bits);
    const int64_t length = fixed_sqrt(vec3_dot(scaled, scaled));
    return length == 0 ? a : vec3_over(vec3_times(scaled, ONE(30)), length);
}

vec3 vec3_shorten(vec3 a, int64_t max_length) {
    ASSERT(max_length >= 0);
    if (fixed_abs(a.x) + fixed_abs(a.y) + fixed_abs(a.z) <= max_length ||
        vec3_length(a) < max_length) {
        return a;
    }
    return vec3_scale(vec3_unit(a), max_length, 30);
}

vec3 vec3_from_decimals(const decimal values[3], int bits) {
    return (vec3){decimal_to_fixed(values[0], bits), decimal_to_fixed(values[1], bits),
                  decimal_to_fixed(values[2], bits)};
}

void vec3_to_decimals(vec3 a, int bits, decimal values[3]) {
    values[0] = decimal_from_fixed(a.x, bits);
    values[1] = decimal_from_fixed(a.y, bits);
    values[2] = decimal_from_fixed(a.z, bits);
}

vec3 place_to_vec3(const decimal place[3]) {
    return vec3_from_decimals((decimal[]){place[0], given_or(place[1], 0), place[2]}, 16);
}
