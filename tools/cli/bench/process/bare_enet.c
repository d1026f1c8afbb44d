#include "tools/cli/bench/process/bare_enet.h"

#include "net/protocol/message.h"
#include "net/transport/enet/listener.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"

#include <enet/enet.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

enum {
    TICK_NS = 1000000000 / 60,
    INPUT_BYTES = 16,
    CONNECTS_PER_TICK = 8,
};

static volatile sig_atomic_t stopping;

static void on_signal(int number) {
    (void)number;
    stopping = 1;
}

static ENetAddress begin(uint16_t port, struct timespec *due) {
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = on_signal}, NULL);
    clock_gettime(CLOCK_MONOTONIC, due);
    enet_initialize();
    return (ENetAddress){ENET_HOST_TO_NET_32(INADDR_LOOPBACK), port};
}

static bool await_tick(struct timespec *due) {
    due->tv_nsec += TICK_NS;
    due->tv_sec += due->tv_nsec / 1000000000;
    due->tv_nsec %= 1000000000;
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, due, NULL);
    return !stopping;
}

static void send_blank(ENetPeer *peer, uint32_t size) {
    static const uint8_t blank[MESSAGE_MAX_BYTES];
    if (peer->state == ENET_PEER_STATE_CONNECTED) {
        enet_peer_send(peer, 1, enet_packet_create(blank, size, ENET_PACKET_FLAG_UNSEQUENCED));
    }
}

/* Reads one batch of datagrams. True if there were any. */
static bool read_batch(ENetHost *host) {
    const enet_uint32 before = host->totalReceivedPackets;
    enet_host_service(host, NULL, 0);
    for (ENetEvent event; enet_host_check_events(host, &event) > 0;) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            enet_peer_throttle_configure(event.peer, 5000, 32, 0);
        }
        enet_packet_destroy(event.packet);
    }
    return host->totalReceivedPackets != before;
}

cli_status bare_enet_serve(const void *desc) {
    const bare_enet_desc *floor = desc;
    struct timespec due;
    const ENetAddress address = begin(0, &due);
    ENetHost *host = enet_host_create(&address, floor->players, 2, 0, 0);
    if (host == NULL) {
        return print_error("cannot open a port");
    }
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, LISTENER_SOCKET_BUFFER_BYTES);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, LISTENER_SOCKET_BUFFER_BYTES);
    json_line line = json_line_begin(stdout);
    json_put_whole(&line, "port", host->address.port);
    json_line_end(&line);
    for (uint32_t tick = 0; await_tick(&due); tick++) {
        while (read_batch(host)) {
        }
        for (uint32_t i = tick % 2; i < floor->players; i += 2) {
            send_blank(&host->peers[i], floor->snapshot_bytes);
        }
        enet_host_flush(host);
    }
    enet_host_destroy(host);
    return CLI_OK;
}

cli_status bare_enet_play(const void *desc) {
    const bare_enet_desc *floor = desc;
    struct timespec due;
    const ENetAddress server = begin(floor->port, &due);
    const ENetAddress own = {server.host, 0};
    ENetHost **hosts = calloc(floor->players, sizeof(ENetHost *));
    uint32_t count = 0;
    bool opened = hosts != NULL;
    while (opened && await_tick(&due)) {
        for (int i = 0; opened && i < CONNECTS_PER_TICK && count < floor->players; i++, count++) {
            hosts[count] = enet_host_create(&own, 1, 2, 0, 0);
            opened = hosts[count] != NULL && enet_host_connect(hosts[count], &server, 2, 0) != NULL;
        }
        for (uint32_t i = 0; opened && i < count; i++) {
            send_blank(&hosts[i]->peers[0], INPUT_BYTES);
            read_batch(hosts[i]);
        }
    }
    while (count > 0) {
        enet_host_destroy(hosts[--count]);
    }
    free(hosts);
    return opened ? CLI_OK : print_error("cannot open a socket for each player");
}
