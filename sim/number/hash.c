#include "sim/number/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_bytes(const void *data, size_t size) {
    return XXH3_64bits(data, size);
}

#define IS_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

static void add_words(XXH3_state_t *state, const int32_t *words, size_t count) {
    if (IS_LITTLE_ENDIAN) {
        XXH3_64bits_update(state, words, count * sizeof *words);
        return;
    }
    uint32_t swapped[256];
    for (size_t done = 0; done < count;) {
        size_t size = 0;
        while (size < sizeof swapped / sizeof *swapped && done < count) {
            swapped[size++] = __builtin_bswap32((uint32_t)words[done++]);
        }
        XXH3_64bits_update(state, swapped, size * sizeof *swapped);
    }
}

uint64_t hash_strided_words(const int32_t *words, size_t runs, size_t length, size_t stride) {
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_64bits_reset(&state);
    for (size_t run = 0; run < runs; run++) {
        add_words(&state, words + run * stride, length);
    }
    return XXH3_64bits_digest(&state);
}

uint64_t hash_words(hash_function *hash, const int32_t *words, size_t count) {
    return IS_LITTLE_ENDIAN ? hash(words, count * sizeof *words)
                            : hash_strided_words(words, 1, count, count);
}

uint64_t hash_pair(uint64_t first, uint64_t second) {
    uint8_t bytes[16];
    for (int i = 0; i < 8; i++) {
        bytes[i] = (uint8_t)(first >> 8 * i);
        bytes[8 + i] = (uint8_t)(second >> 8 * i);
    }
    return hash_bytes(bytes, sizeof bytes);
}
