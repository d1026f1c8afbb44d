/* truewake soak */
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"
#include "tools/cli/soak/soak_run.h"

#include <inttypes.h>
#include <math.h>

enum {
    DUPLICATE_PERCENT = 2
};

typedef struct soak_settings {
    int64_t seed, runs, clients;
    int64_t lag_ms, jitter_ms;
    double seconds, loss_percent;
} soak_settings;

/* clang-format off */
static const cli_option options[] = {
    {"--seed", "N", "Of the first run; each further run takes the next", CLI_INTO(soak_settings, seed), .max = 0x1p52, .fallback = "1"},
    {"--runs", "N", "How many seeds", CLI_INTO(soak_settings, runs), .min = 1, .max = 1e9, .fallback = "1"},
    {"--clients", "N", "How many play at once", CLI_INTO(soak_settings, clients), .min = 1, .max = 256, .fallback = "4"},
    {"--seconds", "S", "Simulated time with faults, in each run", CLI_INTO(soak_settings, seconds), .min = 0.001, .max = 86400, .fallback = "10"},
    {"--lag", "MS", "The round trip between faults", CLI_INTO(soak_settings, lag_ms), .max = 2000, .fallback = "60"},
    {"--jitter", "MS", "Up to this much more, each way", CLI_INTO(soak_settings, jitter_ms), .max = 1000, .fallback = "30"},
    {"--loss", "PERCENT", "Datagrams lost between faults, each way", CLI_INTO(soak_settings, loss_percent), .max = 100, .fallback = "5"},
};
/* clang-format on */

static void print_failure(const soak_settings *settings, uint64_t seed, const char *why,
                          bool json) {
    print_line(stderr, "seed %" PRIu64 " failed %s", seed, why);
    print_line(stderr,
               "  repeat it with: truewake soak --seed %" PRIu64 " --clients %" PRId64
               " --seconds %.10g --lag %" PRId64 " --jitter %" PRId64 " --loss %.10g",
               seed, settings->clients, settings->seconds, settings->lag_ms, settings->jitter_ms,
               settings->loss_percent);
    if (json) {
        json_line line = json_line_begin(stdout);
        json_put_flag(&line, "ok", false);
        json_put_whole(&line, "seed", (int64_t)seed);
        json_put_text(&line, "failure", why);
        json_line_end(&line);
    }
}

static void print_json(const soak_settings *settings, const soak_run_totals *totals,
                       int64_t failures) {
    json_line line = json_line_begin(stdout);
    json_put_flag(&line, "ok", failures == 0);
    json_put_whole(&line, "runs", settings->runs);
    json_put_whole(&line, "failures", failures);
    json_put_whole(&line, "desyncs", (int64_t)totals->desyncs);
    json_put_whole(&line, "ticks", (int64_t)totals->ticks);
    json_put_whole(&line, "snapshots", (int64_t)totals->snapshots);
    json_put_whole(&line, "joins", (int64_t)totals->joins);
    json_put_whole(&line, "recordings", (int64_t)totals->recordings);
    json_put_whole(&line, "rounds", (int64_t)totals->rounds);
    json_put_whole(&line, "level_changes", (int64_t)totals->level_changes);
    json_open_object(&line, "faults");
    for (uint32_t i = 0; i < FAULT_COUNT; i++) {
        json_put_whole(&line, fault_name(i), (int64_t)totals->faults[i]);
    }
    for (uint32_t i = 0; i < OUTAGE_COUNT; i++) {
        json_put_whole(&line, outage_name(i), (int64_t)totals->outages[i]);
    }
    json_close_object(&line);
    json_open_object(&line, "commands");
    for (command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        json_put_whole(&line, command_info_of(type)->name, (int64_t)totals->commands[type]);
    }
    json_close_object(&line);
    json_line_end(&line);
}

static cli_status run(const cli_context *context, const void *given) {
    const soak_settings *settings = given;
    soak_run_desc desc = {.clients = (uint32_t)settings->clients,
                          .milliseconds = (uint32_t)lround(settings->seconds * 1e3),
                          .link = {(uint32_t)settings->lag_ms, (uint32_t)settings->jitter_ms,
                                   settings->loss_percent, DUPLICATE_PERCENT},
                          .path = context->path};
    soak_run_totals totals = {0};
    int64_t failures = 0;
    for (int64_t i = 0; i < settings->runs; i++) {
        sim_problem problem = {0};
        desc.seed = (uint64_t)(settings->seed + i);
        if (!soak_run_play(&desc, &totals, &problem)) {
            failures++;
            print_failure(settings, desc.seed, problem.message, context->json);
        }
    }
    if (context->json) {
        print_json(settings, &totals, failures);
    } else {
        print_line(stdout,
                   "%" PRId64 " of %" PRId64 " runs passed: %" PRIu64 " ticks, %" PRIu64
                   " joins, %" PRIu64 " snapshots, %" PRIu64 " restarts, %" PRIu64
                   " changes of match, %" PRIu64 " recordings, %" PRIu64 " desyncs",
                   settings->runs - failures, settings->runs, totals.ticks, totals.joins,
                   totals.snapshots, totals.outages[OUTAGE_STOP] + totals.outages[OUTAGE_CRASH],
                   totals.rounds + totals.level_changes, totals.recordings, totals.desyncs);
    }
    return failures == 0 ? CLI_OK : CLI_CHECK_FAILED;
}

const cli_command cli_soak = {
    .name = "soak",
    .summary = "Play seeded matches on a faulty network and disk, and check that all agree",
    CLI_OPTIONS(soak_settings, options),
    .run = run,
};
