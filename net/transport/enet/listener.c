#include "net/transport/enet/listener.h"

#include "net/transport/enet/batch.h"
#include "net/transport/enet/endpoint.h"
#include "net/transport/enet/flood.h"
#include "platform/socket.h"
#include "sim/number/assert.h"

#include <enet/utility.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* What one drain may read, so that a flood cannot hold up the tick. */
    DRAIN_READS = 64,
    DRAIN_BASE_DATAGRAMS = 1024,
    DRAIN_DATAGRAMS_PER_CONNECTION = 4,
};

struct udp_connection {
    ENetPeer *peer;
    void *user; /* Null unless the hooks know of it. */
    size_t queued_bytes;
    bool broken; /* A reliable message could not be queued, so the connection must end. */
    bool flooded;
    rate_limit datagrams;
};

struct net_listener {
    listener_desc desc;
    listener_info info;
    ENetHost *host;
    datagram_batch *batch;
    double now_seconds; /* At the start of the drain. */
    uint32_t answers;   /* To queries, in this drain. */
    flood_guard flood;
    udp_connection
        connections[]; /* One for each of the host's peers, whose `data` is the listener. */
};

/* ---- Before ENet sees a datagram ---- */

static bool is_exempt(const net_listener *listener, const ENetAddress *address) {
    return endpoint_is_loopback(address) && !listener->desc.limit_loopback;
}

/* Each port of an exempt address counts as an address of its own. */
static bool has_room_for(const net_listener *listener, const ENetAddress *from) {
    const ENetHost *host = listener->host;
    const bool by_port = is_exempt(listener, from);
    uint32_t connections = 0;
    uint32_t handshakes = 0;
    for (const ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->address.host == from->host && (!by_port || peer->address.port == from->port)) {
            connections += peer->state != ENET_PEER_STATE_DISCONNECTED;
            handshakes += peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
        }
    }
    return handshakes < LISTENER_HANDSHAKES_PER_ADDRESS &&
           (by_port || connections < listener->desc.per_address);
}

static bool begins_with(const ENetHost *host, ENetProtocolCommand command, size_t size) {
    const bool timed = host->receivedData[0] & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME >> 8;
    const size_t at = timed ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
    return host->receivedDataLength >= at + size &&
           (host->receivedData[at] & ENET_PROTOCOL_COMMAND_MASK) == command;
}

static void deliver(const net_listener *listener, const udp_connection *connection,
                    enet_uint8 channel, ENetPacket *packet) {
    const listener_hooks *hooks = &listener->desc.hooks;
    if (connection->user != NULL) {
        hooks->receive(hooks->context, connection->user, (net_channel)channel, packet->data,
                       packet->dataLength);
    }
    enet_packet_destroy(packet);
}

/* A hang-up discards what ENet has read and not yet reported, such as a player's goodbye. */
static void deliver_unread(const net_listener *listener, const udp_connection *connection) {
    enet_uint8 channel = 0;
    for (ENetPacket *packet; (packet = enet_peer_receive(connection->peer, &channel)) != NULL;) {
        deliver(listener, connection, channel, packet);
    }
}

static bool admit(net_listener *listener) {
    const ENetHost *host = listener->host;
    const ENetAddress *from = &host->receivedAddress;
    size_t slot = SIZE_MAX;
    if (host->receivedDataLength >= sizeof(ENetProtocolHeader)) {
        slot = (size_t)(host->receivedData[0] << 8 | host->receivedData[1]) &
               ENET_PROTOCOL_MAXIMUM_PEER_ID;
    }
    if (slot < host->peerCount && endpoint_same_address(from, &host->peers[slot].address)) {
        udp_connection *connection = &listener->connections[slot];
        if (rate_limit_take(&connection->datagrams, listener->now_seconds, FLOOD_PER_SECOND,
                            FLOOD_BURST)) {
            if (begins_with(host, ENET_PROTOCOL_COMMAND_DISCONNECT,
                            sizeof(ENetProtocolDisconnect))) {
                deliver_unread(listener, connection);
            }
            return true;
        }
        connection->flooded = true;
    } else if (slot == ENET_PROTOCOL_MAXIMUM_PEER_ID &&
               begins_with(host, ENET_PROTOCOL_COMMAND_CONNECT, sizeof(ENetProtocolConnect))) {
        const bool has_room = has_room_for(listener, from);
        listener->info.ignored_handshakes += !has_room;
        return has_room;
    }
    listener->info.dropped_datagrams++;
    return false;
}

static void answer_query(net_listener *listener, uint64_t number) {
    const listener_hooks *hooks = &listener->desc.hooks;
    if (hooks->query == NULL || listener->answers++ >= LISTENER_ANSWERS_PER_DRAIN) {
        return;
    }
    query_reply reply = {0};
    hooks->query(hooks->context, &reply);
    query_datagram datagram = query_write_reply(number, &reply);
    enet_socket_send(listener->host->socket, &listener->host->receivedAddress,
                     &(ENetBuffer){.data = datagram.data, .dataLength = datagram.size}, 1);
    listener->info.queries++;
}

