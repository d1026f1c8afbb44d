/* What POSIX threads do differently from one system to the next. */
#ifndef PLATFORM_THREAD_H
#define PLATFORM_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

/* As pthread_create. The thread blocks every signal: handlers stay with the caller, and a limit on
 * file size or a broken connection becomes an error instead of the end of the process. */
int thread_start(pthread_t *thread, void *(*run)(void *context), void *context);

/* A condition whose waits take no notice of the time of day. */
void thread_init_condition(pthread_cond_t *condition);

/* As pthread_cond_wait, for such a condition. False once CLOCK_MONOTONIC is past the deadline. */
bool thread_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t deadline_ms);

/* On waking, this thread will not take the core from the one that woke it. */
void thread_avoid_preempting(void);

/* This thread, and no other, gets only the time that the rest leave. */
void thread_lower_priority(void);

static inline uint64_t thread_clock_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static inline struct timespec thread_time_of(uint64_t ms) {
    return (struct timespec){.tv_sec = (time_t)(ms / 1000), .tv_nsec = (long)(ms % 1000) * 1000000};
}

#endif
