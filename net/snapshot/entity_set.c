#include "net/snapshot/entity_set.h"

#include "sim/number/assert.h"

#include <stdlib.h>

bool entity_set_init(entity_set *set, const sim_world *world) {
    *set = (entity_set){0};
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        set->capacity[kind] = world_capacity(world, kind);
        set->stride[kind] = state_table_of(kind)->field_count;
        set->fields[kind] = malloc(sizeof(int32_t) * set->stride[kind] * (set->capacity[kind] + 1));
        if (set->fields[kind] == NULL) {
            return false;
        }
    }
    return true;
}

void entity_set_free(entity_set *set) {
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        free(set->fields[kind]);
    }
    *set = (entity_set){0};
}

void entity_set_clear(entity_set *set) {
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        set->count[kind] = 0;
    }
}

void entity_set_capture(entity_set *set, const sim_world *world) {
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        set->count[kind] = world_count(world, kind);
        ASSERT(set->count[kind] <= set->capacity[kind]);
        for (uint32_t i = 0; i < set->count[kind]; i++) {
            world_read(world, kind, i, set->fields[kind] + (size_t)i * set->stride[kind]);
        }
    }
}

bool entity_set_put(const entity_set *set, sim_world *world) {
    bool accepted = true;
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < set->count[kind]; i++) {
            accepted = world_put(world, kind, entity_set_at(set, kind, i), NULL) && accepted;
        }
    }
    return accepted;
}

int32_t entity_set_find_slot(const entity_set *set, entity_kind kind, uint32_t slot) {
    /* The lowest free slot is always taken first, so a whole world has few gaps. */
    if (slot < set->count[kind] && id_slot(*entity_set_at(set, kind, slot)) == slot) {
        return (int32_t)slot;
    }
    for (uint32_t low = 0, high = set->count[kind]; low < high;) {
        const uint32_t middle = (low + high) / 2;
        const uint32_t found = id_slot(*entity_set_at(set, kind, middle));
        if (found == slot) {
            return (int32_t)middle;
        }
        if (found < slot) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return -1;
}

int32_t entity_set_find(const entity_set *set, entity_kind kind, sim_id id) {
    const int32_t index = entity_set_find_slot(set, kind, id_slot(id));
    return index >= 0 && *entity_set_at(set, kind, (uint32_t)index) == id ? index : -1;
}

const int32_t *entity_set_get(const entity_set *set, entity_kind kind, sim_id id) {
    const int32_t index = entity_set_find(set, kind, id);
    return index >= 0 ? entity_set_at(set, kind, (uint32_t)index) : NULL;
}

uint64_t entity_set_hash(const entity_set *set) {
    uint64_t sum = 0;
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < set->count[kind]; i++) {
            sum += state_hash(kind, entity_set_at(set, kind, i));
        }
    }
    return sum;
}
