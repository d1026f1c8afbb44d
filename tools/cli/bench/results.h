/* What a run of the benchmark measured, and how it is printed. */
#ifndef TOOLS_CLI_BENCH_RESULTS_H
#define TOOLS_CLI_BENCH_RESULTS_H

#include "tools/cli/bench/runner.h"

enum {
    BENCH_MAX_SCENES = 32,
    BENCH_MAX_RUNNERS = 4,
    BENCH_MAX_ROUNDS = 1000,
};

typedef struct bench_results {
    bench_take takes[BENCH_MAX_SCENES];
    const bench_runner *runners[BENCH_MAX_RUNNERS];
    uint32_t take_count, runner_count, rounds;
    uint32_t fastest; /* Of the runners that are builds of the simulation. */
    double ns[BENCH_MAX_SCENES][BENCH_MAX_RUNNERS][BENCH_MAX_ROUNDS];
} bench_results;

static inline bool bench_plays(const bench_results *results, uint32_t take, uint32_t runner) {
    return (results->takes[take].scene->needs & ~results->runners[runner]->has) == 0;
}

/* For qsort, of doubles. */
int bench_compare_numbers(const void *left, const void *right);

/* Prints each scene, then each target of which both sides were run. False if one was missed. */
bool bench_print(const bench_results *results, bool json);

#endif
