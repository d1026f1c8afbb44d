/* Messages from one client to others, by way of the server: for chat, or an engine's remote calls.
 *
 * Only clients that open the relay send or get any. The rules do not see them, and no recording
 * keeps them. Any player can send any bytes, so trust them no more than that player. */
#ifndef TRUEWAKE_RELAY_H
#define TRUEWAKE_RELAY_H

#include "client.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A client, for as long as its connection lasts. That may be through many matches. One that
 * reconnects is a new peer, with the same person. Ids are under 2^31, and 0 is none. */
typedef uint32_t tw_peer_id;

enum {
    TW_PEER_ALL = 0,  /* Every other peer that the client knows of. */
    TW_PEER_HOST = 1, /* The first to open the relay in the server's own process, if any. */
    TW_RELAY_MESSAGE_SIZE = 65536,
};

enum {
    TW_DELIVERY_RELIABLE = 0,   /* Once and in order, for as long as both are peers. */
    TW_DELIVERY_UNRELIABLE = 1, /* It may be lost, repeated or overtaken. */
    TW_DELIVERY_ORDERED = 2,    /* It may be lost, and is dropped if it is overtaken. */
};

/* Makes the client a peer as soon as it is playing or watching, and again when it has reconnected.
 */
TW_API tw_result tw_client_open_relay(tw_client *client);

/* The client's own id, or 0 while it is not a peer. */
TW_API tw_peer_id tw_client_own_peer(const tw_client *client);

/* The others. It returns how many there are, and writes the ids of up to `capacity`. */
TW_API uint32_t tw_client_list_peers(const tw_client *client, tw_peer_id *ids, uint32_t capacity);

/* Who a peer is in this match; 0 for a spectator, or a peer that is not known. */
TW_API tw_person_id tw_client_person_of_peer(const tw_client *client, tw_peer_id peer);

/* Queues from 1 to TW_RELAY_MESSAGE_SIZE bytes. The same bytes for one peer after another go to the
 * server once. Each channel takes about 128 KiB a second, and delivers 512 KiB a second to all
 * receivers together, counting 32 bytes more for each. With 1 MiB waiting, or 32 KiB on the
 * unreliable channel, this gives TW_ERROR_FULL. A message of over 500 bytes is never lost. */
TW_API tw_result tw_client_send_to_peer(tw_client *client, tw_peer_id peer, uint32_t delivery,
                                        const void *message, uint32_t size);

enum {
    TW_RELAY_OPENED = 0, /* The client has become `peer`. Those who were there before it follow. */
    TW_RELAY_CLOSED = 1, /* It no longer is. Each of the others has left by then. */
    TW_RELAY_JOINED = 2,
    TW_RELAY_LEFT = 3,
    TW_RELAY_MESSAGE = 4,
};

/* Its `data` holds until the next poll. */
typedef struct tw_relay_event {
    uint32_t type; /* TW_RELAY_*. */
    tw_peer_id peer;
    uint32_t delivery; /* TW_DELIVERY_*. */
    uint32_t data_size;
    const void *data;
} tw_relay_event;

/* Takes the oldest, or gives TW_ERROR_EMPTY. Nothing reliable is dropped: a client that leaves
 * 64 MiB unread closes with TW_CLOSE_NO_MEMORY. */
TW_API tw_result tw_client_poll_relay(tw_client *client, tw_relay_event *event,
                                      uint32_t event_size);

#ifdef __cplusplus
}
#endif

#endif
