/* All that a server knows of a transport: a link to each client, and where new links are handed in.
 *
 * A transport carries whole messages on two channels (channel.h). It may call an acceptor only
 * between ticks. To add one, see server/transport/. */
#ifndef NET_TRANSPORT_LINK_H
#define NET_TRANSPORT_LINK_H

#include "net/protocol/message.h"

enum {
    LINK_ADDRESS_CAPACITY = NAME_CAPACITY
};

typedef enum link_trait {
    LINK_EXEMPT = 1 << 0,       /* From the limits for each address. */
    LINK_CONFIDENTIAL = 1 << 1, /* Nobody else can read it, so a token may be sent as it is. */
    LINK_IN_PROCESS = 1 << 2,   /* The client is our own: it needs no token, and cannot be lost. */
    LINK_FALLIBLE = 1 << 3,     /* A game has brought it, so what it delivers is checked. */
} link_trait;

/* How a server reaches one client. The transport fills it in. */
typedef struct net_link {
    void *context;
    uint32_t max_message_bytes; /* From MESSAGE_MIN_LIMIT to MESSAGE_MAX_BYTES; 0 is the most. */
    void (*send)(void *context, net_channel channel, const uint8_t *data, size_t size);
    /* Delivers the reliable messages already sent, then hangs up. The link is not used again. */
    void (*close)(void *context, const char *why);
    /* For a transport with a timeout of its own, or null. 0 restores the usual one. */
    void (*allow_silence)(void *context, uint32_t milliseconds);
    unsigned traits;
    char address[LINK_ADDRESS_CAPACITY]; /* The client's; it may be empty. */
} net_link;

/* What a transport hands its clients to. */
typedef struct link_acceptor {
    void *context;
    /* Gives the `connection` of the other two, which holds until `disconnect` or the link's
     * `close`. Null if it is refused: the link has then been told why, and closed. */
    void *(*connect)(void *context, const net_link *link);
    void (*receive)(void *connection, net_channel channel, const uint8_t *data, size_t size);
    void (*disconnect)(void *connection);
} link_acceptor;

#endif
