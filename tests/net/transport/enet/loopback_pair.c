#include "tests/net/transport/enet/loopback_pair.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    PATIENT_MS = 60000 /* No test depends on how busy the machine is. */
};

static void note_message(wire_end *end, net_channel channel, const uint8_t *data, size_t size) {
    uint32_t number = 0;
    cr_assert(size >= sizeof number);
    memcpy(&number, data, sizeof number);
    end->out_of_order[channel] += number != end->received[channel]++;
    end->last_size = size;
}

static void *on_connect(void *context, udp_connection *connection, uint32_t max_message_bytes) {
    wire *link = context;
    link->connection = connection;
    link->max_message_bytes = max_message_bytes;
    link->server.connects++;
    return &link->server;
}

static void on_receive(void *context, void *end, net_channel channel, const uint8_t *data,
                       size_t size) {
    (void)context;
    note_message(end, channel, data, size);
}

static void on_disconnect(void *context, void *end) {
    (void)context;
    ((wire_end *)end)->closes++;
}

static void on_query(void *context, query_reply *reply) {
    reply->players = ((const wire *)context)->server.connects;
}

void wire_listen(wire *link, listener_desc desc) {
    *link = (wire){0};
    desc.hooks = (listener_hooks){link, on_connect, on_receive, on_disconnect, on_query};
    desc.max_connections = desc.max_connections != 0 ? desc.max_connections : 4;
    sim_problem problem;
    link->listener = listener_open(&desc, &problem);
    cr_assert(link->listener, "%s", problem.message);
    const listener_info *info = listener_describe(link->listener);
    snprintf(link->address, sizeof link->address, "%s:%u", info->address, info->port);
}

void wire_dial(wire *link, transport_desc desc) {
    desc.address = link->address;
    desc.timeout_ms = desc.timeout_ms != 0 ? desc.timeout_ms : PATIENT_MS;
    sim_problem problem;
    link->transport = transport_open(&desc, &problem);
    cr_assert(link->transport, "%s", problem.message);
}

void wire_open(wire *link, transport_desc desc) {
    wire_listen(link, (listener_desc){.timeout_ms = PATIENT_MS});
    wire_dial(link, desc);
    WIRE_UNTIL(link, link->server.connects == 1 && link->client.connects == 1);
}

void wire_close(wire *link) {
    transport_close(link->transport);
    listener_close(link->listener);
}

void wire_turn_server(wire *link) {
    listener_drain(link->listener);
    listener_flush(link->listener);
}

void wire_turn_client(wire *link) {
    link->now_us += 1000;
    transport_arrival arrival;
    while (transport_receive(link->transport, link->now_us, &arrival)) {
        cr_assert(link->client.closes == 0, "nothing follows the close");
        link->client.connects += arrival.type == ARRIVAL_CONNECTED;
        link->client.closes += arrival.type == ARRIVAL_CLOSED;
        if (arrival.type == ARRIVAL_MESSAGE) {
            note_message(&link->client, arrival.channel, arrival.data, arrival.size);
        }
    }
    transport_flush(link->transport, link->now_us);
}

void wire_turn(wire *link) {
    wire_turn_server(link);
    if (link->transport != NULL) {
        wire_turn_client(link);
    }
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

void wire_send_down(wire *link, net_channel channel, size_t size) {
    const uint32_t message[DATAGRAM_MAX_BYTES / 4] = {link->server.sent[channel]++};
    listener_send(link->connection, channel, (const uint8_t *)message, size);
}

void wire_send_up(wire *link, net_channel channel, size_t size) {
    const uint32_t message[DATAGRAM_MAX_BYTES / 4] = {link->client.sent[channel]++};
    transport_send(link->transport, link->now_us, channel, (const uint8_t *)message, size);
}
