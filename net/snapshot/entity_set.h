/* The states of some entities at one tick, outside any world: for each kind, in order of id. */
#ifndef NET_SNAPSHOT_ENTITY_SET_H
#define NET_SNAPSHOT_ENTITY_SET_H

#include "sim/number/assert.h"
#include "sim/step/step.h"

typedef struct entity_set {
    uint32_t count[ENTITY_KIND_COUNT];
    uint32_t capacity[ENTITY_KIND_COUNT];
    uint32_t stride[ENTITY_KIND_COUNT]; /* Fields. */
    int32_t *fields[ENTITY_KIND_COUNT];
} entity_set;

/* Takes room for all that `world` can hold. Even after a failure, the set is fit to be freed. */
bool entity_set_init(entity_set *set, const sim_world *world);
void entity_set_free(entity_set *set);

void entity_set_clear(entity_set *set);
void entity_set_capture(entity_set *set, const sim_world *world);

/* Adds its entities to a world, or replaces those in their slots. False if one is refused. */
bool entity_set_put(const entity_set *set, sim_world *world);

static inline const int32_t *entity_set_at(const entity_set *set, entity_kind kind,
                                           uint32_t index) {
    ASSERT(index <= set->capacity[kind]);
    return set->fields[kind] + (size_t)index * set->stride[kind];
}

static inline const sim_boat *entity_set_boat(const entity_set *set, uint32_t index) {
    return (const sim_boat *)entity_set_at(set, ENTITY_BOAT, index);
}

static inline const sim_person *entity_set_person(const entity_set *set, uint32_t index) {
    return (const sim_person *)entity_set_at(set, ENTITY_PERSON, index);
}

static inline const sim_rope *entity_set_rope(const entity_set *set, uint32_t index) {
    return (const sim_rope *)entity_set_at(set, ENTITY_ROPE, index);
}

/* Both give an index, or -1. */
int32_t entity_set_find_slot(const entity_set *set, entity_kind kind, uint32_t slot);
int32_t entity_set_find(const entity_set *set, entity_kind kind, sim_id id);

/* The state with this id, or null. */
const int32_t *entity_set_get(const entity_set *set, entity_kind kind, sim_id id);

/* The sum of every state_hash. */
uint64_t entity_set_hash(const entity_set *set);

#endif
