/* `truewake bench`: times the step. docs/performance.md has the method. */
#include "tools/cli/bench/bench.h"

#include "levels/text/suggest.h"
#include "tools/cli/bench/results.h"
#include "tools/cli/print.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const cli_option options[] = {
    {"--scene", "NAME", "Play only this scene", CLI_INTO(bench_settings, scene)},
    {"--rounds", "N", "How often each scene is timed", CLI_INTO(bench_settings, rounds), .min = 1,
     .max = BENCH_MAX_ROUNDS, .fallback = "11"},
    {"--check", NULL, "Fail if a target is missed", CLI_INTO(bench_settings, check)},
};

static void choose_runners(bench_results *results, sim_path forced,
                           const bench_runner *const *guests) {
    for (sim_path path = SIM_PATH_SCALAR; path <= SIM_PATH_AVX2; path++) {
        if (sim_path_available(path) && (forced == SIM_PATH_BEST || forced == path)) {
            results->fastest = results->runner_count;
            results->runners[results->runner_count++] = bench_runner_of(path);
        }
    }
    for (; guests && *guests; guests++) {
        results->runners[results->runner_count++] = *guests;
    }
}

static cli_status rehearse(bench_results *results, const char *only, sim_path path) {
    level_report report = {0};
    suggestion guess = {.typed = only};
    for (const bench_scene *scene = bench_scenes; scene->name; scene++) {
        assert(results->take_count < BENCH_MAX_SCENES);
        if (only && strcmp(only, scene->name) != 0) {
            suggest_offer(&guess, scene->name);
        } else if (!bench_rehearse(&results->takes[results->take_count++], scene, path, &report)) {
            return print_report(&report);
        }
    }
    return results->take_count > 0
               ? CLI_OK
               : print_error("--scene: no scene \"%s\"%s", only, suggest_hint(&guess));
}

/* Every round times everything once, so that a busy spell falls on all alike. */
static cli_status time_rounds(bench_results *results) {
    sim_problem problem = {0};
    for (uint32_t round = 0; round < results->rounds; round++) {
        for (uint32_t take = 0; take < results->take_count; take++) {
            for (uint32_t runner = 0; runner < results->runner_count; runner++) {
                if (bench_plays(results, take, runner) &&
                    !bench_time(results->runners[runner], &results->takes[take],
                                &results->ns[take][runner][round], &problem)) {
                    print_problem(&problem);
                    return CLI_CHECK_FAILED;
                }
            }
        }
    }
    return CLI_OK;
}

cli_status bench_run(const cli_context *context, const bench_settings *settings,
                     const bench_runner *const *guests) {
    bench_results *results = calloc(1, sizeof *results);
    if (!results) {
        return print_error("out of memory");
    }
    results->rounds = (uint32_t)settings->rounds;
    choose_runners(results, context->path, guests);
    cli_status status = rehearse(results, settings->scene, context->path);
    if (status == CLI_OK) {
        status = time_rounds(results);
    }
    if (status == CLI_OK && !bench_print(results, context->json) && settings->check) {
        status = CLI_CHECK_FAILED;
    }
    for (uint32_t take = 0; take < results->take_count; take++) {
        bench_take_free(&results->takes[take]);
    }
    free(results);
    return status;
}

static cli_status run(const cli_context *context, const void *settings) {
    return bench_run(context, settings, NULL);
}

const cli_command cli_bench = {"bench", "Time the simulation on this machine",
                               CLI_OPTIONS(bench_settings, options), run};
