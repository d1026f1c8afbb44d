/* A way for clients to reach a server. Each file of this folder is one: it makes a net_link for
 * each client, and hands that and the client's messages to a link_acceptor (net/transport/link.h).
 *
 * To add one, write such a file, and give what it opens to host_add_transport. */
#ifndef SERVER_TRANSPORT_TRANSPORT_H
#define SERVER_TRANSPORT_TRANSPORT_H

#include "net/transport/link.h"

/* What a host calls. Any but `close` may be null. */
typedef struct server_transport {
    void *context;
    void (*receive)(void *context); /* Before each tick: hands in all that has arrived. */
    void (*flush)(void *context);   /* After it: sends all that waits. */
    /* After the session has stopped: whether its last words are still on their way. */
    bool (*is_delivering)(const void *context);
    void (*close)(void *context); /* Cuts whatever links remain, without calling the acceptor. */
} server_transport;

#endif
