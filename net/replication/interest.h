/* Which boats and people matter most to one client. */
#ifndef NET_REPLICATION_INTEREST_H
#define NET_REPLICATION_INTEREST_H

#include "net/replication/kd_tree.h"
#include "net/replication/view_log.h"
#include "net/replication/visibility.h"

enum {
    /* More than a view holds, to fill the room that a group which did not fit leaves. */
    INTEREST_MAX_BOATS = VIEW_MAX_BOATS + 8,
    INTEREST_MAX_PEOPLE = 64, /* On foot or swimming. */
};

typedef enum interest_sort {
    INTEREST_BOATS,
    INTEREST_PEOPLE,
    INTEREST_SORT_COUNT,
} interest_sort;

/* The pinned boats, then the nearest. A zeroed one is empty. */
typedef struct interest_list {
    const visibility_list *visibility;  /* Or null. */
    int64_t reach[INTEREST_SORT_COUNT]; /* How far the next ranking should look at first. */
    uint32_t count;
    entity_ref items[VISIBILITY_MAX_PINNED + INTEREST_MAX_BOATS + INTEREST_MAX_PEOPLE];
} interest_list;

/* Where everything is at one tick, and working memory. All clients of a match share it. */
typedef struct interest_index {
    uint64_t tick;
    kd_tree trees[INTEREST_SORT_COUNT];
    kd_hit *finds, *sorted;
    bool *held;                        /* By slot_key. */
    const visibility_list *visibility; /* Of the ranking in hand. */
} interest_index;

/* Takes room for all that `states` can hold. Even after a failure, it is fit to be freed. */
bool interest_index_init(interest_index *index, const entity_set *states);
void interest_index_free(interest_index *index);

/* Does nothing if it is at `tick` already. */
void interest_index_update(interest_index *index, const entity_set *states, uint64_t tick);

/* Lists the nearest within `distance` of a point, all Q16 m. What is in `held` counts as a little
 * nearer than it is, so that nothing flickers at the rim. */
void interest_rank(interest_list *list, interest_index *index, int32_t x, int32_t z,
                   int64_t distance, const view_list *held);

/* For qsort and bsearch. */
int slot_key_compare(const void *a, const void *b);

#endif
