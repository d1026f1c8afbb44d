#include "server/host/schedule.h"

#include "sim/number/random.h"

#include <criterion/criterion.h>

#define MS UINT64_C(1000000)
#define SECOND (1000 * MS)

static uint64_t take_all(tick_schedule *schedule, uint64_t now_ns) {
    uint64_t count = 0;
    while (schedule_take(schedule, now_ns)) {
        count++;
    }
    return count;
}

Test(schedule, an_hour_of_tardy_wakeups_loses_no_time) {
    random_stream random = {1};
    tick_schedule schedule = {.start_ns = 5 * SECOND, .tick_rate = 60};
    uint64_t taken = 0;
    for (int i = 0; i < 3600 * 60; i++) {
        taken += take_all(&schedule, schedule_next_ns(&schedule) + random_below(&random, 3 * MS));
    }
    cr_assert(taken == 3600 * 60 && schedule.late_ticks == 0);
    cr_assert(schedule_next_ns(&schedule) == 3605 * SECOND);
    cr_assert_not(schedule_take(&schedule, 3605 * SECOND - 1));
}

Test(schedule, a_stall_is_made_up_for_and_counted) {
    tick_schedule schedule = {.tick_rate = 50};
    cr_assert(take_all(&schedule, 0) == 1);
    cr_assert(take_all(&schedule, 205 * MS) == 10);
    cr_assert(schedule.late_ticks == 9 && schedule_next_ns(&schedule) == 220 * MS);
}

Test(schedule, a_long_sleep_is_let_go) {
    tick_schedule schedule = {.tick_rate = 50};
    cr_assert(take_all(&schedule, 600 * SECOND) == 1);
    cr_assert(schedule.late_ticks == 1 && schedule_next_ns(&schedule) == 600 * SECOND + 20 * MS);
}

Test(schedule, holds_after_years) {
    const uint64_t seconds = UINT64_C(10) * 365 * 24 * 3600;
    const tick_schedule schedule = {.tick_rate = 120, .ticks = seconds * 120 + 60};
    cr_assert(schedule_next_ns(&schedule) == seconds * SECOND + 500 * MS);
}
