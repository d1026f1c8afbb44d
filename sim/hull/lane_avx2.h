/* The lane primitives of lane_scalar.h, eight boats at a time. */
#ifndef SIM_HULL_LANE_AVX2_H
#define SIM_HULL_LANE_AVX2_H

#include "sim/number/fixed.h"

#include <immintrin.h>
#include <stdbool.h>

enum {
    LANE_WIDTH = 8
};

typedef __m256i lane;

/* The widening multiply reads only the even lanes, so the odd ones take a second register. */
typedef struct wide {
    __m256i even, odd;
} wide;

/* clang-format off */
static inline lane lane_load(const int32_t *from)        { return _mm256_loadu_si256((const void *)from); }
static inline void lane_store(int32_t *to, lane a)       { _mm256_storeu_si256((void *)to, a); }
static inline lane lane_of(int64_t value)                { return _mm256_set1_epi32((int32_t)value); }
static inline lane lane_add(lane a, lane b)              { return _mm256_add_epi32(a, b); }
static inline lane lane_sub(lane a, lane b)              { return _mm256_sub_epi32(a, b); }
static inline lane lane_shift_up(lane a, int bits)       { return _mm256_slli_epi32(a, bits); }
static inline lane lane_shift_down(lane a, int bits)     { return _mm256_srai_epi32(a, bits); }
static inline lane lane_min(lane a, lane b)              { return _mm256_min_epi32(a, b); }
static inline lane lane_max(lane a, lane b)              { return _mm256_max_epi32(a, b); }

static inline lane lane_wrap_add(lane a, lane b)         { return _mm256_add_epi32(a, b); }
static inline lane lane_wrap_sub(lane a, lane b)         { return _mm256_sub_epi32(a, b); }
static inline lane lane_wrap_mul(lane a, lane b)         { return _mm256_mullo_epi32(a, b); }
static inline lane lane_look_up(const int32_t *table, lane index) { return _mm256_i32gather_epi32(table, index, 4); }

static inline lane lane_less(lane a, lane b)             { return _mm256_cmpgt_epi32(b, a); }
static inline lane lane_equal(lane a, lane b)            { return _mm256_cmpeq_epi32(a, b); }
static inline lane lane_and(lane a, lane b)              { return _mm256_and_si256(a, b); }
static inline lane lane_or(lane a, lane b)               { return _mm256_or_si256(a, b); }
static inline lane lane_unless(lane mask, lane a)        { return _mm256_andnot_si256(mask, a); }
static inline lane lane_select(lane mask, lane a, lane b) { return _mm256_blendv_epi8(b, a, mask); }
static inline bool lane_any(lane a)                      { return _mm256_testz_si256(a, a) == 0; }
/* clang-format on */

static inline wide wide_mul(lane a, lane b) {
    return (wide){_mm256_mul_epi32(a, b),
                  _mm256_mul_epi32(_mm256_shuffle_epi32(a, 0xf5), _mm256_shuffle_epi32(b, 0xf5))};
}

static inline wide wide_add(wide a, wide b) {
    return (wide){_mm256_add_epi64(a.even, b.even), _mm256_add_epi64(a.odd, b.odd)};
}

static inline wide wide_sub(wide a, wide b) {
    return (wide){_mm256_sub_epi64(a.even, b.even), _mm256_sub_epi64(a.odd, b.odd)};
}

static inline int64_t wide_total(wide a) {
    const __m256i four = _mm256_add_epi64(a.even, a.odd);
    const __m128i two =
        _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
    int64_t total = 0;
    _mm_storel_epi64((void *)&total, _mm_add_epi64(two, _mm_unpackhi_epi64(two, two)));
    return total;
}

static inline __m256i add_half_away_from_zero(__m256i a, int bits) {
    const __m256i negative = _mm256_cmpgt_epi64(_mm256_setzero_si256(), a);
    const __m256i half = _mm256_set1_epi64x(1LL << (bits - 1));
    return _mm256_add_epi64(_mm256_add_epi64(a, half), negative);
}

/* Only 32 bits of each result are kept, so a logical shift does as well as an arithmetic one. */
static inline lane wide_round(wide a, int bits) {
    return _mm256_blend_epi32(_mm256_srli_epi64(add_half_away_from_zero(a.even, bits), bits),
                              _mm256_slli_epi64(add_half_away_from_zero(a.odd, bits), 32 - bits),
                              0xaa);
}

#endif
