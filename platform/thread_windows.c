#include "platform/thread.h"

#include <windows.h>

/* Windows has no signals to block: it reports Ctrl+C on a thread of its own. */
int thread_start(pthread_t *thread, void *(*run)(void *context), void *context) {
    return pthread_create(thread, NULL, run, context);
}

void thread_lower_priority(void) {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}
