/* A client's end of the relay: the peers that it knows, and what it has had from them. */
#ifndef NET_CLIENT_RELAY_H
#define NET_CLIENT_RELAY_H

#include "net/client/relay_outbox.h"

typedef struct relay_peer {
    tw_peer_id id;
    tw_person_id person;
    bool has_sequence;
    uint16_t sequence; /* Of its newest ordered message. */
    uint8_t *partial;  /* Null until it has sent a message in pieces. */
    size_t partial_size;
} relay_peer;

typedef struct relay_item relay_item;

/* It starts zeroed. */
typedef struct client_relay {
    bool wanted;
    bool asked; /* On this connection. */
    tw_peer_id id;
    tw_person_id person;
    uint32_t peer_count;
    relay_peer *peers;

    relay_outbox outboxes[CHANNEL_COUNT];
    uint16_t sequence;

    relay_item *first, *last; /* Yet to be polled. */
    relay_item *polled;
    size_t unread_bytes;
} client_relay;

void relay_free(client_relay *relay);

/* The connection has ended, and every peer with it. */
void relay_disconnect(client_relay *relay);

/* A server ignores a request that crosses its news of another match. */
void relay_leave_match(client_relay *relay);

relay_peer *relay_find(const client_relay *relay, tw_peer_id id); /* Or null. */

tw_result relay_post(client_relay *relay, tw_peer_id target, uint32_t delivery, const void *data,
                     size_t size);
bool relay_take_message(client_relay *relay, bool is_playing, double now_seconds,
                        net_message *message);

/* Each gives TW_ERROR_ARGUMENT if the message is malformed, or TW_ERROR_MEMORY. */
tw_result relay_receive_news(client_relay *relay, byte_reader *reader);
tw_result relay_receive_piece(client_relay *relay, net_channel channel, byte_reader *reader);

const tw_relay_event *relay_poll(client_relay *relay); /* Or null. */

#endif
