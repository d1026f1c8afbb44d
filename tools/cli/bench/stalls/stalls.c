/* `truewake bench stalls`: the longest tick of a recorded server, in each of the worst cases. */
#include "server/library/server_state.h"
#include "tools/cli/bench/process/child.h"
#include "tools/cli/bench/stalls/case.h"
#include "tools/cli/bench/verdict.h"
#include "tools/cli/print.h"

#include <math.h>
#include <string.h>

#define RULES_FILE "stall.lua"
#define LONGEST_TICK_MS 8

typedef struct stalls_settings {
    const char *only;
    int64_t rounds;
    bool check;
} stalls_settings;

/* clang-format off */
static const cli_option options[] = {
    {"--case", "NAME", "Play this one alone", CLI_INTO(stalls_settings, only)},
    {"--rounds", "N", "How often each is played", CLI_INTO(stalls_settings, rounds), .min = 1, .max = 100, .fallback = "3"},
    {"--check", NULL, "Fail if a target is missed", CLI_INTO(stalls_settings, check)},
};
/* clang-format on */

typedef struct stalls_bench {
    const cli_context *context;
    const stalls_settings *settings;
} stalls_bench;

/* ---- In a process and a folder of its own ---- */

static bool write_files(const stall_case *stall) {
    FILE *level = fopen(STALL_LEVEL_FILE, "w"), *rules = fopen(RULES_FILE, "w");
    if (level != NULL && rules != NULL) {
        (void)fputs("{\"water\": [{}], ", level);
        stall->write_level(level);
        (void)fputs("}", level);
        (void)fputs(stall->rules != NULL ? stall->rules : "state = {}", rules);
    }
    const bool has_level = level != NULL && fclose(level) == 0;
    return rules != NULL && fclose(rules) == 0 && has_level;
}

static tw_server *start_server(void) {
    const tw_server_desc desc = {.size = sizeof desc,
                                 .flags = TW_SERVER_NO_SOCKET,
                                 .level = STALL_LEVEL_FILE,
                                 .rules = RULES_FILE,
                                 .record_dir = "saves",
                                 .max_players = 1000,
                                 .grace = 1};
    tw_server *server = NULL;
    char error[REPORT_LINE_CAPACITY];
    if (tw_server_create(&desc, &server, error, sizeof error) != TW_OK) {
        print_error("%s", error);
    }
    return server;
}

static bool play_ticks(const stall_case *stall, tw_server *server) {
    double longest_ms = 0;
    long waits = 0;
    for (uint32_t tick = 0; tick < stall->ticks && !server->game.is_finished; tick++) {
        const double began_ms = bench_thread_ms();
        waits -= bench_thread_waits();
        if (stall->act != NULL && !stall->act(server, tick)) {
            return false;
        }
        tw_server_tick(server);
        waits += bench_thread_waits();
        longest_ms = fmax(longest_ms, bench_thread_ms() - began_ms);
        bench_sleep(1.0 / server->game.view.tick_rate);
        if (stall->has_happened != NULL && stall->has_happened(server)) {
            break;
        }
    }
    print_line(stdout, "{\"longest_ms\": %f, \"waits\": %ld}", longest_ms, waits);
    return stall->has_happened != NULL ? stall->has_happened(server) : server->game.is_finished;
}

static cli_status play(const void *argument) {
    const stall_case *stall = argument;
    tw_server *server = write_files(stall) ? start_server() : NULL;
    if (server == NULL) {
        return CLI_BAD_INPUT;
    }
    const bool played = (stall->prepare == NULL || stall->prepare(server)) &&
                        play_ticks(stall, server) && script_count_errors(server->game.script) == 0;
    if (!played) {
        print_error("%s: it did not play out. %s", stall->name, tw_server_error(server));
    }
    return tw_server_destroy(server) == TW_OK && played ? CLI_OK : CLI_BAD_INPUT;
}

static cli_status play_in_scratch(const void *stall) {
    return child_in_scratch(play, stall);
}

/* ---- Measuring ---- */

/* Whatever else the machine does only ever adds to a tick, so the best round counts. */
static bool measure_case(const stalls_bench *bench, const stall_case *stall,
                         bench_verdict *verdict) {
    double longest_ms = INFINITY, waits = INFINITY;
    for (int64_t round = 0; round < bench->settings->rounds; round++) {
        bench_child child = child_start(stall->name, play_in_scratch, stall);
        if (!child_wait(&child)) {
            return false;
        }
        longest_ms = fmin(longest_ms, child_figure(&child, "longest_ms"));
        waits = fmin(waits, child_figure(&child, "waits"));
    }
    verdict_begin(verdict, stall->name, stall->summary);
    verdict_judge(verdict, "longest_tick_ms", longest_ms, AT_MOST, LONGEST_TICK_MS);
    verdict_judge(verdict, "waits", waits, AT_MOST, 0);
    return true;
}

static cli_status measure(const void *argument) {
    const stalls_bench *bench = argument;
    const char *only = bench->settings->only;
    bench_verdict verdict = {.json = bench->context->json};
    for (const stall_case *stall = stall_cases; stall->name != NULL; stall++) {
        if ((only == NULL || strcmp(only, stall->name) == 0) &&
            !measure_case(bench, stall, &verdict)) {
            return CLI_BAD_INPUT;
        }
    }
    if (verdict.scene == NULL) {
        print_error("--case: there is none called \"%s\"", only);
        return CLI_BAD_INPUT;
    }
    return verdict.missed ? CLI_CHECK_FAILED : CLI_OK;
}

static cli_status run(const cli_context *context, const void *given) {
    const stalls_settings *settings = given;
    const cli_status status = child_in_scratch(measure, &(stalls_bench){context, settings});
    return status == CLI_CHECK_FAILED && !settings->check ? CLI_OK : status;
}

const cli_command cli_bench_stalls = {
    .name = "bench stalls",
    .summary = "Measure a server's longest tick in its worst cases",
    CLI_OPTIONS(stalls_settings, options),
    .run = run,
};
