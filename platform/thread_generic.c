/* macOS and Windows cannot give a condition another clock, but can wait for a length of time. */
#include "platform/thread.h"

void thread_init_condition(pthread_cond_t *condition) {
    pthread_cond_init(condition, NULL);
}

bool thread_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t deadline_ms) {
    const uint64_t now_ms = thread_clock_ms();
    if (now_ms >= deadline_ms) {
        return false;
    }
    const struct timespec wait = thread_time_of(deadline_ms - now_ms);
    pthread_cond_timedwait_relative_np(condition, lock, &wait);
    return true;
}

/* Neither has such a policy. */
void thread_avoid_preempting(void) {
}
