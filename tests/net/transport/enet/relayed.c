/* A served match and the public library over real ENet, in real time, with a link between them
 * that sees each datagram, and whose delay can change. */
#include "levels/load.h"
#include "net/transport/enet/conditioner.h"
#include "net/transport/enet/endpoint.h"
#include "server/host/host.h"
#include "tests/net/story.h"

#include <stdio.h>
#include <time.h>
#include <truewake/client.h>

enum {
    UP,
    DOWN,
};

static ENetSocket between;
static ENetAddress ends[2]; /* Where each direction leads. */
static link_conditioner ways[2];
static int largest_datagram;

static server_host *host;
static tw_client *client;

static void open_link(uint16_t server_port, char address[32]) {
    ENetAddress local = {0};
    cr_assert(enet_address_set_host(&local, "127.0.0.1") == 0);
    ends[UP] = (ENetAddress){local.host, server_port};
    between = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    cr_assert(enet_socket_bind(between, &local) == 0 &&
              enet_socket_get_address(between, &local) == 0);
    enet_socket_set_option(between, ENET_SOCKOPT_NONBLOCK, 1);
    snprintf(address, 32, "127.0.0.1:%u", local.port);
}

static void pump_link(int64_t now_us) {
    uint8_t data[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer buffer = {.data = data, .dataLength = sizeof data};
    ENetAddress from;
    for (int size = 0; (size = enet_socket_receive(between, &from, &buffer, 1)) > 0;) {
        const int way = from.port == ends[UP].port ? DOWN : UP;
        ends[DOWN] = way == UP ? from : ends[DOWN];
        largest_datagram = size > largest_datagram ? size : largest_datagram;
        conditioner_put(&ways[way], now_us, data, (size_t)size);
    }
    for (int way = UP; way <= DOWN; way++) {
        while ((buffer.dataLength = conditioner_take(&ways[way], now_us, data)) > 0) {
            enet_socket_send(between, &ends[way], &buffer, 1);
        }
    }
}

/* A turn is a millisecond or more, so on a busy machine ENet sees a still steeper rise. */
static void run(uint32_t round_trip_ms, int turns, bool ticking) {
    static int64_t now_us;
    ways[UP].delay_us = ways[DOWN].delay_us = round_trip_ms * 500;
    for (; turns > 0; turns--, now_us += 1000) {
        if (ticking && now_us % 17000 == 0) {
            host_tick(host);
        }
        pump_link(now_us);
        tw_client_update(client, (double)now_us / 1e6);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

static tw_client_stats client_stats(void) {
    tw_client_stats stats;
    cr_assert(tw_client_get_stats(client, &stats, sizeof stats) == TW_OK);
    return stats;
}

static void open_all(void) {
    static level_report report;
    story.level = level_parse(OPEN_SEA(", \"max_boats\": 210"), &report);
    host = host_open(&(host_desc){.match.level = story.level}, NULL);
    cr_assert(host);
    story.session = host_session(host);
    story.match = host_match(host);
    char address[32];
    open_link(host_network(host)->port, address);
    cr_assert(tw_client_create(&(tw_client_desc){sizeof(tw_client_desc), .address = address},
                               &client, NULL, 0) == TW_OK);
}

static void close_all(void) {
    tw_client_destroy(client);
    host_close(host, NULL);
    level_destroy(story.level);
    conditioner_free(&ways[UP]);
    conditioner_free(&ways[DOWN]);
    enet_socket_destroy(between);
}

TestSuite(enet_relayed, .init = open_all, .fini = close_all);

Test(enet_relayed, every_snapshot_arrives_when_the_round_trip_steps_from_40_to_100_ms) {
    run(40, 2000, true);
    run(100, 2000, true);
    run(100, 100, false);
    const tw_client_stats stats = client_stats();
    cr_assert(stats.snapshots > 90 && stats.round_trip > 0.085);
    cr_assert(stats.snapshots == session_count(story.session).snapshots);
}

Test(enet_relayed, no_datagram_exceeds_1200_bytes_in_a_pile_up_of_200_boats) {
    story_pile_up(200);
    for (int spell = 0; client_stats().snapshots < 30; spell++) {
        cr_assert(spell < 100, "the client never played");
        run(20, 100, true);
    }
    cr_assert(largest_datagram > 1100 && largest_datagram <= 1200, "%d", largest_datagram);
    cr_assert(client_stats().desyncs == 0 && client_stats().malformed == 0);
}
