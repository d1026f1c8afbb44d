#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for SCHED_BATCH. */
#include "platform/thread.h"

#include <sched.h>
#include <sys/resource.h>

enum {
    BACKGROUND_NICENESS = 5
};

void thread_init_condition(pthread_cond_t *condition) {
    pthread_condattr_t clock;
    pthread_condattr_init(&clock);
    pthread_condattr_setclock(&clock, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &clock);
    pthread_condattr_destroy(&clock);
}

bool thread_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t deadline_ms) {
    const struct timespec deadline = thread_time_of(deadline_ms);
    return pthread_cond_timedwait(condition, lock, &deadline) == 0;
}

void thread_avoid_preempting(void) {
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
}

/* Linux keeps a niceness for each thread. */
void thread_lower_priority(void) {
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + BACKGROUND_NICENESS);
}
