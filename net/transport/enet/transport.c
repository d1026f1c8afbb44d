/* The client's side of ENet. */
#include "net/library/transport.h"

#include "net/transport/enet/relay.h"

#include <stdlib.h>

enum {
    MAX_READS_PER_UPDATE = 8,
};

struct client_transport {
    ENetHost *host;
    ENetPeer *peer;      /* Null once it has closed. */
    link_relay *relay;   /* Null unless lag or loss is simulated. */
    ENetPacket *lent;    /* Holds the bytes of the latest arrival, until the next. */
    transport_desc desc; /* Without its address. */
    ENetAddress server;
    int reads; /* In this update. */
};

static bool start_connecting(client_transport *transport, sim_problem *problem) {
    const transport_desc *desc = &transport->desc;
    ENetAddress server = transport->server;
    const ENetAddress loopback = {.host = htonl(INADDR_LOOPBACK)};
    const ENetAddress outward = endpoint_facing(&server);
    const bool relayed = desc->lag_ms > 0 || desc->jitter_ms > 0 || desc->loss_ppm > 0;

    transport->host = endpoint_open(relayed ? &loopback : &outward, 1, problem);
    if (transport->host == NULL) {
        return false;
    }
    if (relayed) {
        transport->relay = relay_open(desc, &outward, &transport->host->address, &server, problem);
        if (transport->relay == NULL) {
            return false;
        }
        server = relay_address(transport->relay);
    }
    transport->peer = enet_host_connect(transport->host, &server, CHANNEL_COUNT, 0);
    if (transport->peer == NULL) {
        return problem_set(problem, "", "out of memory");
    }
    enet_peer_timeout(transport->peer, 0, desc->timeout_ms, desc->timeout_ms);
    return true;
}

client_transport *transport_open(const transport_desc *desc, sim_problem *problem) {
    ENetAddress server = {0};
    if (!endpoint_find_server(desc->address, &server, problem)) {
        return NULL;
    }
    client_transport *transport = calloc(1, sizeof *transport);
    sim_problem cause = {.message = "out of memory"};
    if (transport != NULL) {
        *transport = (client_transport){.desc = *desc, .server = server};
        transport->desc.address = NULL;
    }
    if (transport == NULL || !start_connecting(transport, &cause)) {
        problem_set(problem, "", "cannot open a socket: %s", cause.message);
        transport_close(transport);
        return NULL;
    }
    return transport;
}

static void close_sockets(client_transport *transport) {
    enet_packet_destroy(transport->lent);
    relay_close(transport->relay);
    enet_host_destroy(transport->host);
    *transport = (client_transport){.desc = transport->desc, .server = transport->server};
}

bool transport_redial(client_transport *transport) {
    close_sockets(transport);
    transport->desc.seed++;
    return start_connecting(transport, NULL);
}

static void pump(client_transport *transport, int64_t now_us) {
    if (transport->relay != NULL) {
        relay_pump(transport->relay, now_us);
    }
}

static bool next_event(client_transport *transport, int64_t now_us, ENetEvent *event) {
    if (transport->reads == 0) {
        endpoint_excuse_stall(transport->peer);
        pump(transport, now_us);
    }
    bool more = true;
    while (!endpoint_next_event(transport->host, event)) {
        if (!more || transport->reads == MAX_READS_PER_UPDATE) {
            transport->reads = 0;
            return false;
        }
        transport->reads++;
        const int count = endpoint_read(transport->host, NULL);
        more = count < 0 || count >= ENDPOINT_BATCH;
    }
    return true;
}

bool transport_receive(client_transport *transport, int64_t now_us, transport_arrival *arrival) {
    enet_packet_destroy(transport->lent);
    transport->lent = NULL;

    ENetEvent event;
    if (transport->peer == NULL || !next_event(transport, now_us, &event)) {
        return false;
    }
    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        transport->lent = event.packet;
        *arrival = (transport_arrival){.type = ARRIVAL_MESSAGE,
                                       .channel = (net_channel)event.channelID,
                                       .data = event.packet->data,
                                       .size = event.packet->dataLength};
    } else if (event.type == ENET_EVENT_TYPE_CONNECT &&
               endpoint_adopt(event.peer, transport->desc.timeout_ms)) {
        *arrival = (transport_arrival){.type = ARRIVAL_CONNECTED};
    } else {
        enet_peer_disconnect_now(transport->peer, 0);
        transport->peer = NULL;
        *arrival = (transport_arrival){.type = ARRIVAL_CLOSED};
    }
    return true;
}

void transport_send(client_transport *transport, int64_t now_us, net_channel channel,
                    const uint8_t *data, size_t size) {
    (void)now_us;
    if (transport->peer != NULL) {
        endpoint_send(transport->peer, channel, data, size);
    }
}

void transport_flush(client_transport *transport, int64_t now_us) {
    if (transport->peer != NULL) {
        endpoint_curb_backoff(transport->peer);
    }
    if (transport->host != NULL) {
        endpoint_flush(transport->host);
    }
    pump(transport, now_us);
}

void transport_close(client_transport *transport) {
    if (transport == NULL) {
        return;
    }
    if (transport->peer != NULL) {
        enet_peer_disconnect_now(transport->peer, 0);
    }
    close_sockets(transport);
    free(transport);
}
