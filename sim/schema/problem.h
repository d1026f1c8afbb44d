/* Why a level, a command or a stored state was refused. */
#ifndef SIM_SCHEMA_PROBLEM_H
#define SIM_SCHEMA_PROBLEM_H

#include <stdbool.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

typedef struct sim_problem {
    char path[160];    /* Where, as a JSON path: "classes.tug.mass". May be empty. */
    char message[256]; /* What to change: "must be from 1 to 1000000000 kg, not 0". */
    bool transient;    /* The same call may succeed later. problem_set clears it. */
} sim_problem;

/* Both return false, so that a check can end in `return problem_set(...)`. A null `problem` is
 * allowed, here and in every function that takes one. */
bool problem_set(sim_problem *problem, const char *path, const char *format, ...) PRINTF_LIKE(3);

/* Puts one more step, such as "boats[2]", in front of the path. */
bool problem_within(sim_problem *problem, const char *format, ...) PRINTF_LIKE(2);

/* Marks the problem that was just set. It returns false too. */
bool problem_set_transient(sim_problem *problem, bool transient);

#endif
