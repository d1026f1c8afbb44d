/* Fills one snapshot: takes what a client wants, nearest first, in the cheapest exact form. */
#ifndef NET_REPLICATION_COMPOSE_H
#define NET_REPLICATION_COMPOSE_H

#include "net/protocol/message.h"
#include "net/replication/history.h"
#include "net/replication/interest.h"
#include "net/replication/withheld.h"

/* Working memory, shared by all clients of a match. */
typedef struct snapshot_composer snapshot_composer;

/* Null without memory. */
snapshot_composer *composer_create(match_history *history);
void composer_destroy(snapshot_composer *composer);

/* Of the present tick. */
interest_index *composer_index(snapshot_composer *composer);

typedef struct snapshot_order {
    snapshot_header header;    /* Complete but for `overflowed`. */
    const view_list *baseline; /* Null without one. */
    const interest_list *interest;
    bool settled;     /* The baseline holds all that is wanted, and nothing else. */
    size_t max_bytes; /* The commands on the environment must take at most a third. */
} snapshot_order;

/* Gives what the client will hold once it has read the snapshot. False if something was left out
 * for want of room. */
bool composer_choose(snapshot_composer *composer, const snapshot_order *order, view_list *view);

/* Whether that snapshot steps the slot of any of these boats, even one that has gone. */
bool composer_steps_any(snapshot_composer *composer, const withheld_hulls *withheld);

/* Gives its message, for a client whose environment is the world's without those hulls. */
void composer_write(snapshot_composer *composer, const sim_world *world,
                    const withheld_hulls *withheld, net_message *message);

#endif
