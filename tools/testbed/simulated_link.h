/* One direction of a simulated connection, with both channels, in simulated time. */
#ifndef TOOLS_TESTBED_SIMULATED_LINK_H
#define TOOLS_TESTBED_SIMULATED_LINK_H

#include "net/protocol/message.h"
#include "sim/number/random.h"

/* Zeroed, it is a perfect link. */
typedef struct link_weather {
    uint32_t lag_ms;    /* The round trip: half each way. */
    uint32_t jitter_ms; /* Up to this much more each way, which reorders unreliable messages. */
    double loss_percent;
    uint32_t duplicate_percent;
} link_weather;

typedef struct link_item link_item;

/* Set `random`, and zero the rest. `dark_until_us` may be set at any time. */
typedef struct simulated_link {
    random_stream random;
    link_item *first; /* In the order in which they are due. */
    link_item *last;
    int64_t last_due_us;
    int64_t reliable_due_us; /* Of the last reliable message. */
    int64_t dark_until_us;   /* A burst of loss: nothing that is sent before then gets through. */
} simulated_link;

/* A reliable message that is lost comes a round trip later, and holds up those behind it. An empty
 * one may stand for hanging up. False without memory. */
bool simulated_link_send(simulated_link *link, const link_weather *weather, int64_t now_us,
                         net_channel channel, const uint8_t *data, size_t size);

/* False if nothing is due. */
bool simulated_link_receive(simulated_link *link, int64_t now_us, net_message *message);

/* Loses all that is on its way. */
void simulated_link_clear(simulated_link *link);

#endif
