/* The client library's built-in transport. net/transport/enet/ implements it; with TRUEWAKE_NO_ENET
 * defined, the library calls none of this and carries only a game's own transport.
 *
 * An update takes arrivals until there are none, runs the client, sends, and flushes. Times are on
 * the game's monotonic clock, whose origin is unknown until the first transport_receive. */
#ifndef NET_LIBRARY_TRANSPORT_H
#define NET_LIBRARY_TRANSPORT_H

#include "net/protocol/channel.h"
#include "sim/schema/problem.h"

#include <stddef.h>
#include <stdint.h>

typedef struct client_transport client_transport;

typedef struct transport_desc {
    const char *address; /* "host:port". */
    uint32_t timeout_ms;
    uint32_t lag_ms;    /* Added to the round trip, half each way. */
    uint32_t jitter_ms; /* Up to this much more, each way. */
    uint32_t loss_ppm;  /* Each way. Reliable messages still arrive, and in order. */
    uint32_t seed;
} transport_desc;

typedef enum arrival_type {
    ARRIVAL_CONNECTED, /* First, and once a dial. Nothing is sent before it. */
    ARRIVAL_MESSAGE,
    ARRIVAL_CLOSED, /* Last, after every message: failed, lost, or ended by either side. */
} arrival_type;

typedef struct transport_arrival {
    arrival_type type;
    net_channel channel;
    const uint8_t *data; /* Valid until the next transport_receive. */
    size_t size;
} transport_arrival;

/* Starts to connect, without waiting. Null if the address is unusable or there is no socket. */
client_transport *transport_open(const transport_desc *desc, sim_problem *problem);

/* Forgets the connection without a word, and starts another from a new port. It looks up no name.
 * False if there is no socket; it may be tried again. */
bool transport_redial(client_transport *transport);

/* False when nothing more is due. */
bool transport_receive(client_transport *transport, int64_t now_us, transport_arrival *arrival);

void transport_send(client_transport *transport, int64_t now_us, net_channel channel,
                    const uint8_t *data, size_t size);
void transport_flush(client_transport *transport, int64_t now_us);

/* Tells the server, if that takes no waiting, and frees the transport. */
void transport_close(client_transport *transport);

#endif
