/* When ticks are due. Every deadline follows from the start and the count, so no error adds up. */
#ifndef SERVER_HOST_SCHEDULE_H
#define SERVER_HOST_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    /* A shorter stall is made up for. After a longer one the clients are gone, and it is let go. */
    SCHEDULE_MAX_ARREARS_SECONDS = 5
};

/* Set the first two, and leave the rest zero. */
typedef struct tick_schedule {
    uint64_t start_ns;
    uint32_t tick_rate;

    uint64_t ticks;
    uint64_t late_ticks; /* Begun only when the next was due already. */
} tick_schedule;

uint64_t schedule_next_ns(const tick_schedule *schedule);

/* True if a tick is due, which then counts as begun. */
bool schedule_take(tick_schedule *schedule, uint64_t now_ns);

#endif
