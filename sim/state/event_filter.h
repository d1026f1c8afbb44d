/* Lets through at most one impact for each pair in 0.75 s, and every other event. It stands outside
 * the step, so that a cooldown is never part of the state. */
#ifndef SIM_STATE_EVENT_FILTER_H
#define SIM_STATE_EVENT_FILTER_H

#include "sim/state/events.h"

typedef struct event_filter event_filter;

/* With more than `max_pairs` cooling down at once, some may repeat early. Null without memory. */
event_filter *event_filter_create(uint32_t tick_rate, uint32_t max_pairs);
void event_filter_destroy(event_filter *filter);
bool event_filter_pass(event_filter *filter, const sim_event *event);

/* The pairs that are still cooling down at `tick`. */
void event_filter_save(const event_filter *filter, uint64_t tick, byte_writer *writer);
void event_filter_restore(event_filter *filter, byte_reader *reader);

#endif
