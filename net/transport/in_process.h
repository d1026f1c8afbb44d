/* The transport between a client and a server in one process: each calls the other, so it needs no
 * socket, thread or queue. */
#ifndef NET_TRANSPORT_IN_PROCESS_H
#define NET_TRANSPORT_IN_PROCESS_H

#include "net/transport/link.h"

/* The client's end. `receive` is called within the server's tick, and may not call the server. */
typedef struct in_process_client {
    void *context;
    void (*receive)(void *context, net_channel channel, const uint8_t *data, size_t size);
    bool (*take)(void *context, net_message *message); /* False if it has nothing to send. */
    void (*closed)(void *context, const char *why);
} in_process_client;

typedef struct in_process_link {
    in_process_client client;
    link_acceptor server;
    void *connection; /* Null once either end has closed it. */
} in_process_link;

/* The link must stay where it is until then. */
void in_process_connect(in_process_link *link, in_process_client client, link_acceptor server);

/* Between ticks: hands the server all that the client has to send. */
void in_process_pump(in_process_link *link);

/* Likewise: ends the link from the client's side, if it is still open. */
void in_process_disconnect(in_process_link *link);

#endif
