/* The events and links that one tick reports. */
#include "sim/state/world_data.h"

void report_open(tick_report *report) {
    if (report->finished) {
        report->event_count = report->link_count = 0;
        report->finished = false;
    }
}

void world_emit(sim_world *world, sim_event event) {
    ASSERT(!world->report.finished && event.type < EVENT_TYPE_COUNT);
    tick_report *report = &world->report;
    if (report->event_count < report->event_capacity) {
        event.tick = world->tick + 1;
        event.solid = event.type == EVENT_IMPACT ? event.solid : -1;
        report->events[report->event_count++] = event;
    }
}

void world_link(sim_world *world, entity_kind kind_a, sim_id a, entity_kind kind_b, sim_id b) {
    ASSERT(!world->report.finished && a != 0 && b != 0);
    tick_report *report = &world->report;
    if (report->link_count < report->link_capacity) {
        report->links[report->link_count++] = (entity_link){{kind_a, a}, {kind_b, b}};
    }
}

const sim_event *world_events(const sim_world *world, uint32_t *count) {
    *count = world->report.event_count;
    return world->report.events;
}

const entity_link *world_links(const sim_world *world, uint32_t *count) {
    *count = world->report.link_count;
    return world->report.links;
}
