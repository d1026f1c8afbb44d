/* The hash of a world, and of one entity. */
#include "sim/number/hash.h"
#include "sim/state/world_data.h"

/* A store's layout is the documented form, so it is hashed where it lies. The fields that its
 * physics lacks are the last rows of each block. */
static uint64_t hash_store(hash_function *hash, const entity_store *store) {
    if (store->fields_in_use == store->field_count) {
        return hash_words(hash, store->words, store_words_used(store));
    }
    return hash_strided_words(store->words, store_block_count(store),
                              (size_t)store->fields_in_use << store->block_bits,
                              (size_t)store->field_count << store->block_bits);
}

uint64_t world_hash(const sim_world *world) {
    uint8_t bytes[8 * (2 + ENTITY_KIND_COUNT)];
    byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
    bytes_put_le(&writer, world->tick, 8);
    bytes_put_le(&writer, world->environment.hash, 8);
    for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        const entity_store *store = &world->stores[kind];
        bytes_put_le(&writer, hash_store(world->hash, store), 8);
    }
    return world->hash(bytes, sizeof bytes);
}

uint64_t state_hash(entity_kind kind, const int32_t *fields) {
    const state_table *table = state_table_of(kind);
    uint32_t last = table->field_count - 1;
    while (table->fields[last].since > 1 && fields[last] == 0) {
        last--;
    }
    return hash_words(hash_bytes, fields, state_field_count(table, table->fields[last].since));
}
