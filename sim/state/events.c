#include "sim/state/events.h"

#define EVENT_ROW(upper, name, parts, help) {#name, help, parts},

const event_info *event_info_of(event_type type) {
    ASSERT(type < EVENT_TYPE_COUNT);
    static const event_info table[] = {EVENTS(EVENT_ROW)};
    return &table[type];
}
