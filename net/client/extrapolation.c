#include "net/client/extrapolation.h"

#include <string.h>

typedef struct extrapolation_step {
    const extrapolation_list *coast;
    const client_replica *replica;
    const net_snapshot *snapshot;
    uint64_t oldest_tick;
} extrapolation_step;

static uint64_t last_exact_at(const extrapolation_step *step, entity_kind kind, sim_id id) {
    const int32_t index = entity_set_find(&step->coast->states, kind, id);
    return index >= 0 ? step->coast->exact_at[kind][index] : step->replica->latest->tick;
}

/* A resimulated entity that is missing at the end was removed on the way. */
static bool was_removed(const net_snapshot *snapshot, entity_kind kind, sim_id id) {
    for (uint32_t i = 0; i < snapshot->entry_count; i++) {
        const snapshot_entry *entry = &snapshot->entries[i];
        if (entry->kind == kind && entry->then != NULL && *entry->then == id) {
            return entry->fate != FATE_OUT;
        }
    }
    return false;
}

static bool keeps_coasting(const extrapolation_step *step, entity_kind kind, const int32_t *state) {
    const sim_id id = *state;
    const sim_id boat = kind == ENTITY_PERSON ? ((const sim_person *)state)->boat : 0;
    return entity_set_find_slot(&step->replica->pending.states, kind, id_slot(id)) < 0 &&
           last_exact_at(step, kind, id) >= step->oldest_tick &&
           !was_removed(step->snapshot, kind, id) &&
           (boat == 0 || world_find(step->replica->world, ENTITY_BOAT, boat) >= 0);
}

static void put_coasters(const extrapolation_step *step, const entity_set *from, entity_kind kind) {
    for (uint32_t i = 0; i < from->count[kind]; i++) {
        const int32_t *state = entity_set_at(from, kind, i);
        if (keeps_coasting(step, kind, state)) {
            world_put(step->replica->world, kind, state, NULL);
        }
    }
}

void extrapolation_advance(extrapolation_list *coast, client_replica *replica,
                           const net_snapshot *snapshot) {
    const uint64_t tick = snapshot->header.tick;
    const uint64_t limit = (uint64_t)EXTRAPOLATION_SECONDS * snapshot->tick_rate;
    const extrapolation_step step = {coast, replica, snapshot, tick > limit ? tick - limit : 0};
    if (!snapshot->header.overflowed || replica->latest == NULL ||
        replica->latest->tick < step.oldest_tick) {
        entity_set_clear(&coast->states);
        return;
    }
    sim_world *world = replica->world;
    world_reset(world, replica->latest->tick);
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        put_coasters(&step, &replica->latest->states, kind);
        put_coasters(&step, &coast->states, kind);
    }
    while (world_tick(world) < tick) {
        world_step(world);
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        uint64_t exact_at[VIEW_MAX_OTHERS];
        const uint32_t count = world_count(world, kind);
        for (uint32_t i = 0; i < count; i++) {
            exact_at[i] = last_exact_at(&step, kind, world_id_at(world, kind, i));
        }
        memcpy(coast->exact_at[kind], exact_at, count * sizeof *exact_at);
    }
    entity_set_capture(&coast->states, world);
}
