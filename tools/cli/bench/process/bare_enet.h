/* A bare ENet loop that moves a match's packets and does nothing else: the least that a server
 * could cost. Both are child_work, whose argument is a bare_enet_desc, and run until SIGTERM. */
#ifndef TOOLS_CLI_BENCH_PROCESS_BARE_ENET_H
#define TOOLS_CLI_BENCH_PROCESS_BARE_ENET_H

#include "tools/cli/cli.h"

typedef struct bare_enet_desc {
    uint32_t players;
    uint32_t snapshot_bytes;
    uint16_t port; /* For the players. */
} bare_enet_desc;

/* Prints its `port`, and sends each player 30 packets a second. */
cli_status bare_enet_serve(const void *desc);

/* Each player has a socket, and sends 60 packets a second. */
cli_status bare_enet_play(const void *desc);

#endif
