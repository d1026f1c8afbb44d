/* Disjoint sets of slots, which can be listed and are cleared in constant time. */
#ifndef NET_REPLICATION_UNION_FIND_H
#define NET_REPLICATION_UNION_FIND_H

#include "sim/state/commands.h"

/* A kind and a slot. It stands for every entity that fills the slot, one after another. Keys sort
 * as entities do. */
typedef uint32_t slot_key;

enum {
    SLOT_KEY_COUNT = ENTITY_KIND_COUNT * ID_SLOTS,
    NO_SLOT = SLOT_KEY_COUNT,
};

static inline slot_key slot_key_of(entity_kind kind, sim_id id) {
    return (uint32_t)kind * ID_SLOTS + id_slot(id);
}

static inline entity_kind slot_key_kind(slot_key key) {
    return (entity_kind)(key / ID_SLOTS);
}

typedef struct union_find {
    uint64_t epoch;
    struct union_find_node *nodes;
} union_find;

bool union_find_init(union_find *sets);
void union_find_free(union_find *sets);

/* Puts every slot in a set of its own. */
void union_find_clear(union_find *sets);

/* False if the two were in one set already. */
bool union_find_join(union_find *sets, slot_key a, slot_key b);

uint32_t union_find_size(const union_find *sets, slot_key key);

/* The members of a set form a ring. */
slot_key union_find_next(const union_find *sets, slot_key key);

#endif