/* Blocks an address, but for the ports of its connected players: the flood may be a neighbour's, or
 * forged. */
static void block_source(net_listener *listener, ENetAddress source) {
    if (!is_exempt(listener, &source)) {
        for (size_t i = 0; i < listener->host->peerCount; i++) {
            const udp_connection *connection = &listener->connections[i];
            if (connection->user != NULL && !connection->flooded &&
                connection->peer->address.host == source.host) {
                flood_add_rule(&listener->flood, connection->peer->address, false,
                               listener->now_seconds);
            }
        }
        source.port = 0;
    }
    listener->info.floods += flood_add_rule(&listener->flood, source, true, listener->now_seconds);
}

static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    net_listener *listener = host->peers[0].data;
    uint64_t number = 0;
    if (query_read_request(host->receivedData, host->receivedDataLength, &number)) {
        answer_query(listener, number);
    } else if (admit(listener)) {
        return 0;
    }
    if (flood_note(&listener->flood, &host->receivedAddress, listener->now_seconds)) {
        block_source(listener, host->receivedAddress);
    }
    return 1;
}

/* ---- Opening and closing ---- */

static void prepare(net_listener *listener) {
    ENetHost *host = listener->host;
    host->intercept = intercept;
    for (size_t i = 0; i < host->peerCount; i++) {
        host->peers[i].data = listener;
        listener->connections[i].peer = &host->peers[i];
    }
    flood_apply(&listener->flood, host->socket, 0);
    listener_info *info = &listener->info;
    enet_address_get_host_ip(&host->address, info->address, sizeof info->address);
    info->port = host->address.port;
    const uint32_t receive_bytes =
        socket_enlarge_buffer(host->socket, SO_RCVBUF, LISTENER_SOCKET_BUFFER_BYTES);
    const uint32_t send_bytes =
        socket_enlarge_buffer(host->socket, SO_SNDBUF, LISTENER_SOCKET_BUFFER_BYTES);
    info->socket_buffer_bytes = ENET_MIN(receive_bytes, send_bytes);
}

net_listener *listener_open(const listener_desc *desc, sim_problem *problem) {
    const uint32_t count = desc->max_connections;
    if (count == 0 || count > LISTENER_MAX_CONNECTIONS) {
        problem_set(problem, "", "a port takes from 1 to %d connections, not %u",
                    LISTENER_MAX_CONNECTIONS, count);
        return NULL;
    }
    const char *bind = desc->bind != NULL ? desc->bind : "127.0.0.1";
    net_listener *listener = calloc(1, sizeof *listener + count * sizeof *listener->connections);
    sim_problem cause = {.message = "out of memory"};
    ENetAddress address = {0};
    if (listener != NULL && endpoint_resolve(bind, desc->port, &address, &cause)) {
        listener->host = endpoint_open(&address, count, &cause);
        listener->batch = listener->host != NULL ? batch_create(listener->host->socket) : NULL;
    }
    if (listener == NULL || listener->batch == NULL) {
        problem_set(problem, "", "cannot listen on UDP %s:%u: %s", bind, desc->port, cause.message);
        problem_set_transient(problem, cause.transient);
        enet_host_destroy(listener != NULL ? listener->host : NULL);
        free(listener);
        return NULL;
    }
    listener->desc = *desc;
    if (desc->per_address == 0) {
        listener->desc.per_address = LISTENER_CONNECTIONS_PER_ADDRESS;
    }
    if (desc->timeout_ms == 0) {
        listener->desc.timeout_ms = LISTENER_TIMEOUT_MS;
    }
    prepare(listener);
    return listener;
}

void listener_close(net_listener *listener) {
    if (listener == NULL) {
        return;
    }
    for (size_t i = 0; i < listener->host->peerCount; i++) {
        enet_peer_disconnect_now(&listener->host->peers[i], 0);
    }
    enet_host_destroy(listener->host);
    batch_destroy(listener->batch);
    free(listener);
}

const listener_info *listener_describe(const net_listener *listener) {
    return &listener->info;
}

/* ---- Receiving ---- */

static void accept_connection(net_listener *listener, udp_connection *connection) {
    const listener_hooks *hooks = &listener->desc.hooks;
    ASSERT(connection->user == NULL); /* The slot's last connection was reported as gone. */
    if (endpoint_adopt(connection->peer, listener->desc.timeout_ms)) {
        connection->broken = connection->flooded = false;
        connection->datagrams = (rate_limit){0};
        connection->user = hooks->connect(hooks->context, connection,
                                          endpoint_max_message_bytes(connection->peer));
    }
    if (connection->user == NULL) {
        listener_hang_up(connection);
    }
}

