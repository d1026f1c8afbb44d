#include "net/transport/enet/endpoint.h"

#include "platform/socket.h"
#include "sim/number/assert.h"

#include <enet/time.h>
#include <enet/utility.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    HEADER_BYTES = sizeof(ENetProtocolHeader) + sizeof(ENetProtocolSendFragment),
    MAX_WAITING_BYTES = 256 << 10, /* Received from one peer, and not yet taken. */
    MAX_RETRY_MS = 400,
    MAX_ROUND_TRIP_MS = 1500, /* ENet measures longer ones only across a stall. */
    STALL_MS = 1000,
    CLOCK_SLACK_MS = 50,
    LOOPBACK_NETWORK = 127,
    HOST_NAME_CAPACITY = 256,
};

_Static_assert(DATAGRAM_MAX_BYTES - HEADER_BYTES == MESSAGE_MAX_BYTES,
               "a message fills a datagram");
_Static_assert(ENET_PROTOCOL_MINIMUM_MTU - HEADER_BYTES >= MESSAGE_MIN_LIMIT, "any MTU will do");

/* ENet has one clock for the whole process, so these are the process's too. */
static pthread_once_t started = PTHREAD_ONCE_INIT;
static enet_uint32 clock_offset_ms;

uint64_t endpoint_clock_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

static enet_uint32 monotonic_ms(void) {
    return (enet_uint32)(endpoint_clock_us() / 1000);
}

static void start(void) {
    enet_initialize();
    clock_offset_ms = enet_time_get() - monotonic_ms();
}

/* ENet reads the wall clock, and drops its peers when that jumps. It is set back only after a jump,
 * since another thread, or the game's own use of ENet, may be reading it. */
static void pin_clock(void) {
    const enet_uint32 earliest = monotonic_ms() + clock_offset_ms - CLOCK_SLACK_MS;
    const enet_uint32 reading = enet_time_get();
    const enet_uint32 now = monotonic_ms() + clock_offset_ms;
    if (reading - earliest > now + CLOCK_SLACK_MS - earliest) {
        enet_time_set(now);
    }
}

bool endpoint_resolve(const char *host, uint16_t port, ENetAddress *address, sim_problem *problem) {
    pthread_once(&started, start);
    address->port = port;
    if (strchr(host, ':') != NULL) {
        return problem_set(problem, "", "\"%s\" is no IPv4 address, and ENet has no IPv6", host);
    }
    return enet_address_set_host(address, host) == 0 ||
           problem_set(problem, "", "cannot find the host \"%s\"", host) ||
           problem_set_transient(problem, true);
}

bool endpoint_find_server(const char *text, ENetAddress *address, sim_problem *problem) {
    const char *colon = strrchr(text, ':');
    if (colon == NULL || colon == text || colon - text >= HOST_NAME_CAPACITY) {
        return problem_set(problem, "", "the address must be HOST:PORT, not \"%s\"", text);
    }
    char *end = NULL;
    const long port = strtol(colon + 1, &end, 10);
    if (*end != '\0' || port < 1 || port > UINT16_MAX) {
        return problem_set(problem, "", "the port must be from 1 to 65535, not \"%s\"", colon + 1);
    }
    char host[HOST_NAME_CAPACITY] = "";
    memcpy(host, text, (size_t)(colon - text));
    if (!endpoint_resolve(host, (uint16_t)port, address, problem)) {
        return false;
    }
    /* A server on every address says it is at 0.0.0.0, but answers from a real one. */
    if (address->host == ENET_HOST_ANY) {
        address->host = htonl(INADDR_LOOPBACK);
    }
    return true;
}

ENetAddress endpoint_facing(const ENetAddress *server) {
    return (ENetAddress){.host =
                             endpoint_is_loopback(server) ? htonl(INADDR_LOOPBACK) : ENET_HOST_ANY};
}

bool endpoint_is_loopback(const ENetAddress *address) {
    return ntohl(address->host) >> 24 == LOOPBACK_NETWORK;
}

static const char *bind_failure(int error) {
    switch (error) {
    case EADDRINUSE:
        return "the port is already in use";
    case EADDRNOTAVAIL:
        return "this machine has no such address";
    default:
        return socket_explain(error);
    }
}

