#include "net/transport/enet/conditioner.h"

#include "sim/number/assert.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

struct held_datagram {
    held_datagram *next;
    int64_t due_us;
    size_t size;
    uint8_t data[];
};

void conditioner_put(link_conditioner *link, int64_t now_us, const uint8_t *data, size_t size) {
    const bool lost = random_below(&link->random, 1000000) < link->loss_ppm;
    if (lost || size == 0 || size > DATAGRAM_MAX_BYTES ||
        link->held_count == CONDITIONER_CAPACITY) {
        return;
    }
    held_datagram *datagram = malloc(sizeof *datagram + size);
    if (datagram == NULL) {
        return;
    }
    datagram->due_us = now_us + link->delay_us + random_below(&link->random, link->jitter_us);
    datagram->size = size;
    memcpy(datagram->data, data, size);

    held_datagram **place = &link->held;
    while (*place != NULL && (*place)->due_us <= datagram->due_us) {
        place = &(*place)->next;
    }
    datagram->next = *place;
    *place = datagram;
    link->held_count++;
}

static void drop_first(link_conditioner *link) {
    ASSERT(link->held != NULL && link->held_count > 0);
    held_datagram *first = link->held;
    link->held = first->next;
    link->held_count--;
    free(first);
}

size_t conditioner_take(link_conditioner *link, int64_t now_us, uint8_t data[DATAGRAM_MAX_BYTES]) {
    if (link->held == NULL || link->held->due_us > now_us) {
        return 0;
    }
    const size_t size = link->held->size;
    memcpy(data, link->held->data, size);
    drop_first(link);
    return size;
}

void conditioner_free(link_conditioner *link) {
    while (link->held != NULL) {
        drop_first(link);
    }
}
