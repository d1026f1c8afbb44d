/* A listener on a free port of loopback and one client, both run by the test's own thread. */
#ifndef TESTS_NET_TRANSPORT_ENET_LOOPBACK_PAIR_H
#define TESTS_NET_TRANSPORT_ENET_LOOPBACK_PAIR_H

#include "net/library/transport.h"
#include "net/transport/enet/listener.h"

#include <criterion/criterion.h>

/* What one side has seen. Each message begins with its number on its channel. */
typedef struct wire_end {
    int connects, closes;
    uint32_t sent[CHANNEL_COUNT];
    uint32_t received[CHANNEL_COUNT];
    uint32_t out_of_order[CHANNEL_COUNT];
    size_t last_size;
} wire_end;

typedef struct wire {
    net_listener *listener;
    udp_connection *connection; /* The latest. */
    uint32_t max_message_bytes;
    char address[32];
    client_transport *transport; /* May be null. */
    int64_t now_us;              /* The client's clock, which moves a millisecond a turn. */
    wire_end server, client;
} wire;

enum {
    WIRE_MAX_TURNS = 30000
};

/* Takes turns until the condition holds, and fails the test if it never does. */
#define WIRE_UNTIL(link, condition)                             \
    for (int turn = 0; !(condition); turn++, wire_turn(link)) { \
        cr_assert(turn < WIRE_MAX_TURNS, "never: " #condition); \
    }

/* The hooks, and `max_connections` if it is 0, are filled in. */
void wire_listen(wire *link, listener_desc desc);

/* Starts the client. The address, and `timeout_ms` if it is 0, are filled in. */
void wire_dial(wire *link, transport_desc desc);

/* Both of those, and waits until each side has its connection. */
void wire_open(wire *link, transport_desc desc);
void wire_close(wire *link);

void wire_turn_server(wire *link);
void wire_turn_client(wire *link);
void wire_turn(wire *link); /* Both, and a millisecond's sleep. */

void wire_send_down(wire *link, net_channel channel, size_t size);
void wire_send_up(wire *link, net_channel channel, size_t size);

#endif
