/* What the client's and the server's side both do to ENet, whose defaults suit neither.
 * docs/server.md gives the reasons. */
#ifndef NET_TRANSPORT_ENET_ENDPOINT_H
#define NET_TRANSPORT_ENET_ENDPOINT_H

#include "net/protocol/channel.h"
#include "sim/schema/problem.h"

#include <enet/enet.h>
#include <stdint.h>

enum {
    ENDPOINT_BATCH = 256 /* The most datagrams that ENet reads in one call. */
};

/* Readies ENet, and looks up an IPv4 address or a host's name, which may wait for DNS. */
bool endpoint_resolve(const char *host, uint16_t port, ENetAddress *address, sim_problem *problem);

/* The same for "host:port". */
bool endpoint_find_server(const char *text, ENetAddress *address, sim_problem *problem);

/* Where to bind in order to reach a server. Only a socket that must reach another machine is open
 * to other machines. */
ENetAddress endpoint_facing(const ENetAddress *server);

uint64_t endpoint_clock_us(void); /* Monotonic. */

bool endpoint_is_loopback(const ENetAddress *address);

static inline bool endpoint_same_address(const ENetAddress *a, const ENetAddress *b) {
    return a->host == b->host && a->port == b->port;
}

/* Null if it cannot be bound. Port 0 picks a free one, which the host's `address` then holds. */
ENetHost *endpoint_open(const ENetAddress *address, size_t peer_count, sim_problem *problem);

/* Sets up a peer that has just connected. False if its side chose too few channels. */
bool endpoint_adopt(ENetPeer *peer, uint32_t timeout_ms);

/* The most that one message to this peer may hold without being split. */
uint32_t endpoint_max_message_bytes(const ENetPeer *peer);

/* The packet that was queued, which ENet owns; null if the message is too long, or was refused. */
ENetPacket *endpoint_send(ENetPeer *peer, net_channel channel, const uint8_t *data, size_t size);

/* Reads one batch of datagrams, whose events wait for endpoint_next_event. Gives how many it read,
 * or -1 after one that was unreadable. Take the events before reading on, because a hang-up
 * discards those of its peer.
 *
 * `first`, if given, takes the first event, and a new connection then ends the batch. A server
 * needs that: ENet drops a hello that it reads before it has reported the connection. */
int endpoint_read(ENetHost *host, ENetEvent *first);
bool endpoint_next_event(ENetHost *host, ENetEvent *event);

void endpoint_flush(ENetHost *host);

/* Keeps a peer's retries frequent. Call it for each peer in use before each flush. */
void endpoint_curb_backoff(ENetPeer *peer);

/* After this process has stalled, keeps the lost time from counting toward the peer's timeout. Call
 * it before reading. */
void endpoint_excuse_stall(ENetPeer *peer);

#endif
