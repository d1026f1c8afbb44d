#include "net/replication/slot_cache.h"

#include "sim/number/sparse.h"

#include <stdlib.h>

enum {
    STORE_BYTES_PER_ENTITY = 64 /* A state takes about as much, and few need more than changes. */
};

bool slot_cache_init(slot_cache *table, match_history *history) {
    *table = (slot_cache){.history = history};
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        table->store.capacity +=
            (size_t)history->frames->states.capacity[kind] * STORE_BYTES_PER_ENTITY;
    }
    table->store.data = malloc(table->store.capacity);
    /* Most of it is never touched, so it is sparse, and is aligned here. */
    table->room = sparse_allocate(SLOT_KEY_COUNT + 1, sizeof(slot_summary));
    table->coded = sparse_allocate(SLOT_KEY_COUNT, sizeof *table->coded);
    if (table->store.data == NULL || table->room == NULL || table->coded == NULL) {
        return false;
    }
    table->summaries =
        (void *)((char *)table->room + -(uintptr_t)table->room % sizeof(slot_summary));
    return window_init(&table->window);
}

void slot_cache_free(slot_cache *table) {
    window_free(&table->window);
    free(table->room);
    free(table->coded);
    free(table->store.data);
}

void slot_cache_cover(slot_cache *table, uint64_t since) {
    if (table->window.tick != table->history->tick || table->window.since != since) {
        window_cover(&table->window, table->history, since);
        table->edition++;
        table->store.size = 0;
    }
}

static const int32_t *state_at(const slot_cache *table, uint64_t tick, slot_key key) {
    const entity_set *states = &history_at(table->history, tick)->states;
    const int32_t index = entity_set_find_slot(states, slot_key_kind(key), key % ID_SLOTS);
    return index >= 0 ? entity_set_at(states, slot_key_kind(key), (uint32_t)index) : NULL;
}

void slot_cache_prepare(const slot_cache *table, const slot_key *keys, uint32_t count) {
    const entity_set *then = &history_at(table->history, table->window.since)->states;
    for (uint32_t i = 0; i < count; i++) {
        if (table->summaries[keys[i]].edition != table->edition) {
            const entity_kind kind = slot_key_kind(keys[i]);
            const int64_t likely_index = fixed_min(keys[i] % ID_SLOTS, then->count[kind]);
            __builtin_prefetch(entity_set_at(then, kind, (uint32_t)likely_index));
        }
    }
}

void slot_cache_fill(slot_cache *table, slot_key key) {
    const history_window *window = &table->window;
    const entity_kind kind = slot_key_kind(key);
    const entity_set *states = &history_at(table->history, window->tick)->states;
    const int32_t index = entity_set_find_slot(states, kind, key % ID_SLOTS);
    const int32_t *now = index >= 0 ? entity_set_at(states, kind, (uint32_t)index) : NULL;
    const int32_t *then = state_at(table, window->since, key);
    const window_slot slot = window_slot_of(window, key);

    slot_summary *summary = &table->summaries[key];
    summary->edition = table->edition;
    summary->hash = now != NULL ? table->history->hashes[kind][index] : 0;
    summary->id = now != NULL ? *now : 0;
    summary->next = union_find_next(&window->groups, key);
    summary->command_bits = (uint32_t)slot.command_bits;
    summary->existed = then != NULL;
    summary->survives = then != NULL && *then == summary->id;
    summary->person_added = slot.person_added;
    summary->group_too_large = union_find_size(&window->groups, key) > VIEW_MAX_ENTITIES;
    summary->fates_coded = 0;
}

slot_key slot_cache_boat(const slot_cache *table, slot_key key) {
    const sim_person *person = slot_key_kind(key) == ENTITY_PERSON
                                   ? (const sim_person *)state_at(table, table->window.tick, key)
                                   : NULL;
    return person != NULL && person->boat != 0 ? slot_key_of(ENTITY_BOAT, person->boat) : key;
}

snapshot_entry slot_cache_entry(const slot_cache *table, slot_key key, entity_fate fate) {
    return (snapshot_entry){.kind = slot_key_kind(key),
                            .fate = fate,
                            .then = state_at(table, table->window.since, key),
                            .now = state_at(table, table->window.tick, key),
                            .changes = window_slot_of(&table->window, key).changes};
}
