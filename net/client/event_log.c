#include "net/client/event_log.h"

#include <stddef.h>

/* No run claims a confirmed event again. */
#define CONFIRMED_RUN UINT64_MAX

/* How far a re-run may move an event. It is also the cooldown of a pair's impacts. */
static uint64_t tolerance_ticks(const event_log *log) {
    return log->tick_rate * 3 / 4;
}

static void notice_queue_add(notice_queue *queue, const event_notice *notice) {
    queue->taken += queue->added - queue->taken == EVENT_QUEUE_CAPACITY;
    queue->notices[queue->added++ % EVENT_QUEUE_CAPACITY] = *notice;
}

bool notice_queue_take(notice_queue *queue, event_notice *notice) {
    if (queue->taken == queue->added) {
        return false;
    }
    *notice = queue->notices[queue->taken++ % EVENT_QUEUE_CAPACITY];
    return true;
}

/* Does nothing to an event that has its verdict. */
static void pronounce(event_log *log, fired_event *fired, const sim_event *event,
                      event_status status) {
    if (fired->notice.status == STATUS_PREDICTED) {
        fired->notice.status = status;
        notice_queue_add(&log->verdicts, &(event_notice){*event, fired->notice.serial, status});
    }
}

static void forget_oldest(event_log *log, event_status status) {
    fired_event *fired = &log->fired[log->oldest++ % EVENT_MEMORY];
    pronounce(log, fired, &fired->notice.event, fired->unwitnessed ? STATUS_UNVERIFIED : status);
}

void event_log_rewind(event_log *log) {
    log->run++;
}

static bool is_same(const event_log *log, const sim_event *a, const sim_event *b) {
    return a->boat == b->boat && a->type == b->type && a->other == b->other &&
           a->person == b->person && a->water == b->water && a->rope == b->rope &&
           a->solid == b->solid && a->tick < b->tick + tolerance_ticks(log) &&
           b->tick < a->tick + tolerance_ticks(log);
}

static fired_event *claim(event_log *log, const sim_event *event, uint64_t run) {
    const bool cools_down = event_cools_down(event->type);
    for (uint64_t i = log->oldest; i < log->fired_count; i++) {
        fired_event *fired = &log->fired[i % EVENT_MEMORY];
        sim_event *known = &fired->notice.event;
        if (is_same(log, known, event) && (cools_down || fired->run < run)) {
            fired->run = run;
            known->tick = cools_down ? known->tick : event->tick;
            return fired;
        }
    }
    return NULL;
}

void event_log_add(event_log *log, const sim_event *event, bool confirmed) {
    const uint64_t run = confirmed ? CONFIRMED_RUN : log->run;
    fired_event *claimed = claim(log, event, run);
    if (claimed != NULL) {
        if (confirmed) {
            pronounce(log, claimed, event, STATUS_CONFIRMED);
        }
        return;
    }
    if (log->fired_count - log->oldest == EVENT_MEMORY) {
        forget_oldest(log, STATUS_UNVERIFIED);
    }
    const event_notice notice = {*event, log->fired_count + 1,
                                 confirmed ? STATUS_CONFIRMED : STATUS_PREDICTED};
    log->fired[log->fired_count++ % EVENT_MEMORY] = (fired_event){.notice = notice, .run = run};
    notice_queue_add(&log->news, &notice);
}

static bool has_expired(const event_log *log, uint64_t index, uint64_t tick) {
    return log->fired[index % EVENT_MEMORY].notice.event.tick + tolerance_ticks(log) < tick;
}

void event_log_settle(event_log *log, uint64_t tick,
                      bool (*was_stepped)(const void *context, sim_id boat), const void *context) {
    for (uint64_t i = log->oldest; i < log->fired_count; i++) {
        fired_event *fired = &log->fired[i % EVENT_MEMORY];
        if (fired->notice.status == STATUS_PREDICTED && !fired->unwitnessed) {
            fired->unwitnessed = !was_stepped(context, fired->notice.event.boat);
        }
    }
    while (log->oldest < log->fired_count && has_expired(log, log->oldest, tick)) {
        forget_oldest(log, STATUS_CANCELLED);
    }
}

void event_log_abandon(event_log *log) {
    while (log->oldest < log->fired_count) {
        forget_oldest(log, STATUS_CANCELLED);
    }
}

void event_log_forget(event_log *log) {
    log->oldest = log->fired_count;
    log->news.taken = log->news.added;
}
