#include "net/client/event_log.h"

#include <stddef.h>

/* No run claims a confirmed event again. */
#define CONFIRMED_RUN UINT64_MAX

/* How far a re-run may move an event. It is also the cooldown of a pair's impacts. */
static uint64_t tolerance_ticks(const event_log *log) {
    return log->tick_rate * 3 / 4;
}

void event_log_rewind(event_log *log, uint64_t tick) {
    log->run++;
    while (log->oldest < log->fired_count &&
           log->fired[log->oldest % EVENT_MEMORY].tick + tolerance_ticks(log) < tick) {
        log->oldest++;
    }
}

static bool is_same(const event_log *log, const fired_event *fired, const sim_event *event) {
    return fired->boat == event->boat && fired->type == event->type &&
           fired->other == event->other && fired->person == event->person &&
           fired->water == event->water && fired->solid == event->solid &&
           fired->tick < event->tick + tolerance_ticks(log) &&
           event->tick < fired->tick + tolerance_ticks(log);
}

static bool claim(event_log *log, const sim_event *event, uint64_t run) {
    const bool cools_down = (event_info_of(event->type)->parts & EVENT_HAS_IMPACT) != 0;
    for (uint64_t i = log->oldest; i < log->fired_count; i++) {
        fired_event *fired = &log->fired[i % EVENT_MEMORY];
        if (is_same(log, fired, event) && (cools_down || fired->run < run)) {
            fired->run = run;
            fired->tick = cools_down ? fired->tick : event->tick;
            return true;
        }
    }
    return false;
}

void event_log_add(event_log *log, const sim_event *event, bool confirmed) {
    const uint64_t run = confirmed ? CONFIRMED_RUN : log->run;
    if (claim(log, event, run)) {
        return;
    }
    log->oldest += log->fired_count - log->oldest == EVENT_MEMORY;
    log->taken_count += log->fired_count - log->taken_count == EVENT_QUEUE_CAPACITY;
    log->fired[log->fired_count % EVENT_MEMORY] =
        (fired_event){event->tick,  run,           event->type,  event->boat,
                      event->other, event->person, event->water, event->solid};
    log->queue[log->fired_count++ % EVENT_QUEUE_CAPACITY] = *event;
}

bool event_log_take(event_log *log, sim_event *event) {
    if (log->taken_count == log->fired_count) {
        return false;
    }
    *event = log->queue[log->taken_count++ % EVENT_QUEUE_CAPACITY];
    return true;
}