ENetHost *endpoint_open(const ENetAddress *address, size_t peer_count, sim_problem *problem) {
    /* Binding apart from creating keeps the cause of a failure. */
    ENetHost *host = enet_host_create(NULL, peer_count, CHANNEL_COUNT, 0, 0);
    if (host != NULL) {
        socket_prepare_datagrams(host->socket);
    }
    if (host == NULL || enet_socket_bind(host->socket, address) != 0 ||
        enet_socket_get_address(host->socket, &host->address) != 0) {
        const int error = socket_last_error();
        problem_set(problem, "", "%s", bind_failure(error));
        problem_set_transient(problem, error != EACCES);
        enet_host_destroy(host);
        return NULL;
    }
    host->mtu = DATAGRAM_MAX_BYTES;
    host->maximumPacketSize = MESSAGE_MAX_BYTES;
    host->maximumWaitingData = MAX_WAITING_BYTES;
    for (size_t i = 0; i < peer_count; i++) {
        host->peers[i].mtu = host->mtu;
    }
    return host;
}

bool endpoint_adopt(ENetPeer *peer, uint32_t timeout_ms) {
    if (peer->channelCount < CHANNEL_COUNT) {
        return false;
    }
    peer->mtu = ENET_MIN(peer->mtu, DATAGRAM_MAX_BYTES);
    enet_peer_timeout(peer, 0, timeout_ms, timeout_ms);
    /* A throttle that never decelerates never drops a packet of ours. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    return true;
}

uint32_t endpoint_max_message_bytes(const ENetPeer *peer) {
    ASSERT(peer->mtu >= ENET_PROTOCOL_MINIMUM_MTU); /* ENet clamps what the other side asks for. */
    return peer->mtu - HEADER_BYTES;
}

ENetPacket *endpoint_send(ENetPeer *peer, net_channel channel, const uint8_t *data, size_t size) {
    if (size > endpoint_max_message_bytes(peer)) {
        return NULL;
    }
    ENetPacket *packet = enet_packet_create(
        data, size,
        channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet != NULL && enet_peer_send(peer, (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
        return NULL;
    }
    return packet;
}

/* ENet resets a peer's timeout only on an acknowledgement. Here any message resets it. */
static void note_life(const ENetEvent *event) {
    if (event != NULL && event->type == ENET_EVENT_TYPE_RECEIVE) {
        event->peer->earliestTimeout = 0;
    }
}

int endpoint_read(ENetHost *host, ENetEvent *first) {
    pin_clock();
    const enet_uint32 before = host->totalReceivedPackets;
    if (enet_host_service(host, first, 0) < 0) {
        return -1;
    }
    note_life(first);
    return (int)(host->totalReceivedPackets - before);
}

bool endpoint_next_event(ENetHost *host, ENetEvent *event) {
    if (enet_host_check_events(host, event) <= 0) {
        return false;
    }
    note_life(event);
    return true;
}

void endpoint_flush(ENetHost *host) {
    pin_clock();
    enet_host_flush(host);
}

/* ENet doubles the wait after each loss, so that five losses in a row outlast any timeout. */
void endpoint_curb_backoff(ENetPeer *peer) {
    const enet_uint32 measured_ms = peer->roundTripTime + 4 * peer->roundTripTimeVariance;
    const enet_uint32 longest_ms = ENET_MAX(ENET_MIN(measured_ms, MAX_ROUND_TRIP_MS), MAX_RETRY_MS);
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = at->next) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        command->roundTripTimeout = ENET_MIN(command->roundTripTimeout, longest_ms);
        const enet_uint32 due = command->sentTime + command->roundTripTimeout;
        if (ENET_TIME_LESS(due, peer->nextTimeout)) {
            peer->nextTimeout = due;
        }
    }
}

/* ENet checks its timeouts before it reads, so it would give up with the answers still unread. */
void endpoint_excuse_stall(ENetPeer *peer) {
    pin_clock();
    const enet_uint32 now = enet_time_get();
    if (ENET_TIME_DIFFERENCE(now, peer->host->serviceTime) < STALL_MS) {
        return;
    }
    peer->earliestTimeout = 0;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = at->next) {
        ((ENetOutgoingCommand *)at)->sentTime = now;
    }
}
