/* `truewake bench`, for a program that brings runners of its own. */
#ifndef TOOLS_CLI_BENCH_BENCH_H
#define TOOLS_CLI_BENCH_BENCH_H

#include "tools/cli/bench/runner.h"
#include "tools/cli/cli.h"

typedef struct bench_settings {
    const char *scene;
    int64_t rounds;
    bool check;
} bench_settings;

extern const cli_command cli_bench;

/* `guests` is null, or ends with null. */
cli_status bench_run(const cli_context *context, const bench_settings *settings,
                     const bench_runner *const *guests);

#endif
