/* Which boats and people matter most to one client. */
#ifndef SERVER_SNAPSHOT_INTEREST_H
#define SERVER_SNAPSHOT_INTEREST_H

#include "net/snapshot/snapshot.h"
#include "server/snapshot/partition.h"

enum {
    /* More than a view holds, to fill the room that a group which did not fit leaves. */
    INTEREST_MAX_BOATS = VIEW_MAX_BOATS + 8,
    INTEREST_MAX_PEOPLE = 64, /* On foot or swimming. */
};

/* What one snapshot left a client holding. */
typedef struct view_list {
    uint64_t tick;
    uint32_t count;
    slot_key keys[VIEW_MAX_ENTITIES]; /* In ascending order. */
} view_list;

typedef struct interest_item {
    entity_ref entity;
    int64_t rank; /* A squared distance. */
} interest_item;

typedef struct interest_list {
    uint32_t count;
    interest_item items[INTEREST_MAX_BOATS + INTEREST_MAX_PEOPLE]; /* The nearest first. */
} interest_list;

/* Lists the nearest within `distance` of a point, all Q16 m. What is in `held` counts as a little
 * nearer than it is, so that nothing flickers at the rim. */
void interest_rank(interest_list *list, const entity_set *states, int32_t x, int32_t z,
                   int64_t distance, const view_list *held);

/* For qsort and bsearch. */
int slot_key_compare(const void *a, const void *b);

#endif