static void report_disconnect(net_listener *listener, udp_connection *connection) {
    void *user = connection->user;
    connection->user = NULL;
    if (user != NULL) {
        listener->desc.hooks.disconnect(listener->desc.hooks.context, user);
    }
}

static void handle(net_listener *listener, const ENetEvent *event) {
    ASSERT(event->peer->incomingPeerID < listener->host->peerCount);
    udp_connection *connection = &listener->connections[event->peer->incomingPeerID];
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        deliver(listener, connection, event->channelID, event->packet);
    } else if (event->type == ENET_EVENT_TYPE_CONNECT) {
        accept_connection(listener, connection);
    } else {
        report_disconnect(listener, connection);
    }
}

static void drop_broken(net_listener *listener) {
    for (size_t i = 0; i < listener->host->peerCount; i++) {
        udp_connection *connection = &listener->connections[i];
        if (connection->broken) {
            connection->broken = false;
            listener->info.overflows++;
            enet_peer_disconnect_now(connection->peer, 0);
            report_disconnect(listener, connection);
        }
    }
}

void listener_drain(net_listener *listener) {
    drop_broken(listener);
    listener->now_seconds = (double)endpoint_clock_us() / 1e6;
    listener->answers = 0;
    int budget =
        DRAIN_BASE_DATAGRAMS + DRAIN_DATAGRAMS_PER_CONNECTION * (int)listener->host->peerCount;
    bool more = true;
    batch_begin(listener->batch);
    for (int reads = 0; more && reads < DRAIN_READS && budget > 0; reads++) {
        ENetEvent event;
        const int count = endpoint_read(listener->host, &event);
        listener->info.dropped_datagrams += count < 0;
        budget -= abs(count);
        /* Each read scans every slot, so none is made only to find the socket empty. */
        more = count < 0 || count >= ENDPOINT_BATCH ||
               (event.type != ENET_EVENT_TYPE_NONE &&
                (event.type != ENET_EVENT_TYPE_RECEIVE || count == 0));
        if (event.type != ENET_EVENT_TYPE_NONE) {
            handle(listener, &event);
        }
        while (endpoint_next_event(listener->host, &event)) {
            handle(listener, &event);
        }
    }
    batch_end(listener->batch);
    flood_apply(&listener->flood, listener->host->socket, listener->now_seconds);
}

listener_source listener_source_of(const udp_connection *connection) {
    const ENetPeer *peer = connection->peer;
    listener_source source = {.exempt = is_exempt(peer->data, &peer->address)};
    enet_address_get_host_ip(&peer->address, source.address, sizeof source.address);
    return source;
}

/* ---- Sending ---- */

static void ENET_CALLBACK on_packet_freed(ENetPacket *packet) {
    udp_connection *connection = packet->userData;
    ASSERT(connection->queued_bytes >= packet->dataLength);
    connection->queued_bytes -= packet->dataLength;
}

void listener_send(udp_connection *connection, net_channel channel, const uint8_t *data,
                   size_t size) {
    /* A peer that has disconnected in this very read has its event still to come. */
    if (connection->broken || connection->peer->state != ENET_PEER_STATE_CONNECTED) {
        return;
    }
    ENetPacket *packet = connection->queued_bytes + size <= LISTENER_MAX_QUEUED_BYTES
                             ? endpoint_send(connection->peer, channel, data, size)
                             : NULL;
    if (packet == NULL) {
        connection->broken = channel == CHANNEL_RELIABLE;
        return;
    }
    packet->userData = connection;
    packet->freeCallback = on_packet_freed;
    connection->queued_bytes += size;
}

void listener_set_timeout(udp_connection *connection, uint32_t timeout_ms) {
    const net_listener *listener = connection->peer->data;
    timeout_ms = timeout_ms > 0 ? timeout_ms : listener->desc.timeout_ms;
    enet_peer_timeout(connection->peer, 0, timeout_ms, timeout_ms);
}

void listener_hang_up(udp_connection *connection) {
    listener_set_timeout(connection, 0);
    connection->user = NULL;
    enet_peer_disconnect_later(connection->peer, 0);
}

void listener_flush(net_listener *listener) {
    const uint32_t timeout_ms = listener->desc.timeout_ms;
    listener->info.connections = 0;
    for (size_t i = 0; i < listener->host->peerCount; i++) {
        ENetPeer *peer = &listener->host->peers[i];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            continue;
        }
        /* A handshake begins without an event, so this is the first chance to bound it. */
        if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            enet_peer_timeout(peer, 0, timeout_ms, timeout_ms);
        }
        endpoint_curb_backoff(peer);
        listener->info.connections++;
    }
    batch_begin(listener->batch);
    endpoint_flush(listener->host);
    batch_end(listener->batch);
}
