#include "sim/schema/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool problem_set(sim_problem *problem, const char *path, const char *format, ...) {
    if (problem != NULL) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(problem->message, sizeof problem->message, format, arguments);
        va_end(arguments);
        (void)snprintf(problem->path, sizeof problem->path, "%s", path);
        problem->transient = false;
    }
    return false;
}

bool problem_within(sim_problem *problem, const char *format, ...) {
    if (problem != NULL) {
        char path[sizeof problem->path];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(path, sizeof path, format, arguments);
        va_end(arguments);
        const size_t used = strlen(path);
        const bool dot = problem->path[0] != '\0' && problem->path[0] != '[';
        if (snprintf(path + used, sizeof path - used, "%s%s", dot ? "." : "", problem->path) >= 0) {
            memcpy(problem->path, path, strlen(path) + 1);
        }
    }
    return false;
}

bool problem_set_transient(sim_problem *problem, bool transient) {
    if (problem != NULL) {
        problem->transient = transient;
    }
    return false;
}
