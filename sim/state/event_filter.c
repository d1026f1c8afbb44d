#include "sim/state/event_filter.h"

#include "sim/number/hash.h"

#include <stdlib.h>

enum {
    PROBES = 16
};

typedef struct cooldown {
    uint64_t pair;
    uint64_t ends;
} cooldown;

struct event_filter {
    uint64_t cooldown_ticks;
    size_t size;
    cooldown table[];
};

event_filter *event_filter_create(uint32_t tick_rate, uint32_t max_pairs) {
    const size_t size = 4 * (size_t)max_pairs + PROBES;
    event_filter *filter = calloc(1, sizeof *filter + size * sizeof(cooldown));
    if (filter != NULL) {
        filter->cooldown_ticks = (3 * tick_rate + 3) / 4;
        filter->size = size;
    }
    return filter;
}

void event_filter_destroy(event_filter *filter) {
    free(filter);
}

/* False if the pair is still cooling down at `tick`. */
static bool start_cooldown(event_filter *filter, cooldown next, uint64_t tick) {
    const uint64_t start = hash_pair(next.pair, 0) % filter->size;
    cooldown *chosen = &filter->table[start];
    for (uint64_t i = 0; i < PROBES; i++) {
        cooldown *entry = &filter->table[(start + i) % filter->size];
        if (entry->pair == next.pair && tick < entry->ends) {
            return false;
        }
        chosen = entry->ends < chosen->ends ? entry : chosen;
    }
    *chosen = next;
    return true;
}

bool event_filter_pass(event_filter *filter, const sim_event *event) {
    if (!event_cools_down(event->type)) {
        return true;
    }
    /* Ids are positive, which leaves the negative numbers for the water, the bed and the solids. */
    const int32_t other = event->type == EVENT_SLAM ? INT32_MIN
                          : event->other != 0       ? event->other
                                                    : -2 - event->solid;
    const uint64_t pair = (uint64_t)event->boat << 32 | (uint32_t)other;
    return start_cooldown(filter, (cooldown){pair, event->tick + filter->cooldown_ticks},
                          event->tick);
}

void event_filter_save(const event_filter *filter, uint64_t tick, byte_writer *writer) {
    for (const cooldown *entry = filter->table; entry < filter->table + filter->size; entry++) {
        if (entry->ends > tick) {
            bytes_put_varint(writer, entry->pair);
            bytes_put_varint(writer, entry->ends);
        }
    }
    bytes_put_varint(writer, 0);
}

void event_filter_restore(event_filter *filter, byte_reader *reader) {
    for (uint64_t pair; (pair = bytes_get_varint(reader)) != 0;) {
        start_cooldown(filter, (cooldown){pair, bytes_get_varint(reader)}, 0);
    }
}
