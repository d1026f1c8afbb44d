/* The entities of one kind, in order of id and without gaps.
 *
 * Entities lie in blocks, field by field. A block holds sixteen boats, but only one person or rope,
 * so those are plain arrays of structs. Everything past the last entity is zero. */
#ifndef SIM_STATE_ENTITY_STORE_H
#define SIM_STATE_ENTITY_STORE_H

#include "sim/state/fields.h"

typedef struct entity_store {
    int32_t *words;
    uint32_t count, capacity;
    uint32_t field_count;
    uint32_t fields_in_use; /* Those that the world's physics has. The rest are 0. */
    uint32_t block_bits;    /* A block holds two to this power. */
} entity_store;

bool store_init(entity_store *store, entity_kind kind, uint32_t capacity, uint32_t physics);
void store_free(entity_store *store);

static inline uint32_t store_block_count(const entity_store *store) {
    return (store->count + (1U << store->block_bits) - 1) >> store->block_bits;
}

static inline size_t store_words_used(const entity_store *store) {
    return (size_t)store_block_count(store) * store->field_count << store->block_bits;
}

static inline int32_t *store_field(const entity_store *store, uint32_t index, uint32_t field) {
    ASSERT(index < store->capacity && field < store->field_count);
    const uint32_t block = index >> store->block_bits;
    const size_t row = (size_t)block * store->field_count + field;
    return store->words + (row << store->block_bits) + (index - (block << store->block_bits));
}

static inline sim_id store_id(const entity_store *store, uint32_t index) {
    return *store_field(store, index, 0);
}

/* The index of the first entity whose slot is not below this one; `count` if there is none. */
uint32_t store_seek(const entity_store *store, uint32_t slot);

/* An index, or -1. */
int32_t store_find(const entity_store *store, sim_id id);

bool store_slot_taken(const entity_store *store, uint32_t slot);

void store_read(const entity_store *store, uint32_t index, int32_t *fields);

/* Adds an entity or replaces the one in its slot. Returns its index, or -1 without room. */
int32_t store_put(entity_store *store, const int32_t *fields);

/* The same, for a caller that has made sure of the room. */
static inline uint32_t store_put_with_room(entity_store *store, const int32_t *fields) {
    const int32_t index = store_put(store, fields);
    ASSERT(index >= 0);
    return (uint32_t)index;
}

void store_remove(entity_store *store, uint32_t index);
void store_clear(entity_store *store);

/* `to` must have room. */
void store_copy(entity_store *to, const entity_store *from);

#endif
