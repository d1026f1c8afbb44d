/* `truewake bench replay`: what a long recording costs to keep, to verify and to seek in. */
#include "levels/load.h"
#include "net/library/library.h"
#include "net/record/recorder.h"
#include "net/record/verify.h"
#include "net/session/members.h"
#include "server/bots/behaviour.h"
#include "tools/cli/bench/process/child.h"
#include "tools/cli/bench/runner.h"
#include "tools/cli/bench/verdict.h"
#include "tools/cli/print.h"
#include "tools/testbed/testbed.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

#define WHOLE_FILE "whole.twr"

enum {
    PLAYERS = 64,
    TICK_RATE = 60,
    SEEKS = 100,
};

extern const cli_command cli_replay_cut, cli_replay_verify;

typedef struct replay_settings {
    double minutes;
    bool check;
} replay_settings;

/* clang-format off */
static const cli_option options[] = {
    {"--minutes", "N", "The length of the match", CLI_INTO(replay_settings, minutes), .min = 0.1, .max = 600, .fallback = "60"},
    {"--check", NULL, "Fail if a target is missed", CLI_INTO(replay_settings, check)},
};
/* clang-format on */

typedef struct replay_bench {
    const cli_context *context;
    const replay_settings *settings;
    uint64_t ticks;
} replay_bench;

/* ---- The match ---- */

static void on_command(void *recorder, const sim_command *command) {
    recorder_command(*(twr_recorder **)recorder, command);
}

static void on_input(void *recorder, sim_id person, sim_input input) {
    recorder_input(*(twr_recorder **)recorder, person, input);
}

/* The bots' own clients are light, and all look at the match's world through one handle.
 * Predicting it 64 times over would take longer than the match. */
static void steer(net_testbed *bed, bot_behaviour *skippers, tw_client *eye) {
    for (uint32_t i = 0; i < testbed_player_count(bed); i++) {
        tw_client *client = testbed_player_at(bed, i)->client;
        eye->status.person = client->status.person;
        const tw_input input = behaviour_play(&skippers[i], eye, (double)testbed_now_us(bed) / 1e6);
        tw_client_set_input(client, &input);
    }
}

static void sail(const replay_bench *bench, net_testbed *bed, twr_recorder *recorder) {
    bot_behaviour skippers[PLAYERS];
    for (uint32_t i = 0; i < PLAYERS; i++) {
        skippers[i] = behaviour_make(i + 1, PILOT_KEYS, MOOD_MIXED);
        testbed_join(bed, &(tw_client_desc){sizeof(tw_client_desc), .flags = TW_CLIENT_LIGHT});
    }
    const sim_world *world = match_world(testbed_match(bed));
    tw_client eye = library_handle_on(world);
    for (uint64_t tick = 0; tick < bench->ticks; tick++) {
        steer(bed, skippers, &eye);
        testbed_tick(bed);
        recorder_step(recorder, world);
    }
}

static bool play(const replay_bench *bench, net_testbed *bed, twr_recorder **recorder,
                 sim_problem *problem) {
    const server_session *session = testbed_session(bed);
    const sim_world *world = match_world(testbed_match(bed));
    recorder_desc desc = {.path = WHOLE_FILE, .pace = RECORDER_OFFLINE};
    desc.notes.states[TWR_STATE_ROSTER] = (twr_state_source){session_export_members, session};
    *recorder = recorder_start(&desc, world, problem);
    if (*recorder != NULL) {
        sail(bench, bed, *recorder);
    }
    return *recorder != NULL && recorder_close(*recorder, problem) &&
           (session_count(session).players == PLAYERS ||
            problem_set(problem, "", "a player dropped"));
}

static cli_status record(const void *argument) {
    const replay_bench *bench = argument;
    level_report report = {0};
    sim_level *level = level_load(DEFAULT_LEVEL, &report);
    if (level == NULL) {
        return print_report(&report);
    }
    twr_recorder *recorder = NULL;
    sim_problem problem;
    net_testbed *bed =
        testbed_open(&(testbed_desc){.match = {.level = level,
                                               .path = bench->context->path,
                                               .journal = {&recorder, on_command, on_input, NULL}},
                                     .seed = 1},
                     &problem);
    const bool played = bed != NULL && play(bench, bed, &recorder, &problem);
    recorder = NULL;
    testbed_close(bed);
    level_destroy(level);
    return played ? CLI_OK : print_problem(&problem);
}

/* ---- Reading it ---- */

/* Each is to the last tick before a keyframe, which is the farthest from one. NAN if one fails. */
static double slowest_seek_ms(const replay_bench *bench) {
    const uint64_t interval = (uint64_t)TWR_KEYFRAME_SECONDS * TICK_RATE;
    random_stream luck = {1};
    twr_replay replay;
    double slowest = twr_replay_open_file(&replay, WHOLE_FILE, bench->context->path) ? 0 : NAN;
    for (int i = 0; i < SEEKS && !isnan(slowest); i++) {
        const uint64_t any = random_below(&luck, (uint32_t)bench->ticks);
        const uint64_t last = any - any % interval + interval - 1;
        const double start_ns = bench_processor_ns();
        slowest = twr_replay_seek(&replay, last < bench->ticks ? last : any)
                      ? fmax(slowest, (bench_processor_ns() - start_ns) / 1e6)
                      : NAN;
    }
    twr_replay_close(&replay);
    return slowest;
}

static bool verify(bench_child *child, const char *file) {
    *child = CHILD_COMMAND("verify", cli_replay_verify, file);
    return child_wait(child);
}

static cli_status measure(const void *argument) {
    const replay_bench *bench = argument;
    const double minutes = bench->settings->minutes;
    char tenth[32];
    (void)snprintf(tenth, sizeof tenth, "%.0f", (double)bench->ticks / 10);
    bench_child match = child_start("match", record, bench);
    struct stat file;
    if (!child_wait(&match) || stat(WHOLE_FILE, &file) != 0) {
        return CLI_CHECK_FAILED;
    }
    bench_child cut =
        CHILD_COMMAND("cut", cli_replay_cut, WHOLE_FILE, "--to", tenth, "-o", "part.twr");
    bench_child whole, part;
    if (!child_wait(&cut) || !verify(&whole, WHOLE_FILE) || !verify(&part, "part.twr")) {
        return CLI_CHECK_FAILED;
    }
    bench_verdict verdict = {.json = bench->context->json};
    verdict_begin(&verdict, "replay", "64 bots that sail the cove with keys");
    verdict_judge(&verdict, "kb_per_player_minute", (double)file.st_size / 1e3 / PLAYERS / minutes,
                  AT_MOST, 1.5);
    verdict_judge(&verdict, "times_real_time", minutes * 60 / whole.seconds, AT_LEAST, 500);
    verdict_judge(&verdict, "slowest_seek_ms", slowest_seek_ms(bench), AT_MOST, 50);
    verdict_note(&verdict, "verify_mb", whole.megabytes);
    verdict_judge(&verdict, "memory_to_a_tenth", whole.megabytes / part.megabytes, TIMES_AT_MOST,
                  1.1);
    return verdict.missed && bench->settings->check ? CLI_CHECK_FAILED : CLI_OK;
}

static cli_status run(const cli_context *context, const void *given) {
    const replay_settings *settings = given;
    const replay_bench bench = {context, settings, (uint64_t)(settings->minutes * 60 * TICK_RATE)};
    return child_in_scratch(measure, &bench);
}

const cli_command cli_bench_replay = {
    .name = "bench replay",
    .summary = "Measure a long recording's size, and the time to verify it and to seek",
    CLI_OPTIONS(replay_settings, options),
    .run = run,
};
