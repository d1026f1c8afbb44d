/* `make bench`: the scenes of `truewake bench`, with further runners to compare with. */
#include "tests/bench/extra_runners.h"
#include "tools/cli/bench/bench.h"
#include "tools/cli/invoke.h"

static const bench_runner *const guests[] = {
    &twin_runner,
#ifdef BENCH_WITH_JOLT
    &jolt_runner,
#endif
    NULL,
};

static cli_status run(const cli_context *context, const void *settings) {
    return bench_run(context, settings, guests);
}

int main(int argc, char **argv) {
    cli_command command = cli_bench;
    command.run = run;
    return cli_invoke(&command, argv + (argc > 0));
}
