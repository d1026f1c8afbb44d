#include "sim/query/new_id.h"

#include "sim/state/world_data.h"

sim_id decide_id(const sim_world *world, entity_kind kind) {
    const entity_store *store = &world->stores[kind];
    uint32_t slot = 0;
    while (slot < store->count && id_slot(store_id(store, slot)) == slot) {
        slot++;
    }
    return store->count < store->capacity ? id_make(slot, decide_generation(world)) : 0;
}

uint32_t decide_generation(const sim_world *world) {
    /* The first generation is the level's own. */
    return 2 + (uint32_t)(world->tick % (ID_MAX_GENERATION - 1));
}

sim_id decide_water_id(const sim_world *world) {
    const environment *env = &world->environment;
    for (uint32_t slot = 0; env->water_count < env->water_capacity; slot++) {
        const sim_id id = id_make(slot, decide_generation(world));
        if (environment_find_water(env, id) < 0) {
            return id;
        }
    }
    return 0;
}
