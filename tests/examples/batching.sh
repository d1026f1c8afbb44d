#!/bin/sh
# Usage: batching.sh BUILD
# Builds a game that embeds a server and also uses ENet for its own ends. It must work however
# it is linked, and the server's datagrams must go in batches unless ENet is linked first.
set -eu

build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cat >"$scratch/game.c" <<'END'
#include <assert.h>
#include <enet/enet.h>
#include <stdio.h>
#include <truewake/server.h>

static ENetSocket own;
static ENetAddress self;

/* Its own datagram must arrive at once, even from within the server's tick. */
static void echo(void *context, tw_server *server) {
    char sent = 'x', received = 0;
    assert(enet_socket_send(own, &self, &(ENetBuffer){&sent, 1}, 1) == 1);
    assert(enet_socket_receive(own, &(ENetAddress){0}, &(ENetBuffer){&received, 1}, 1) == 1);
    assert(received == sent);
}

int main(void) {
    own = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    enet_address_set_host_ip(&self, "127.0.0.1");
    assert(enet_socket_bind(own, &self) == 0 && enet_socket_get_address(own, &self) == 0);

    const tw_hooks hooks = {.size = sizeof hooks, .tick = echo};
    tw_server *server;
    assert(tw_server_create(&(tw_server_desc){.size = sizeof(tw_server_desc), .hooks = &hooks},
                            &server, NULL, 0) == TW_OK);
    tw_server_status status;
    tw_server_get_status(server, &status, sizeof status);
    printf("%s:%u\n", status.address, status.port);
    fflush(stdout);
    while (status.players_peak == 0 || status.players > 0) {
        tw_server_tick(server);
        enet_socket_wait(own, &(enet_uint32){ENET_SOCKET_WAIT_RECEIVE}, 16);
        tw_server_get_status(server, &status, sizeof status);
    }
    return tw_server_destroy(server);
}
END

# Usage: play yes|no LIBRARY...
play() {
    batches=$1
    shift
    ${CC:-cc} "$scratch/game.c" -Inet/include -Iserver/include -o "$scratch/game" -Wl,--no-as-needed "$@"
    : >"$scratch/address"
    LD_LIBRARY_PATH=$build timeout 60 strace -o "$scratch/calls" -e trace=sendmmsg,recvmmsg \
        "$scratch/game" >"$scratch/address" &
    game=$!
    while [ ! -s "$scratch/address" ] && kill -0 "$game"; do
        sleep 0.1
    done
    "$build/truewake" bots "$(cat "$scratch/address")" --count 4 --seconds 1 >/dev/null 2>&1
    wait "$game"
    for call in sendmmsg recvmmsg; do
        if [ "$batches" = yes ] && ! grep -q "^$call.* = [2-9]$" "$scratch/calls"; then
            echo "No $call moved several datagrams, when linked with: $*" >&2
            exit 1
        fi
    done
}

others=$(tools/build/packages.sh libs build)
play yes -L"$build" -ltruewake-server -lenet
play no -lenet -L"$build" -ltruewake-server
# shellcheck disable=SC2086 # One argument for each library.
play yes "$build/libtruewake-server.a" $others -lm -pthread
echo "batching: an embedded server batches, and the game's own ENet is unharmed"
