/* Floods at a listener of the test's own, from other addresses of loopback. */
#include "net/transport/enet/flood.h"
#include "net/transport/enet/endpoint.h"
#include "tests/net/transport/enet/loopback_pair.h"

#include <string.h>

static const listener_info *info(const wire *link) {
    return listener_describe(link->listener);
}

static ENetHost *open_at(const char *host, size_t peers) {
    ENetAddress address;
    cr_assert(endpoint_resolve(host, 0, &address, NULL));
    ENetHost *sender = endpoint_open(&address, peers, NULL);
    cr_assert(sender);
    return sender;
}

static ENetAddress address_of(const wire *link) {
    ENetAddress address;
    cr_assert(endpoint_find_server(link->address, &address, NULL));
    return address;
}

static void send_copies(const wire *link, const ENetHost *from, const void *data, size_t size,
                        int count) {
    const ENetAddress server = address_of(link);
    for (int i = 0; i < count; i++) {
        enet_socket_send(from->socket, &server, &(ENetBuffer){(void *)data, size}, 1);
    }
}

static void send_junk(const wire *link, const ENetHost *from, int count) {
    send_copies(link, from, "flotsam", 7, count);
}

/* Far more than any socket's buffer holds comes between two drains, and a player's message last. */
static void outlast_a_flood(const char *source, bool limit_loopback) {
    wire link;
    wire_listen(&link, (listener_desc){.timeout_ms = 60000, .limit_loopback = limit_loopback});
    wire_dial(&link, (transport_desc){0});
    WIRE_UNTIL(&link, link.server.connects == 1 && link.client.connects == 1);
    ENetHost *flooder = open_at(source, 1);
    WIRE_UNTIL(&link, (send_junk(&link, flooder, 200), info(&link)->floods > 0));

    const uint64_t read_before = info(&link)->dropped_datagrams;
    send_junk(&link, flooder, 30000);
    wire_send_up(&link, CHANNEL_UNRELIABLE, 8);
    wire_turn_client(&link);
    WIRE_UNTIL(&link, link.server.received[CHANNEL_UNRELIABLE] == 1);
    cr_assert(info(&link)->dropped_datagrams - read_before <= 200);
    enet_host_destroy(flooder);
    wire_close(&link);
}

Test(enet_flood, junk_from_one_address_crowds_out_no_player) {
    outlast_a_flood("127.0.0.2", true);
}

Test(enet_flood, a_player_at_the_floods_own_address_is_spared) {
    outlast_a_flood("127.0.0.1", true);
    outlast_a_flood("127.0.0.1", false);
}

Test(enet_flood, empty_and_oversized_datagrams_hold_up_no_drain) {
    static const uint8_t huge[ENET_PROTOCOL_MAXIMUM_MTU + 1];
    wire link;
    wire_open(&link, (transport_desc){0});
    ENetHost *flooder = open_at("127.0.0.2", 1);
    send_copies(&link, flooder, huge, 0, 100);
    send_copies(&link, flooder, huge, sizeof huge, 3000);
    wire_send_up(&link, CHANNEL_UNRELIABLE, 8);
    wire_turn_client(&link);
    wire_turn_server(&link);
    cr_assert(link.server.received[CHANNEL_UNRELIABLE] == 1);
    enet_host_destroy(flooder);
    wire_close(&link);
}

Test(enet_flood, a_shunned_address_is_heard_again_later) {
    wire link;
    wire_listen(&link, (listener_desc){.limit_loopback = true});
    ENetHost *flooder = open_at("127.0.0.1", 1);
    WIRE_UNTIL(&link, (send_junk(&link, flooder, 200), info(&link)->floods > 0));
    wire_dial(&link, (transport_desc){0});
    WIRE_UNTIL(&link, link.server.connects == 1);
    enet_host_destroy(flooder);
    wire_close(&link);
}

static ENetHost *ask_for_connections(const wire *link, const char *source, size_t count) {
    ENetHost *host = open_at(source, count);
    const ENetAddress server = address_of(link);
    for (size_t i = 0; i < count; i++) {
        cr_assert(enet_host_connect(host, &server, CHANNEL_COUNT, 0));
    }
    enet_host_flush(host);
    return host;
}

Test(enet_flood, half_open_connects_from_one_source_leave_room) {
    for (int limit_loopback = 0; limit_loopback < 2; limit_loopback++) {
        wire link;
        wire_listen(&link, (listener_desc){.max_connections = 20,
                                           .timeout_ms = 60000,
                                           .limit_loopback = limit_loopback});
        ENetHost *flooder =
            ask_for_connections(&link, limit_loopback ? "127.0.0.2" : "127.0.0.1", 150);
        wire_dial(&link, (transport_desc){0});
        WIRE_UNTIL(&link, link.server.connects == 1);
        cr_assert(info(&link)->connections == LISTENER_HANDSHAKES_PER_ADDRESS + 1);
        enet_host_destroy(flooder);
        wire_close(&link);
    }
}

Test(enet_flood, an_address_has_only_so_many_connections) {
    wire link;
    wire_listen(&link, (listener_desc){.max_connections = 8,
                                       .timeout_ms = 60000,
                                       .per_address = 3,
                                       .limit_loopback = true});
    ENetHost *crowd = ask_for_connections(&link, "127.0.0.2", 5);
    WIRE_UNTIL(&link, (endpoint_read(crowd, &(ENetEvent){0}),
                       link.server.connects == 3 && info(&link)->ignored_handshakes > 2));
    wire_dial(&link, (transport_desc){0});
    WIRE_UNTIL(&link, link.client.connects == 1 && link.server.connects == 4);
    cr_assert(info(&link)->connections == 4);
    enet_host_destroy(crowd);
    wire_close(&link);
}

Test(enet_query, the_longest_reply_is_no_larger_than_a_request) {
    query_reply reply;
    const sim_schema *schema = query_reply_schema();
    for (size_t i = 1; i < schema->field_count; i++) {
        memcpy((char *)&reply + schema->fields[i].offset, &schema->fields[i].max, sizeof(int64_t));
    }
    memset(reply.level, 'x', sizeof reply.level);
    reply.level[sizeof reply.level - 1] = '\0';
    const query_datagram datagram = query_write_reply(7, &reply);
    query_reply read;
    uint64_t number = 0;
    cr_assert(query_read_reply(datagram.data, datagram.size, &number, &read));
    cr_assert(number == 7 && memcmp(&read, &reply, sizeof read) == 0);
    cr_assert(!query_read_request(query_write_request(7).data, datagram.size - 1, &number));
}

Test(enet_query, only_whole_requests_are_answered_and_only_so_many) {
    wire link;
    wire_listen(&link, (listener_desc){0});
    ENetHost *asker = open_at("127.0.0.1", 1);
    const query_datagram request = query_write_request(7);
    send_copies(&link, asker, request.data, request.size - 1, 3);
    send_copies(&link, asker, request.data, request.size, 2 * LISTENER_ANSWERS_PER_DRAIN);
    wire_turn(&link);
    cr_assert(info(&link)->dropped_datagrams == 3);
    cr_assert(info(&link)->queries == LISTENER_ANSWERS_PER_DRAIN);
    enet_host_destroy(asker);
    wire_close(&link);
}
