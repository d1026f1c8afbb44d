/* What the protocol asks of a transport. */
#ifndef NET_PROTOCOL_CHANNEL_H
#define NET_PROTOCOL_CHANNEL_H

typedef enum net_channel {
    CHANNEL_RELIABLE,   /* Each message arrives once, in order. */
    CHANNEL_UNRELIABLE, /* Messages may be lost, repeated or reordered. */
    CHANNEL_COUNT,
} net_channel;

enum {
    DATAGRAM_MAX_BYTES = 1200,
    MESSAGE_MAX_BYTES = DATAGRAM_MAX_BYTES - 28, /* ENet's headers take the rest. */
    MESSAGE_MIN_LIMIT = 512, /* Every transport must carry messages of this size whole. */
};

#endif
