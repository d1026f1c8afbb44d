/* One direction of a simulated connection, with both channels, in simulated time. */
#ifndef TOOLS_SOAK_ROUTE_H
#define TOOLS_SOAK_ROUTE_H

#include "net/protocol/message.h"
#include "sim/number/random.h"

/* Zeroed, it is a perfect link. */
typedef struct link_weather {
    uint32_t lag_ms;    /* The round trip: half each way. */
    uint32_t jitter_ms; /* Up to this much more each way, which reorders unreliable messages. */
    double loss_percent;
    uint32_t duplicate_percent;
} link_weather;

typedef struct route_item route_item;

/* Set `random`, and zero the rest. `dark_until_us` may be set at any time. */
typedef struct net_route {
    random_stream random;
    route_item *first; /* In the order in which they are due. */
    route_item *last;
    int64_t last_due_us;
    int64_t reliable_due_us; /* Of the last reliable message. */
    int64_t dark_until_us;   /* A burst of loss: nothing that is sent before then gets through. */
} net_route;

/* A reliable message that is lost comes a round trip later, and holds up those behind it. An empty
 * one may stand for hanging up. False without memory. */
bool route_send(net_route *route, const link_weather *weather, int64_t now_us, net_channel channel,
                const uint8_t *data, size_t size);

/* False if nothing is due. */
bool route_receive(net_route *route, int64_t now_us, net_message *message);

/* Loses all that is on its way. */
void route_clear(net_route *route);

#endif
