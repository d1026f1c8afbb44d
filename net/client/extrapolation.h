/* What a full snapshot had to leave out. It sails on for a while by guesswork, rather than flicker.
 */
#ifndef NET_CLIENT_EXTRAPOLATION_H
#define NET_CLIENT_EXTRAPOLATION_H

#include "net/client/replica.h"

enum {
    EXTRAPOLATION_SECONDS = 2
};

typedef struct extrapolation_list {
    entity_set states;                                     /* As of the latest snapshot. */
    uint64_t exact_at[ENTITY_KIND_COUNT][VIEW_MAX_OTHERS]; /* When each was last in one. */
} extrapolation_list;

/* Takes the list from the replica's latest state to its pending one, using the replica's world. */
void extrapolation_advance(extrapolation_list *coast, client_replica *replica,
                           const net_snapshot *snapshot);

#endif
