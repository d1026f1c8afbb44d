/* Something that can play a take against the clock. */
#ifndef TOOLS_CLI_BENCH_RUNNER_H
#define TOOLS_CLI_BENCH_RUNNER_H

#include "tools/cli/bench/prepared_scene.h"

typedef struct bench_runner {
    const char *name;
    unsigned has; /* Of bench_need. */

    void *(*open)(const bench_take *take); /* At the take's start. Null without memory. */
    void (*order)(void *self, const helm_command *helm);
    void (*tick)(void *self);                            /* All that is timed, */
    void (*roll_back)(void *self);                       /* or this. */
    bool (*arrived)(void *self, const bench_take *take); /* Where the rehearsal did. */
    void (*close)(void *self);
} bench_runner;

/* The simulation on one of its paths, hashing every tick as a server does. */
const bench_runner *bench_runner_of(sim_path path);

/* Of this thread, so far. */
double bench_processor_ns(void);

/* Plays a take once, and gives nanoseconds of this thread's processor time for each boat and tick.
 */
bool bench_time(const bench_runner *runner, const bench_take *take, double *ns,
                sim_problem *problem);

#endif
