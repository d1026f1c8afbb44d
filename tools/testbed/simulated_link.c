#include "tools/testbed/simulated_link.h"

#include "sim/number/fixed.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_RESENDS = 16,
    RESEND_SLACK_US = 20000,
};

struct link_item {
    link_item *next;
    int64_t due_us;
    net_channel channel;
    size_t size;
    uint8_t data[];
};

static bool happens(simulated_link *link, double percent) {
    return random_below(&link->random, 1000000) < percent * 1e4;
}

static int64_t travel_us(simulated_link *link, const link_weather *weather) {
    return weather->lag_ms * INT64_C(500) + random_below(&link->random, weather->jitter_ms * 1000);
}

static bool schedule(simulated_link *link, int64_t due_us, net_channel channel, const uint8_t *data,
                     size_t size) {
    link_item *item = malloc(sizeof *item + size);
    if (item == NULL) {
        return false;
    }
    const bool overtakes = link->first == NULL || due_us < link->last_due_us;
    link_item **place = overtakes ? &link->first : &link->last->next;
    while (*place != NULL && (*place)->due_us <= due_us) {
        place = &(*place)->next;
    }
    *item = (link_item){*place, due_us, channel, size};
    if (size > 0) {
        memcpy(item->data, data, size);
    }
    *place = item;
    if (item->next == NULL) {
        link->last = item;
        link->last_due_us = due_us;
    }
    return true;
}

bool simulated_link_send(simulated_link *link, const link_weather *weather, int64_t now_us,
                         net_channel channel, const uint8_t *data, size_t size) {
    assert(size <= MESSAGE_MAX_BYTES);
    if (channel == CHANNEL_RELIABLE) {
        int64_t due_us = fixed_max(now_us, link->dark_until_us) + travel_us(link, weather);
        for (int i = 0; i < MAX_RESENDS && happens(link, weather->loss_percent); i++) {
            due_us += weather->lag_ms * INT64_C(1000) + RESEND_SLACK_US;
        }
        link->reliable_due_us = fixed_max(link->reliable_due_us, due_us);
        return schedule(link, link->reliable_due_us, channel, data, size);
    }
    bool sent = true;
    for (int copies = 1 + happens(link, weather->duplicate_percent); copies > 0; copies--) {
        if (now_us >= link->dark_until_us && !happens(link, weather->loss_percent)) {
            sent = schedule(link, now_us + travel_us(link, weather), channel, data, size) && sent;
        }
    }
    return sent;
}

bool simulated_link_receive(simulated_link *link, int64_t now_us, net_message *message) {
    link_item *item = link->first;
    if (item == NULL || item->due_us > now_us) {
        return false;
    }
    message->channel = item->channel;
    message->size = item->size;
    memcpy(message->data, item->data, item->size);
    link->first = item->next;
    free(item);
    return true;
}

void simulated_link_clear(simulated_link *link) {
    net_message message;
    while (simulated_link_receive(link, INT64_MAX, &message)) {
    }
}
