#include "tools/soak/route.h"

#include "sim/number/fixed.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_RESENDS = 16,
    RESEND_SLACK_US = 20000,
};

struct route_item {
    route_item *next;
    int64_t due_us;
    net_channel channel;
    size_t size;
    uint8_t data[];
};

static bool happens(net_route *route, double percent) {
    return random_below(&route->random, 1000000) < percent * 1e4;
}

static int64_t travel_us(net_route *route, const link_weather *weather) {
    return weather->lag_ms * INT64_C(500) + random_below(&route->random, weather->jitter_ms * 1000);
}

static bool schedule(net_route *route, int64_t due_us, net_channel channel, const uint8_t *data,
                     size_t size) {
    route_item *item = malloc(sizeof *item + size);
    if (item == NULL) {
        return false;
    }
    const bool overtakes = route->first == NULL || due_us < route->last_due_us;
    route_item **link = overtakes ? &route->first : &route->last->next;
    while (*link != NULL && (*link)->due_us <= due_us) {
        link = &(*link)->next;
    }
    *item = (route_item){*link, due_us, channel, size};
    if (size > 0) {
        memcpy(item->data, data, size);
    }
    *link = item;
    if (item->next == NULL) {
        route->last = item;
        route->last_due_us = due_us;
    }
    return true;
}

bool route_send(net_route *route, const link_weather *weather, int64_t now_us, net_channel channel,
                const uint8_t *data, size_t size) {
    assert(size <= MESSAGE_MAX_BYTES);
    if (channel == CHANNEL_RELIABLE) {
        int64_t due_us = fixed_max(now_us, route->dark_until_us) + travel_us(route, weather);
        for (int i = 0; i < MAX_RESENDS && happens(route, weather->loss_percent); i++) {
            due_us += weather->lag_ms * INT64_C(1000) + RESEND_SLACK_US;
        }
        route->reliable_due_us = fixed_max(route->reliable_due_us, due_us);
        return schedule(route, route->reliable_due_us, channel, data, size);
    }
    bool sent = true;
    for (int copies = 1 + happens(route, weather->duplicate_percent); copies > 0; copies--) {
        if (now_us >= route->dark_until_us && !happens(route, weather->loss_percent)) {
            sent = schedule(route, now_us + travel_us(route, weather), channel, data, size) && sent;
        }
    }
    return sent;
}

bool route_receive(net_route *route, int64_t now_us, net_message *message) {
    route_item *item = route->first;
    if (item == NULL || item->due_us > now_us) {
        return false;
    }
    message->channel = item->channel;
    message->size = item->size;
    memcpy(message->data, item->data, item->size);
    route->first = item->next;
    free(item);
    return true;
}

void route_clear(net_route *route) {
    net_message message;
    while (route_receive(route, INT64_MAX, &message)) {
    }
}
