#include "net/client/event_log.h"

#include <criterion/criterion.h>

static event_log events = {.tick_rate = 60};

static uint32_t fires(event_type type, uint64_t tick, bool confirmed) {
    event_log_add(&events, &(sim_event){.tick = tick, .type = type, .boat = 1}, confirmed);
    uint32_t count = 0;
    for (sim_event event; event_log_take(&events, &event);) {
        count++;
    }
    return count;
}

Test(event_log, an_event_that_a_rollback_moves_is_the_same_event) {
    cr_assert(fires(EVENT_MOORED, 100, false) == 1);
    event_log_rewind(&events, 92);
    cr_assert(fires(EVENT_MOORED, 103, false) == 0);
    cr_assert(fires(EVENT_MOORED, 102, true) == 0);
}

Test(event_log, two_alike_in_quick_succession_are_two) {
    cr_assert(fires(EVENT_BOARDED, 100, false) == 1);
    cr_assert(fires(EVENT_BOARDED, 104, false) == 1);
    cr_assert(fires(EVENT_BOARDED, 100, true) == 0);
    event_log_rewind(&events, 102);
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
    sim_event event;
    for (sim_id boat = 1001 - EVENT_QUEUE_CAPACITY; boat <= 1000; boat++) {
        cr_assert(event_log_take(&events, &event) && event.boat == boat);
    }
    cr_assert_not(event_log_take(&events, &event));
}
