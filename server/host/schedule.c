#include "server/host/schedule.h"

#define NS_PER_SECOND UINT64_C(1000000000)

uint64_t schedule_next_ns(const tick_schedule *schedule) {
    const uint64_t seconds = schedule->ticks / schedule->tick_rate;
    const uint64_t ticks = schedule->ticks % schedule->tick_rate;
    return schedule->start_ns + seconds * NS_PER_SECOND +
           ticks * NS_PER_SECOND / schedule->tick_rate;
}

bool schedule_take(tick_schedule *schedule, uint64_t now_ns) {
    const uint64_t due_ns = schedule_next_ns(schedule);
    if (now_ns < due_ns) {
        return false;
    }
    schedule->ticks++;
    schedule->late_ticks += now_ns >= schedule_next_ns(schedule);
    if (now_ns - due_ns > SCHEDULE_MAX_ARREARS_SECONDS * NS_PER_SECOND) {
        schedule->start_ns += now_ns - due_ns;
    }
    return true;
}
