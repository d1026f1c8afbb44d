/* What waits to go to other clients on one channel. It leaves at the pace that a server allows. */
#ifndef NET_CLIENT_RELAY_OUTBOX_H
#define NET_CLIENT_RELAY_OUTBOX_H

#include "net/protocol/relay.h"

typedef struct relay_letter relay_letter;

/* It starts zeroed. */
typedef struct relay_outbox {
    relay_letter *first, *last;
    size_t waiting_bytes;
    rate_limit batches, bytes;
} relay_outbox;

void relay_outbox_clear(relay_outbox *outbox);

/* Adds a target to the last letter if that says the same, and none of it has left. Otherwise it
 * adds a letter. Only then does it move `sequence` on. */
tw_result relay_outbox_post(relay_outbox *outbox, tw_peer_id target, uint32_t delivery,
                            const void *data, size_t size, uint16_t *sequence);

/* False if nothing waits, or nothing may leave yet. */
bool relay_outbox_take(relay_outbox *outbox, net_channel channel, double now_seconds,
                       net_message *message);

#endif
