#include "sim/world/hash.h"

#include "sim/world/world_data.h"

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

uint64_t hash_words(hash_function *hash, const int32_t *words, size_t count) {
    return hash(words, count * sizeof *words);
}

#else

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_words(hash_function *hash, const int32_t *words, size_t count) {
    (void)hash;
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_64bits_reset(&state);
    uint32_t swapped[256];
    for (size_t done = 0; done < count;) {
        size_t size = 0;
        while (size < sizeof swapped / sizeof *swapped && done < count) {
            swapped[size++] = __builtin_bswap32((uint32_t)words[done++]);
        }
        XXH3_64bits_update(&state, swapped, size * sizeof *swapped);
    }
    return XXH3_64bits_digest(&state);
}

#endif

uint64_t hash_pair(uint64_t first, uint64_t second) {
    uint8_t bytes[16];
    byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
    bytes_put_le(&writer, first, 8);
    bytes_put_le(&writer, second, 8);
    return hull_kernel_scalar()->hash(bytes, sizeof bytes);
}

/* A store's layout is the documented form, so it is hashed where it lies. */
uint64_t world_hash(const sim_world *world) {
    uint8_t bytes[8 * (2 + ENTITY_KIND_COUNT)];
    byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
    bytes_put_le(&writer, world->tick, 8);
    bytes_put_le(&writer, world->environment.hash, 8);
    for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        const entity_store *store = &world->stores[kind];
        bytes_put_le(&writer,
                     hash_words(world->kernel->hash, store->words, store_words_used(store)), 8);
    }
    return world->kernel->hash(bytes, sizeof bytes);
}
