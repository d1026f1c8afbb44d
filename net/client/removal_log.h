/* What has lately been taken out of the match, as against what has only left the view. */
#ifndef NET_CLIENT_REMOVAL_LOG_H
#define NET_CLIENT_REMOVAL_LOG_H

#include "net/snapshot/snapshot.h"

/* A zeroed one is empty. When it is full, the oldest goes. */
typedef struct removal_log {
    uint64_t count;
    entity_ref removed[VIEW_MAX_ENTITIES];
} removal_log;

/* `outcome` is the state that the snapshot stands for. */
void removal_log_note(removal_log *log, const net_snapshot *snapshot, const entity_set *outcome);
bool removal_log_has(const removal_log *log, entity_ref entity);

#endif
