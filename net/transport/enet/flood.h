/* Finds the source of a flood, and has the kernel drop its datagrams for a while.
 *
 * Ignoring junk is not enough: it fills the socket's buffer between two ticks, and then the
 * players' datagrams are lost too. Only Linux has the filter; elsewhere this does nothing. */
#ifndef NET_TRANSPORT_ENET_FLOOD_H
#define NET_TRANSPORT_ENET_FLOOD_H

#include "net/protocol/rate_limit.h"

#include <enet/enet.h>
#include <stdint.h>

enum {
    FLOOD_PER_SECOND = 1000, /* Datagrams from one connection, and unwanted ones from an address. */
    FLOOD_BURST = 2000,
    FLOOD_BLOCK_SECONDS = 3,
    FLOOD_MAX_RULES = 256,
};

typedef struct flood_rule {
    ENetAddress source; /* Port 0 is any. */
    bool drops;
    double end_seconds;
} flood_rule;

/* It starts zeroed. */
typedef struct flood_guard {
    enet_uint32 suspect; /* The address that has sent most of what was unwanted. */
    uint32_t lead;
    rate_limit pace;
    uint32_t rule_count;
    flood_rule rules[FLOOD_MAX_RULES]; /* The first that matches decides. */
    bool attached;                     /* The socket has these very rules. */
} flood_guard;

/* Counts an unwanted datagram. True if its address floods, and no rule covers it yet. */
bool flood_note(flood_guard *guard, const ENetAddress *source, double now_seconds);

/* False if there is no room for it. */
bool flood_add_rule(flood_guard *guard, ENetAddress source, bool drops, double now_seconds);

/* Ends old rules, and gives the socket those that remain. Call it once at the start too. */
void flood_apply(flood_guard *guard, ENetSocket socket, double now_seconds);

/* For flood_apply, from the system's own file. */
void flood_attach_filter(const flood_guard *guard, ENetSocket socket);

#endif
