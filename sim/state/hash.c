/* The hash of a world, and of one entity. */
#include "sim/number/hash.h"
#include "sim/state/world_data.h"

/* A store's layout is the documented form, so it is hashed where it lies. */
uint64_t world_hash(const sim_world *world) {
    uint8_t bytes[8 * (2 + ENTITY_KIND_COUNT)];
    byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
    bytes_put_le(&writer, world->tick, 8);
    bytes_put_le(&writer, world->environment.hash, 8);
    for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        const entity_store *store = &world->stores[kind];
        bytes_put_le(&writer, hash_words(world->hash, store->words, store_words_used(store)), 8);
    }
    return world->hash(bytes, sizeof bytes);
}

uint64_t state_hash(entity_kind kind, const int32_t *fields) {
    return hash_words(hash_bytes, fields, state_table_of(kind)->field_count);
}
