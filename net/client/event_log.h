/* Makes each event fire once, although its tick is predicted many times and then confirmed.
 *
 * A re-run may move an event by a few ticks. So an event is known by its type and parties, and each
 * run may claim an earlier prediction of it once; only an event that claims none is new. */
#ifndef NET_CLIENT_EVENT_LOG_H
#define NET_CLIENT_EVENT_LOG_H

#include "sim/world/event.h"

enum {
    EVENT_QUEUE_CAPACITY = 256, /* When it is full, the oldest goes. */
    EVENT_MEMORY = 512,         /* Likewise, and that event may then fire again. */
};

typedef struct fired_event {
    uint64_t tick;
    uint64_t run; /* The last that claimed it. */
    event_type type;
    sim_id boat, other, person, water;
    int32_t solid;
} fired_event;

/* Set `tick_rate`, and zero the rest. */
typedef struct event_log {
    uint32_t tick_rate;
    uint64_t run;
    uint64_t oldest, fired_count, taken_count;
    fired_event fired[EVENT_MEMORY];
    sim_event queue[EVENT_QUEUE_CAPACITY];
} event_log;

/* Says that prediction starts again from a confirmed tick. */
void event_log_rewind(event_log *log, uint64_t tick);

/* Give the confirmed events of each tick once. */
void event_log_add(event_log *log, const sim_event *event, bool confirmed);

bool event_log_take(event_log *log, sim_event *event);

#endif
