/* The hulls that a client's environment lacks, because their boats are hidden from it. It is sent
 * no command on them. The list changes only with a transfer of the environment. */
#ifndef NET_REPLICATION_WITHHELD_H
#define NET_REPLICATION_WITHHELD_H

#include "net/replication/history.h"
#include "net/replication/view_log.h"
#include "net/replication/visibility.h"

/* A zeroed one is empty. */
typedef struct withheld_hulls {
    uint32_t count;
    sim_id *boats;  /* In order. Some may have gone since. */
    uint64_t since; /* The tick of the transfer. No earlier snapshot will do as a baseline. */

    /* As of the last snapshot. */
    uint64_t sent_tick;
    uint32_t sent_revision; /* Of the visibility. */
} withheld_hulls;

/* What decides whether a client may know of a boat. */
typedef struct client_sight {
    const sim_world *world;
    const visibility_list *visibility; /* Or null. */
    /* What was chosen for it in this tick. It must step even a hidden boat that is in either. */
    const view_list *views[2];
} client_sight;

bool withheld_has(const withheld_hulls *withheld, sim_id boat);

/* False if a snapshot that steps from `since` would tell of a hull that is a secret, or if one
 * that is withheld is a secret no longer. */
bool withheld_is_current(const withheld_hulls *withheld, const client_sight *sight,
                         const match_history *history, uint64_t since);

/* A new list, of the hulls that are secrets now. False without memory. */
bool withheld_choose(withheld_hulls *withheld, const client_sight *sight);

void withheld_free(withheld_hulls *withheld);

#endif
