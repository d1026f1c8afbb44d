/* The server's side of ENet: a UDP port, and the connections on it.
 *
 * Drain it once at the start of a tick, and flush it once at the end. Hooks run only inside
 * listener_drain. They may send and hang up. */
#ifndef NET_TRANSPORT_ENET_LISTENER_H
#define NET_TRANSPORT_ENET_LISTENER_H

#include "net/protocol/channel.h"
#include "net/protocol/query.h"

#include <stddef.h>
#include <stdint.h>

enum {
    LISTENER_MAX_CONNECTIONS = 4095, /* ENet's own limit. */
    LISTENER_TIMEOUT_MS = 5000,
    LISTENER_CONNECTIONS_PER_ADDRESS = 32,
    LISTENER_ANSWERS_PER_DRAIN = 32,
    LISTENER_HANDSHAKES_PER_ADDRESS = 16,   /* Unfinished at once. Further requests are ignored. */
    LISTENER_MAX_QUEUED_BYTES = 1 << 20,    /* A connection that falls further behind is dropped. */
    LISTENER_SOCKET_BUFFER_BYTES = 4 << 20, /* Asked of the system, each way. */
};

typedef struct net_listener net_listener;

/* Valid from the `connect` hook until the `disconnect` hook or listener_hang_up. */
typedef struct udp_connection udp_connection;

typedef struct listener_hooks {
    void *context;
    /* Gives the `user` of the other two hooks; or null, which hangs up. */
    void *(*connect)(void *context, udp_connection *connection, uint32_t max_message_bytes);
    void (*receive)(void *context, void *user, net_channel channel, const uint8_t *data,
                    size_t size);
    void (*disconnect)(void *context, void *user);
    void (*query)(void *context, query_reply *reply); /* May be null. */
} listener_hooks;

typedef struct listener_desc {
    const char *bind; /* An IPv4 address or a host's name; null is 127.0.0.1. */
    uint16_t port;    /* 0 picks a free one. */
    uint32_t max_connections;
    uint32_t timeout_ms;  /* For a silent peer or an unfinished handshake; 0 selects the default. */
    uint32_t per_address; /* Connections at once; 0 selects the default. */
    bool limit_loopback;  /* Loopback is otherwise exempt from the limit per address. */
    listener_hooks hooks;
} listener_desc;

typedef struct listener_info {
    char address[sizeof "255.255.255.255"];
    uint16_t port;
    uint32_t socket_buffer_bytes; /* The smaller of the two that the system granted. */
    uint32_t connections;         /* At the last flush, with those still opening or closing. */
    uint64_t dropped_datagrams;   /* Not ENet's, of no connection, or beyond its rate. */
    uint64_t ignored_handshakes;
    uint64_t floods;    /* Times that a source was blocked. */
    uint64_t queries;   /* Queries that were answered. */
    uint64_t overflows; /* Connections dropped for falling behind. */
} listener_info;

typedef struct listener_source {
    char address[sizeof "255.255.255.255"];
    bool exempt; /* From limits per address. */
} listener_source;

net_listener *listener_open(const listener_desc *desc, sim_problem *problem);

/* Cuts whatever connections remain, and calls no hook. Null is allowed. */
void listener_close(net_listener *listener);

void listener_drain(net_listener *listener);
void listener_flush(net_listener *listener);
const listener_info *listener_describe(const net_listener *listener);

listener_source listener_source_of(const udp_connection *connection);

/* `size` is at most the connection's `max_message_bytes`. */
void listener_send(udp_connection *connection, net_channel channel, const uint8_t *data,
                   size_t size);

/* How long this connection may be silent; 0 is as long as any other. */
void listener_set_timeout(udp_connection *connection, uint32_t timeout_ms);

/* Delivers the reliable messages already sent, then disconnects. No hook follows. */
void listener_hang_up(udp_connection *connection);

#endif
