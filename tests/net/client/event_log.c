#include "net/client/event_log.h"

#include <criterion/criterion.h>

static event_log events = {.tick_rate = 60};

static uint32_t fires(event_type type, uint64_t tick, bool confirmed) {
    event_log_add(&events, &(sim_event){.tick = tick, .type = type, .boat = 1}, confirmed);
    uint32_t count = 0;
    for (event_notice notice; notice_queue_take(&events.news, &notice);) {
        count++;
    }
    return count;
}

Test(event_log, an_event_that_a_rollback_moves_is_the_same_event) {
    cr_assert(fires(EVENT_MOORED, 100, false) == 1);
    event_log_rewind(&events);
    cr_assert(fires(EVENT_MOORED, 103, false) == 0);
    cr_assert(fires(EVENT_MOORED, 102, true) == 0);
}

Test(event_log, two_alike_in_quick_succession_are_two) {
    cr_assert(fires(EVENT_BOARDED, 100, false) == 1);
    cr_assert(fires(EVENT_BOARDED, 104, false) == 1);
    cr_assert(fires(EVENT_BOARDED, 100, true) == 0);
    event_log_rewind(&events);
    cr_assert(fires(EVENT_BOARDED, 104, false) == 0);
    cr_assert(fires(EVENT_BOARDED, 104, true) == 0);
    cr_assert(fires(EVENT_BOARDED, 106, true) == 1);
}

Test(event_log, a_pair_that_grinds_has_one_impact_in_three_quarters_of_a_second) {
    uint32_t count = 0;
    for (uint64_t tick = 100; tick < 100 + 3 * 60; tick++) {
        count += fires(EVENT_IMPACT, tick, false);
    }
    cr_assert(count == 4);
}

Test(event_log, a_full_queue_keeps_the_newest) {
    for (sim_id boat = 1; boat <= 1000; boat++) {
        event_log_add(&events, &(sim_event){.type = EVENT_SUNK, .boat = boat}, true);
    }
    event_notice notice;
    for (sim_id boat = 1001 - EVENT_QUEUE_CAPACITY; boat <= 1000; boat++) {
        cr_assert(notice_queue_take(&events.news, &notice) && notice.event.boat == boat);
    }
    cr_assert_not(notice_queue_take(&events.news, &notice));
}

static bool is_boat_one(const void *context, sim_id boat) {
    (void)context;
    return boat == 1;
}

Test(event_log, a_prediction_is_cancelled_only_if_its_boat_was_watched_throughout) {
    event_log_add(&events, &(sim_event){.tick = 100, .type = EVENT_SUNK, .boat = 1}, false);
    event_log_add(&events, &(sim_event){.tick = 100, .type = EVENT_SUNK, .boat = 2}, false);
    event_notice verdict;
    event_log_settle(&events, 140, is_boat_one, NULL);
    cr_assert_not(notice_queue_take(&events.verdicts, &verdict), "it may yet happen");
    event_log_settle(&events, 150, is_boat_one, NULL);
    cr_assert(notice_queue_take(&events.verdicts, &verdict) && verdict.status == STATUS_CANCELLED);
    cr_assert(notice_queue_take(&events.verdicts, &verdict) && verdict.status == STATUS_UNVERIFIED);
    cr_assert(verdict.serial == 2 && !notice_queue_take(&events.verdicts, &verdict));
}
