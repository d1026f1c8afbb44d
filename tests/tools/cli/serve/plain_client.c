/* `serve`, as a client that is written from docs/protocol.md meets it over ENet. */
#include "tests/support/folder.h"
#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <enet/enet.h>
#include <stdbool.h>
#include <string.h>

enum {
    RELIABLE = 0,
    UNRELIABLE = 1,
    CLOSE = 2,
    WELCOME = 3,
    PLAIN_VIEW = 34,
    VIEW_BOAT_COUNT_AT = 13,
    OWN_THROTTLE_AT = 15 + 30,
    OWN_RUDDER_AT = 15 + 31,
    PATIENCE_MS = 30000,
    MAX_VIEWS = 300,
    MAX_DIALS = 16,
};

static served server;
/* Each is kept to the end, or the next might get its port, and what the server still sends there.
 */
static ENetHost *hosts[MAX_DIALS];
static int dials;
static ENetHost *host;
static ENetPeer *peer;
static uint8_t heard[1200]; /* Zeros follow the message. */

static void tear_down(void) {
    for (int i = 0; i < dials; i++) {
        enet_host_destroy(hosts[i]);
    }
    program_free(&server.run);
    folder_leave();
}

TestSuite(plain_client, .init = folder_enter, .fini = tear_down);

static ENetEvent await_event(void) {
    ENetEvent event;
    cr_assert(enet_host_service(host, &event, PATIENCE_MS) == 1);
    return event;
}

static void dial(void) {
    cr_assert(dials < MAX_DIALS);
    host = hosts[dials++] = enet_host_create(NULL, 1, 2, 0, 0);
    ENetAddress address = {.port = (uint16_t)strtol(server.port, NULL, 10)};
    cr_assert(host && enet_address_set_host(&address, "127.0.0.1") == 0);
    peer = enet_host_connect(host, &address, 2, 0);
    cr_assert(await_event().type == ENET_EVENT_TYPE_CONNECT);
}

static void send_bytes(uint8_t channel, const void *data, size_t size) {
    const uint32_t flags =
        channel == RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    cr_assert(enet_peer_send(peer, channel, enet_packet_create(data, size, flags)) == 0);
    enet_host_flush(host);
}

#define SEND(channel, ...) \
    send_bytes(channel, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static void await_message(uint8_t type) {
    do {
        const ENetEvent event = await_event();
        cr_assert(event.type == ENET_EVENT_TYPE_RECEIVE, "hung up before a message %d", type);
        memset(heard, 0, sizeof heard);
        memcpy(heard, event.packet->data, event.packet->dataLength);
        enet_packet_destroy(event.packet);
    } while (heard[0] != type);
}

static void join(uint8_t name, bool as_spectator) {
    dial();
    SEND(RELIABLE, 1, 1, 1, 3, 1, name, 8, as_spectator ? 4 : 2, 11, 4, 0);
    await_message(WELCOME);
    SEND(RELIABLE, 6);
    await_message(PLAIN_VIEW);
}

Test(plain_client, an_input_beyond_its_range_acts_as_the_nearest_within) {
    server = SERVE("offing");
    join('A', false);
    for (int sent = 1;
         (int8_t)heard[OWN_THROTTLE_AT] != 100 || (int8_t)heard[OWN_RUDDER_AT] != -100; sent++) {
        cr_assert(sent < MAX_VIEWS, "the helm stands at %d", (int8_t)heard[OWN_THROTTLE_AT]);
        SEND(UNRELIABLE, 35, (uint8_t)sent, (uint8_t)(sent >> 8), (uint8_t)-128, 127, 0x80);
        await_message(PLAIN_VIEW);
    }
}

Test(plain_client, a_viewpoint_beyond_its_range_moves_to_the_edge) {
    server = SERVE("offing", "--bots", "1");
    served_await_log(&server, "joined");
    join('A', true);
    cr_assert(heard[VIEW_BOAT_COUNT_AT] > 0);
    SEND(RELIABLE, 19, 2, 0x80, 0x80, 0x10, 0); /* An x of 131,071 m. */
    for (int views = 0; heard[VIEW_BOAT_COUNT_AT] > 0; views++) {
        cr_assert(views < MAX_VIEWS);
        await_message(PLAIN_VIEW);
    }
}

Test(plain_client, a_hello_that_cannot_be_read_is_answered_with_the_cause) {
    static const struct {
        size_t size;
        uint8_t bytes[8];
        const char *cause;
    } cases[] = {
        {1, {1}, "must begin with the oldest and the newest protocol"},
        {4, {1, 2, 1, 0}, "must begin with the oldest and the newest protocol"},
        {5, {1, 1, 1, 11, 4}, "is cut short"},
        {7, {1, 1, 1, 11, 4, 0, 0}, "has bytes left over"},
        {6, {1, 1, 1, 99, 4, 0}, "has a field that this version does not know"},
        {8, {1, 1, 1, 11, 4, 8, 4, 0}, "out of order"},
        {6, {1, 1, 1, 11, 1, 0}, "plain must be"},
        {7, {1, 1, 1, 12, 1, '\n', 0}, "join_data is not valid text"},
    };
    server = SERVE("offing");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        dial();
        send_bytes(RELIABLE, cases[i].bytes, cases[i].size);
        await_message(CLOSE);
        const char *text = (const char *)heard + 5;
        cr_assert(heard[2] == 2 * 5 + 2 && strstr(text, cases[i].cause), "%zu: %s", i, text);
    }
}

Test(plain_client, only_reason_1_is_leaving_and_any_other_is_a_drop) {
    server = SERVE("offing", "--grace", "0.1");
    static const uint8_t drops[] = {13, 3, 19, 20, 21, 60};
    for (size_t i = 0; i < sizeof drops; i++) {
        char line[80];
        join((uint8_t)('A' + i), false);
        SEND(RELIABLE, CLOSE, 1, (uint8_t)(2 * drops[i] + 2), 0);
        snprintf(line, sizeof line, "\"%c\" left: the grace period ended", (char)('A' + i));
        served_await_log(&server, line);
    }
    join('Z', false);
    SEND(RELIABLE, CLOSE, 1, 4, 0);
    served_await_log(&server, "\"Z\" left: the player left");
}
