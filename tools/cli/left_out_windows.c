/* The commands that truewake.exe goes without. tools/packaging/sdk/windows.cmake names their files.
 */
#include "tools/cli/cli.h"

#define PLOTS "draws no plots"
#define IMPORTERS "has no importers"
#define BENCHMARKS "has no benchmarks that measure a process"

#define LEFT_OUT(command, words, lack)                             \
    const cli_command command = {.name = words,                    \
                                 .summary = "Left out on Windows", \
                                 .absence = "truewake.exe " lack "; run this on Linux"}

LEFT_OUT(cli_level_import, "level import", IMPORTERS);
LEFT_OUT(cli_class_import, "class import", IMPORTERS);
LEFT_OUT(cli_level_plot, "level plot", PLOTS);
LEFT_OUT(cli_replay_plot, "replay plot", PLOTS);
LEFT_OUT(cli_bench_server, "bench server", BENCHMARKS);
LEFT_OUT(cli_bench_replay, "bench replay", BENCHMARKS);
LEFT_OUT(cli_bench_level, "bench level", BENCHMARKS);
LEFT_OUT(cli_bench_model, "bench model", BENCHMARKS);
LEFT_OUT(cli_bench_stalls, "bench stalls", BENCHMARKS);
LEFT_OUT(cli_bench_build, "bench build", BENCHMARKS);
LEFT_OUT(cli_bench_helm, "bench helm", BENCHMARKS);
LEFT_OUT(cli_bench_store, "bench store", BENCHMARKS);
LEFT_OUT(cli_bench_world, "bench world", BENCHMARKS);
