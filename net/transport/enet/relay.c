#include "net/transport/enet/relay.h"

#include "platform/socket.h"

#include <stdlib.h>
#include <string.h>

typedef struct relay_lane {
    ENetAddress from, to;
    link_conditioner link;
} relay_lane;

struct link_relay {
    ENetSocket socket;
    ENetAddress address;
    relay_lane up, down;
    int64_t now_us;
};

static link_conditioner make_link(const transport_desc *desc, random_stream *seeds) {
    return (link_conditioner){.delay_us = desc->lag_ms * 1000 / 2,
                              .jitter_us = desc->jitter_ms * 1000,
                              .loss_ppm = desc->loss_ppm,
                              .random = {random_next(seeds)}};
}

link_relay *relay_open(const transport_desc *desc, const ENetAddress *local,
                       const ENetAddress *client, const ENetAddress *server, sim_problem *problem) {
    link_relay *relay = calloc(1, sizeof *relay);
    if (relay == NULL) {
        problem_set(problem, "", "out of memory");
        return NULL;
    }
    relay->socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (relay->socket == ENET_SOCKET_NULL || enet_socket_bind(relay->socket, local) != 0 ||
        enet_socket_get_address(relay->socket, &relay->address) != 0 ||
        enet_socket_set_option(relay->socket, ENET_SOCKOPT_NONBLOCK, 1) != 0) {
        problem_set(problem, "", "%s", socket_explain(socket_last_error()));
        enet_socket_destroy(relay->socket);
        free(relay);
        return NULL;
    }
    relay->address.host = client->host;
    random_stream seeds = {desc->seed};
    relay->up = (relay_lane){*client, *server, make_link(desc, &seeds)};
    relay->down = (relay_lane){*server, *client, make_link(desc, &seeds)};
    return relay;
}

ENetAddress relay_address(const link_relay *relay) {
    return relay->address;
}

static void take_in(link_relay *relay) {
    uint8_t data[DATAGRAM_MAX_BYTES];
    ENetBuffer buffer = {.data = data, .dataLength = sizeof data};
    for (int i = 0; i < CONDITIONER_CAPACITY; i++) {
        ENetAddress from;
        const int size = enet_socket_receive(relay->socket, &from, &buffer, 1);
        if (size <= 0) {
            break;
        }
        relay_lane *lane =
            endpoint_same_address(&from, &relay->up.from) ? &relay->up : &relay->down;
        if (endpoint_same_address(&from, &lane->from)) {
            conditioner_put(&lane->link, relay->now_us, data, (size_t)size);
        }
    }
}

static void pass_on(link_relay *relay, relay_lane *lane, int64_t now_us) {
    uint8_t data[DATAGRAM_MAX_BYTES];
    ENetBuffer buffer = {.data = data};
    while ((buffer.dataLength = conditioner_take(&lane->link, now_us, data)) > 0) {
        enet_socket_send(relay->socket, &lane->to, &buffer, 1);
    }
}

void relay_pump(link_relay *relay, int64_t now_us) {
    relay->now_us = now_us;
    take_in(relay);
    pass_on(relay, &relay->up, now_us);
    pass_on(relay, &relay->down, now_us);
}

void relay_close(link_relay *relay) {
    if (relay == NULL) {
        return;
    }
    take_in(relay);
    pass_on(relay, &relay->up, INT64_MAX);
    conditioner_free(&relay->up.link);
    conditioner_free(&relay->down.link);
    enet_socket_destroy(relay->socket);
    free(relay);
}
