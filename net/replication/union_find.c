#include "net/replication/union_find.h"

#include "sim/number/sparse.h"

#include <stdlib.h>

typedef struct union_find_node {
    uint64_t epoch; /* A node of an earlier epoch is alone, whatever it says. */
    slot_key parent, next;
    uint32_t size; /* Of a root's set. */
} union_find_node;

bool union_find_init(union_find *sets) {
    *sets = (union_find){1, sparse_allocate(SLOT_KEY_COUNT, sizeof(union_find_node))};
    return sets->nodes != NULL;
}

void union_find_free(union_find *sets) {
    free(sets->nodes);
}

void union_find_clear(union_find *sets) {
    sets->epoch++;
}

static union_find_node node_of(const union_find *sets, slot_key key) {
    return sets->nodes[key].epoch == sets->epoch ? sets->nodes[key]
                                                 : (union_find_node){sets->epoch, key, key, 1};
}

static slot_key union_find_root(const union_find *sets, slot_key key) {
    while (node_of(sets, key).parent != key) {
        key = sets->nodes[key].parent;
    }
    return key;
}

uint32_t union_find_size(const union_find *sets, slot_key key) {
    return node_of(sets, union_find_root(sets, key)).size;
}

slot_key union_find_next(const union_find *sets, slot_key key) {
    return node_of(sets, key).next;
}

bool union_find_join(union_find *sets, slot_key a, slot_key b) {
    a = union_find_root(sets, a);
    b = union_find_root(sets, b);
    if (a == b) {
        return false;
    }
    const union_find_node first = node_of(sets, a);
    const union_find_node second = node_of(sets, b);
    const slot_key root = first.size >= second.size ? a : b;
    const uint32_t size = first.size + second.size;
    /* Exchanging two successors makes one ring of two. */
    sets->nodes[a] = (union_find_node){sets->epoch, root, second.next, size};
    sets->nodes[b] = (union_find_node){sets->epoch, root, first.next, size};
    return true;
}
