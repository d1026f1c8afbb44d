/* Tells of trouble that a match survives. */
#ifndef SERVER_RESUME_WARNING_LOG_H
#define SERVER_RESUME_WARNING_LOG_H

#include "sim/schema/problem.h"

#include <stddef.h>

/* A zeroed one tells nobody. */
typedef struct warning_log {
    void *context;
    void (*warn)(void *context, const sim_problem *problem);
} warning_log;

static inline void log_warning(warning_log log, const sim_problem *problem) {
    if (log.warn != NULL) {
        log.warn(log.context, problem);
    }
}

#endif
