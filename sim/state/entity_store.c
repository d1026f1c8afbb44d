#include "sim/state/entity_store.h"

#include "sim/state/boat_block.h"

#include <stdlib.h>
#include <string.h>

bool store_init(entity_store *store, entity_kind kind, uint32_t capacity, uint32_t physics) {
    *store = (entity_store){
        .count = capacity,
        .capacity = capacity,
        .field_count = state_table_of(kind)->field_count,
        .fields_in_use = state_field_count(state_table_of(kind), physics),
        .block_bits = kind == ENTITY_BOAT ? (uint32_t)fixed_bit_length(BLOCK_BOATS - 1) : 0};
    const size_t lines = store_words_used(store) * sizeof *store->words / CACHE_LINE + 1;
    store->words = aligned_allocate(lines * CACHE_LINE);
    if (store->words != NULL) {
        store_clear(store);
    }
    return store->words != NULL;
}

void store_free(entity_store *store) {
    aligned_release(store->words);
}

uint32_t store_seek(const entity_store *store, uint32_t slot) {
    /* An index is never above its slot, and equals it in a world with no vacancies. */
    if (slot < store->count && id_slot(store_id(store, slot)) == slot) {
        return slot;
    }
    uint32_t low = 0, high = slot < store->count ? slot : store->count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (id_slot(store_id(store, middle)) < slot) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int32_t store_find(const entity_store *store, sim_id id) {
    const uint32_t index = store_seek(store, id_slot(id));
    return index < store->count && store_id(store, index) == id ? (int32_t)index : -1;
}

bool store_slot_taken(const entity_store *store, uint32_t slot) {
    const uint32_t index = store_seek(store, slot);
    return index < store->count && id_slot(store_id(store, index)) == slot;
}

/* With a constant count and stride, a boat's loops unroll. */
void store_read(const entity_store *store, uint32_t index, int32_t *fields) {
    const int32_t *first = store_field(store, index, 0);
    if (store->block_bits == 0) {
        memcpy(fields, first, store->field_count * sizeof *fields);
        return;
    }
    UNROLLED for (size_t field = 0; field < BOAT_FIELD_COUNT; field++) {
        fields[field] = first[field * BLOCK_BOATS];
    }
}

static void store_write(entity_store *store, uint32_t index, const int32_t *fields) {
    int32_t *first = store_field(store, index, 0);
    if (store->block_bits == 0) {
        memcpy(first, fields, store->field_count * sizeof *fields);
        return;
    }
    UNROLLED for (size_t field = 0; field < BOAT_FIELD_COUNT; field++) {
        first[field * BLOCK_BOATS] = fields[field];
    }
}

static void move_entity(entity_store *store, uint32_t to, uint32_t from) {
    int32_t fields[ENTITY_MAX_FIELDS];
    store_read(store, from, fields);
    store_write(store, to, fields);
}

int32_t store_put(entity_store *store, const int32_t *fields) {
    ASSERT(fields[0] > 0);
    const uint32_t index = store_seek(store, id_slot(fields[0]));
    if (index == store->count || id_slot(store_id(store, index)) != id_slot(fields[0])) {
        if (store->count == store->capacity) {
            return -1;
        }
        for (uint32_t i = store->count++; i > index; i--) {
            move_entity(store, i, i - 1);
        }
    }
    store_write(store, index, fields);
    ASSERT(index == 0 || id_slot(store_id(store, index - 1)) < id_slot(fields[0]));
    ASSERT(index + 1 == store->count || id_slot(store_id(store, index + 1)) > id_slot(fields[0]));
    return (int32_t)index;
}

void store_remove(entity_store *store, uint32_t index) {
    ASSERT(index < store->count);
    store->count--;
    for (uint32_t i = index; i < store->count; i++) {
        move_entity(store, i, i + 1);
    }
    store_write(store, store->count, (const int32_t[ENTITY_MAX_FIELDS]){0});
}

void store_clear(entity_store *store) {
    memset(store->words, 0, store_words_used(store) * sizeof *store->words);
    store->count = 0;
}

void store_copy(entity_store *to, const entity_store *from) {
    ASSERT(from->count <= to->capacity && from->field_count == to->field_count);
    const size_t had = store_words_used(to), has = store_words_used(from);
    memcpy(to->words, from->words, has * sizeof *to->words);
    if (had > has) {
        memset(to->words + has, 0, (had - has) * sizeof *to->words);
    }
    to->count = from->count;
}
