/* What each recent snapshot left a client holding. */
#ifndef NET_REPLICATION_VIEW_LOG_H
#define NET_REPLICATION_VIEW_LOG_H

#include "net/replication/union_find.h"
#include "net/snapshot/snapshot.h"

/* One that is to be filled needs room for VIEW_MAX_ENTITIES. */
typedef struct view_list {
    uint32_t count;
    slot_key *keys; /* In ascending order. */
} view_list;

/* A view seldom differs from the one before, and then they share one copy. That keeps a client
 * small, and its baseline in the cache. A zeroed log is empty. */
typedef struct view_log {
    struct shared_view *newest;
    struct logged_view {
        uint64_t tick;
        struct shared_view *view; /* Or null. */
    } slots[BASELINE_COUNT];
} view_log;

void view_log_free(view_log *log);

/* Without memory the view is not kept, and so serves as no baseline. */
void view_log_add(view_log *log, uint64_t tick, uint32_t tick_rate, const view_list *view);

/* Each holds until the next is added. The first is null if that tick has none. */
const view_list *view_log_at(const view_log *log, uint64_t tick, uint32_t tick_rate);
const view_list *view_log_newest(const view_log *log);

#endif
