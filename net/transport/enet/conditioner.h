/* One direction of a bad link: delays, reorders and loses datagrams, as a seed decides. */
#ifndef NET_TRANSPORT_ENET_CONDITIONER_H
#define NET_TRANSPORT_ENET_CONDITIONER_H

#include "net/protocol/channel.h"
#include "sim/number/random.h"

#include <stddef.h>

enum {
    CONDITIONER_CAPACITY = 4096 /* Datagrams on their way. Any more are lost, as in a router. */
};

typedef struct held_datagram held_datagram;

/* Set the first four, and leave the rest zero. */
typedef struct link_conditioner {
    uint32_t delay_us;
    uint32_t jitter_us; /* Up to this much more. */
    uint32_t loss_ppm;
    random_stream random;

    held_datagram *held; /* In the order in which they are due. */
    uint32_t held_count;
} link_conditioner;

/* A datagram that is empty or over DATAGRAM_MAX_BYTES is lost. */
void conditioner_put(link_conditioner *link, int64_t now_us, const uint8_t *data, size_t size);

/* The size of the next datagram that is due, or 0. */
size_t conditioner_take(link_conditioner *link, int64_t now_us, uint8_t data[DATAGRAM_MAX_BYTES]);

void conditioner_free(link_conditioner *link);

#endif
