#include "net/transport/enet/endpoint.h"
#include "tests/net/transport/enet/loopback_pair.h"

#include <string.h>

static const listener_info *info(const wire *link) {
    return listener_describe(link->listener);
}

static ENetAddress on_loopback(uint16_t port) {
    ENetAddress address;
    cr_assert(endpoint_resolve("127.0.0.1", port, &address, NULL));
    return address;
}

/* A client of plain ENet, with requests for `count` connections on their way. */
static ENetHost *dial_plainly(const wire *link, size_t count, size_t channels, enet_uint32 mtu) {
    const ENetAddress local = on_loopback(0);
    const ENetAddress server = on_loopback(info(link)->port);
    ENetHost *host = enet_host_create(&local, count, 0, 0, 0);
    cr_assert(host);
    host->mtu = mtu; /* ENet 1.3.18 asks for the host's MTU, and earlier versions for the peer's. */
    for (size_t i = 0; i < count; i++) {
        host->peers[i].mtu = mtu;
        cr_assert(enet_host_connect(host, &server, channels, 0));
    }
    enet_host_flush(host);
    return host;
}

static ENetEventType next_event(ENetHost *host) {
    ENetEvent event = {0};
    enet_host_service(host, &event, 0);
    return event.type;
}

Test(enet_listener, binds_to_loopback_and_names_a_port_in_use) {
    wire link;
    wire_listen(&link, (listener_desc){0});
    cr_assert_str_eq(info(&link)->address, "127.0.0.1");
    sim_problem problem;
    const listener_desc again = {.port = info(&link)->port, .max_connections = 1};
    cr_assert_null(listener_open(&again, &problem));
    cr_assert(strstr(problem.message, link.address) && strstr(problem.message, "in use"));
    wire_close(&link);
}

Test(enet_listener, hanging_up_first_delivers_what_was_sent) {
    wire link;
    wire_open(&link, (transport_desc){.lag_ms = 10, .loss_ppm = 100000, .seed = 2});
    for (int i = 0; i < 30; i++) {
        wire_send_down(&link, CHANNEL_RELIABLE, MESSAGE_MAX_BYTES);
    }
    listener_hang_up(link.connection);
    WIRE_UNTIL(&link, link.client.closes == 1);
    cr_assert(link.client.received[CHANNEL_RELIABLE] == 30);
    cr_assert(link.server.closes == 0, "no hook follows a hang-up");
    wire_close(&link);
}

Test(enet_listener, junk_is_dropped_and_counted_and_play_goes_on) {
    wire link;
    wire_open(&link, (transport_desc){0});
    const ENetAddress local = on_loopback(0);
    const ENetAddress server = on_loopback(info(&link)->port);
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    cr_assert(enet_socket_bind(socket, &local) == 0);
    static uint8_t junk[ENET_PROTOCOL_MAXIMUM_MTU];
    const size_t sizes[] = {1, 3, 60, sizeof junk, 1200};
    for (size_t i = 0; i < 10; i++) {
        memset(junk, i < 5 ? 0x00 : 0xFF, sizeof junk);
        const ENetBuffer buffer = {.data = junk, .dataLength = sizes[i % 5]};
        cr_assert(enet_socket_send(socket, &server, &buffer, 1) > 0);
    }
    wire_send_up(&link, CHANNEL_RELIABLE, 8);
    WIRE_UNTIL(&link, link.server.received[CHANNEL_RELIABLE] == 1);
    cr_assert(info(&link)->dropped_datagrams == 10 && link.server.closes == 0);
    enet_socket_destroy(socket);
    wire_close(&link);
}

Test(enet_listener, messages_are_sized_by_the_clients_mtu_up_to_our_own) {
    static const uint32_t cases[][2] = {{576, 548}, {4096, MESSAGE_MAX_BYTES}};
    for (size_t i = 0; i < 2; i++) {
        wire link;
        wire_listen(&link, (listener_desc){0});
        ENetHost *client = dial_plainly(&link, 1, CHANNEL_COUNT, cases[i][0]);
        WIRE_UNTIL(&link, next_event(client) == ENET_EVENT_TYPE_NONE && link.server.connects == 1);
        cr_assert(link.max_message_bytes == cases[i][1]);
        enet_host_destroy(client);
        wire_close(&link);
    }
}

Test(enet_listener, a_client_with_too_few_channels_is_turned_away) {
    wire link;
    wire_listen(&link, (listener_desc){0});
    ENetHost *client = dial_plainly(&link, 1, 1, DATAGRAM_MAX_BYTES);
    WIRE_UNTIL(&link, next_event(client) == ENET_EVENT_TYPE_DISCONNECT);
    cr_assert(link.server.connects == 0);
    enet_host_destroy(client);
    wire_close(&link);
}

Test(enet_listener, unfinished_handshakes_are_limited_and_expire) {
    enum {
        COUNT = LISTENER_HANDSHAKES_PER_ADDRESS + 3
    };
    wire link;
    wire_listen(&link, (listener_desc){
                           .max_connections = COUNT, .timeout_ms = 100, .limit_loopback = true});
    ENetHost *client = dial_plainly(&link, COUNT, CHANNEL_COUNT, DATAGRAM_MAX_BYTES);
    WIRE_UNTIL(&link, info(&link)->ignored_handshakes == 3);
    cr_assert(info(&link)->connections == LISTENER_HANDSHAKES_PER_ADDRESS);
    WIRE_UNTIL(&link, info(&link)->connections == 0);
    cr_assert(link.server.connects == 0 && link.server.closes == 0);
    enet_host_destroy(client);
    wire_close(&link);
}

Test(enet_listener, a_silent_client_is_dropped) {
    wire link;
    wire_listen(&link, (listener_desc){.timeout_ms = 1000});
    ENetHost *client = dial_plainly(&link, 1, CHANNEL_COUNT, DATAGRAM_MAX_BYTES);
    WIRE_UNTIL(&link, next_event(client) == ENET_EVENT_TYPE_NONE && link.server.connects == 1);
    WIRE_UNTIL(&link, link.server.closes == 1);
    cr_assert(info(&link)->connections == 0);
    enet_host_destroy(client);
    wire_close(&link);
}

Test(enet_listener, a_client_is_dropped_only_when_too_much_waits_for_it) {
    const uint32_t fitting = LISTENER_MAX_QUEUED_BYTES / MESSAGE_MAX_BYTES;
    wire link;
    wire_open(&link, (transport_desc){0});
    while (link.server.sent[CHANNEL_RELIABLE] < 2 * fitting) {
        for (int i = 0; i < 20; i++) {
            wire_send_down(&link, CHANNEL_RELIABLE, MESSAGE_MAX_BYTES);
        }
        WIRE_UNTIL(&link,
                   link.client.received[CHANNEL_RELIABLE] == link.server.sent[CHANNEL_RELIABLE]);
    }
    cr_assert(link.server.closes == 0);
    for (uint32_t i = 0; i <= fitting; i++) {
        wire_send_down(&link, CHANNEL_RELIABLE, MESSAGE_MAX_BYTES);
    }
    WIRE_UNTIL(&link, link.server.closes == 1 && link.client.closes == 1);
    cr_assert(info(&link)->overflows == 1);
    wire_close(&link);
}
