/* Fixed point, decimals and vectors, against exact answers and the C library. */
#include "sim/number/random.h"
#include "tests/sim/support/pond.h"

/* Of any size up to `bits`, and either sign. */
static int64_t any_value(random_stream *rng, int bits) {
    const int dropped = 64 - bits + (int)random_below(rng, (uint32_t)bits);
    const int64_t size = (int64_t)(random_next(rng) >> dropped);
    return random_below(rng, 2) == 0 ? size : -size;
}

Test(number, rounding_is_half_away_from_zero) {
    for (int64_t value = -100; value <= 100; value++) {
        const double real = (double)value;
        ASSERT_NEAR((double)fixed_round(value, 3), round(real / 8), 0);
        ASSERT_NEAR((double)fixed_mul(value, 3, 2), round(real * 3 / 4), 0);
        ASSERT_NEAR((double)fixed_quotient(value, 6), round(real / 6), 0);
        ASSERT_NEAR((double)fixed_quotient(value, 7), round(real / 7), 0);
        ASSERT_NEAR((double)fixed_div(value, 24, 2), round(real / 6), 0);
    }
}

Test(number, a_ratio_of_any_operands_is_close_and_favours_no_sign) {
    random_stream rng = {1};
    for (int i = 0; i < 20000; i++) {
        const int64_t a = any_value(&rng, 62), b = 1 + fixed_abs(any_value(&rng, 62));
        const double exact = ldexp((double)a / (double)b, 20);
        if (fabs(exact) < 0x1p40) {
            ASSERT_NEAR((double)fixed_ratio(a, b, 20), exact, 1 + fabs(exact) * 1e-6);
            ASSERT_NEAR((double)(fixed_ratio(a, b, 20) + fixed_ratio(-a, b, 20)), 0, 0);
        }
    }
}

Test(number, the_square_root_rounds_down) {
    random_stream rng = {2};
    for (int i = 0; i < 20000; i++) {
        const int64_t root = 1 + fixed_abs(any_value(&rng, 31));
        ASSERT_NEAR((double)fixed_sqrt(root * root), (double)root, 0);
        ASSERT_NEAR((double)fixed_sqrt(root * root - 1), (double)root - 1, 0);
    }
    cr_assert(fixed_sqrt(INT64_MAX) == 3037000499);
}

Test(number, bit_lengths) {
    cr_assert(fixed_bit_length(0) == 0 && fixed_bit_length(1) == 1);
    cr_assert(fixed_bit_length(255) == 8 && fixed_bit_length(256) == 9);
    cr_assert(fixed_bit_length(INT64_MAX) == 63);
}

Test(number, decimals_convert_to_the_nearest_and_back_without_loss) {
    random_stream rng = {3};
    cr_assert(decimal_to_fixed(MILLI(1500), 0) == 2 && decimal_to_fixed(MILLI(-1500), 0) == -2);
    cr_assert(decimal_to_fixed(UNITS(1000000000), 32) == 1000000000 * ONE(32));
    for (int i = 0; i < 20000; i++) {
        const decimal value = any_value(&rng, 36);
        ASSERT_NEAR((double)decimal_to_fixed(value, 16), (double)value * 65536 / 1e6, 0.5);
        ASSERT_NEAR((double)decimal_from_fixed(decimal_to_fixed(value, 24), 24), (double)value, 0);
    }
}

Test(number, decimals_are_spelt_as_people_type_them) {
    cr_assert_str_eq(decimal_spell(0).text, "0");
    cr_assert_str_eq(decimal_spell(UNITS(1200)).text, "1200");
    cr_assert_str_eq(decimal_spell(MILLI(-250)).text, "-0.25");
    cr_assert_str_eq(decimal_spell(1).text, "0.000001");
    cr_assert_str_eq(decimal_spell(INT64_MIN).text, "-9223372036854.775808");
}

Test(number, vectors_of_any_size_have_their_length_and_direction) {
    random_stream rng = {4};
    cr_assert(vec3_largest(vec3_unit((vec3){0})) == 0);
    for (int i = 0; i < 20000; i++) {
        vec3 v;
        v.x = any_value(&rng, 61);
        v.y = any_value(&rng, 61);
        v.z = any_value(&rng, 61) | 1;
        const double length = real3_length(real3_of(v, 0));
        const real3 unit = {(double)v.x / length, (double)v.y / length, (double)v.z / length};
        ASSERT_NEAR((double)vec3_length(v), length, 1 + length * 1e-8);
        ASSERT_BELOW(real3_distance(real3_of(vec3_unit(v), 30), unit), 1e-8);
        ASSERT_NEAR(real3_length(real3_of(vec3_shorten(v, ONE(24)), 0)), fmin(length, 0x1p24), 2);
    }
}

/* The first outputs for this seed, as published with the algorithm. */
Test(number, the_random_stream_is_splitmix64) {
    random_stream stream = {1234567};
    cr_assert(random_next(&stream) == UINT64_C(6457827717110365317));
    cr_assert(random_next(&stream) == UINT64_C(3203168211198807973));
}
