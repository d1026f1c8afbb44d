/* A served match and the public library over real ENet, in real time, with a link between them
 * whose delay can change. */
#include "levels/load.h"
#include "net/enet/conditioner.h"
#include "net/enet/endpoint.h"
#include "server/process/host.h"

#include <criterion/criterion.h>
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

static void open_link(uint16_t server_port, char address[32]) {
    ENetAddress local = {0};
    cr_assert(enet_address_set_host_ip(&local, "127.0.0.1") == 0);
    ends[UP] = (ENetAddress){local.host, server_port};
    between = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    cr_assert(enet_socket_bind(between, &local) == 0 &&
              enet_socket_get_address(between, &local) == 0);
    enet_socket_set_option(between, ENET_SOCKOPT_NONBLOCK, 1);
    snprintf(address, 32, "127.0.0.1:%u", local.port);
}

static void pump_link(int64_t now_us) {
    uint8_t data[DATAGRAM_MAX_BYTES];
    ENetBuffer buffer = {.data = data, .dataLength = sizeof data};
    ENetAddress from;
    for (int size = 0; (size = enet_socket_receive(between, &from, &buffer, 1)) > 0;) {
        const int way = from.port == ends[UP].port ? DOWN : UP;
        ends[DOWN] = way == UP ? from : ends[DOWN];
        conditioner_put(&ways[way], now_us, data, (size_t)size);
    }
    for (int way = UP; way <= DOWN; way++) {
        while ((buffer.dataLength = conditioner_take(&ways[way], now_us, data)) > 0) {
            enet_socket_send(between, &ends[way], &buffer, 1);
        }
    }
}

/* A turn is a millisecond or more, so on a busy machine ENet sees a still steeper rise. */
static void run(server_host *host, tw_client *client, uint32_t round_trip_ms, int turns,
                bool ticking) {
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

Test(enet_latency, every_snapshot_arrives_when_the_round_trip_steps_from_40_to_100_ms) {
    static level_report report;
    sim_level *level = level_parse("{\"water\": [{}]}", &report);
    server_host *host = host_open(&(host_desc){.match.level = level}, NULL);
    cr_assert(host);
    char address[32];
    open_link(host_network(host)->port, address);
    tw_client *client = NULL;
    cr_assert(tw_client_create(&(tw_client_desc){sizeof(tw_client_desc), .address = address},
                               &client, NULL, 0) == TW_OK);

    run(host, client, 40, 2000, true);
    run(host, client, 100, 2000, true);
    run(host, client, 100, 100, false);
    tw_client_stats stats;
    cr_assert(tw_client_get_stats(client, &stats, sizeof stats) == TW_OK);
    cr_assert(stats.snapshots > 90 && stats.round_trip > 0.085);
    cr_assert(stats.snapshots == match_count(host_match(host)).snapshots);

    tw_client_destroy(client);
    host_close(host, NULL);
    level_destroy(level);
    conditioner_free(&ways[UP]);
    conditioner_free(&ways[DOWN]);
    enet_socket_destroy(between);
}
