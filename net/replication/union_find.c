#include "net/replication/union_find.h"

#include "sim/number/sparse.h"

#include <stdlib.h>

typedef struct partition_node {
    uint64_t epoch; /* A node of an earlier epoch is alone, whatever it says. */
    slot_key parent, next;
    uint32_t size; /* Of a root's set. */
} partition_node;

bool partition_init(slot_partition *partition) {
    *partition = (slot_partition){1, sparse_allocate(SLOT_KEY_COUNT, sizeof(partition_node))};
    return partition->nodes != NULL;
}

void partition_free(slot_partition *partition) {
    free(partition->nodes);
}

void partition_clear(slot_partition *partition) {
    partition->epoch++;
}

static partition_node node_of(const slot_partition *partition, slot_key key) {
    return partition->nodes[key].epoch == partition->epoch
               ? partition->nodes[key]
               : (partition_node){partition->epoch, key, key, 1};
}

static slot_key partition_root(const slot_partition *partition, slot_key key) {
    while (node_of(partition, key).parent != key) {
        key = partition->nodes[key].parent;
    }
    return key;
}

uint32_t partition_size(const slot_partition *partition, slot_key key) {
    return node_of(partition, partition_root(partition, key)).size;
}

slot_key partition_next(const slot_partition *partition, slot_key key) {
    return node_of(partition, key).next;
}

bool partition_join(slot_partition *partition, slot_key a, slot_key b) {
    a = partition_root(partition, a);
    b = partition_root(partition, b);
    if (a == b) {
        return false;
    }
    const partition_node first = node_of(partition, a);
    const partition_node second = node_of(partition, b);
    const slot_key root = first.size >= second.size ? a : b;
    const uint32_t size = first.size + second.size;
    /* Exchanging two successors makes one ring of two. */
    partition->nodes[a] = (partition_node){partition->epoch, root, second.next, size};
    partition->nodes[b] = (partition_node){partition->epoch, root, first.next, size};
    return true;
}
