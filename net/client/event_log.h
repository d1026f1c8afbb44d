/* Makes each event fire once, although its tick is predicted many times and then confirmed, and
 * gives each prediction one verdict.
 *
 * A re-run may move an event by a few ticks. So an event is known by its type and parties, and each
 * run may claim an earlier prediction of it once; only an event that claims none is new. */
#ifndef NET_CLIENT_EVENT_LOG_H
#define NET_CLIENT_EVENT_LOG_H

#include "sim/state/events.h"

enum {
    EVENT_QUEUE_CAPACITY = 256, /* When it is full, the oldest goes. */
    EVENT_MEMORY = 512,         /* Likewise, and that event may then fire again. */
};

typedef enum event_status {
    STATUS_CONFIRMED,
    STATUS_PREDICTED,
    STATUS_CANCELLED,
    STATUS_UNVERIFIED,
} event_status;

typedef struct event_notice {
    sim_event event;
    uint64_t serial; /* From 1. */
    event_status status;
} event_notice;

typedef struct notice_queue {
    uint64_t added, taken;
    event_notice notices[EVENT_QUEUE_CAPACITY];
} notice_queue;

typedef struct fired_event {
    event_notice notice;
    uint64_t run;     /* The last that claimed it. */
    bool unwitnessed; /* Its boat reached a snapshot without being stepped there. */
} fired_event;

/* Set `tick_rate`, and zero the rest. */
typedef struct event_log {
    uint32_t tick_rate;
    uint64_t run;
    uint64_t oldest, fired_count;
    fired_event fired[EVENT_MEMORY];
    notice_queue news, verdicts;
} event_log;

/* Says that prediction starts again from a confirmed tick. */
void event_log_rewind(event_log *log);

/* Give the confirmed events of each tick once. */
void event_log_add(event_log *log, const sim_event *event, bool confirmed);

/* Call after a snapshot's events. It gives up the predictions that are too old to come true. Only
 * the boats that were stepped to the snapshot can have had their events confirmed. */
void event_log_settle(event_log *log, uint64_t tick,
                      bool (*was_stepped)(const void *context, sim_id boat), const void *context);

/* After the server has gone back in time: gives up every prediction. Serials carry on. */
void event_log_abandon(event_log *log);

/* After a leap in time: drops what is waiting, and lets any event fire again. */
void event_log_forget(event_log *log);

bool notice_queue_take(notice_queue *queue, event_notice *notice);

#endif
