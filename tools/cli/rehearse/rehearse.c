/* truewake rehearse */
#include "levels/load.h"
#include "server/bots/behaviour.h"
#include "server/script/screens.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"
#include "tools/cli/rehearse/test/runner.h"
#include "tools/cli/serve/console.h"
#include "tools/testbed/server_host.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LAST_WORDS_MS = 2000 /* For what is still on its way when the match ends. */
};

typedef struct rehearse_settings {
    const char *level;
    const char *rules;
    const char *test;
    const char *record;
    const char *resume;
    const char *join_data;
    int64_t rules_budget;
    int64_t rules_memory;
    int64_t bots;
    int64_t rounds;
    int64_t seed;
    int64_t lag;
    double loss;
    double seconds;
} rehearse_settings;

/* clang-format off */
static const cli_option options[] = {
    {"LEVEL", NULL, "A level's file, or the name of a stock level: " DEFAULT_LEVEL ", or that of --resume", CLI_INTO(rehearse_settings, level)},
    {"--rules", "FILE", "A game's rules in Lua, in place of the level's own", CLI_INTO(rehearse_settings, rules)},
    {"--test", "FILE", "Run this Lua test of the rules, in place of the bots", CLI_INTO(rehearse_settings, test)},
    {"--rules-budget", "MS", "As for `serve`", CLI_INTO(rehearse_settings, rules_budget), .min = 1, .max = 60000, .fallback = "50"},
    {"--rules-memory", "MB", "As for `serve`", CLI_INTO(rehearse_settings, rules_memory), .min = 1, .max = 4000, .fallback = "64"},
    {"--bots", "N", "How many play", CLI_INTO(rehearse_settings, bots), .max = 256, .fallback = "4", .void_with = "--test"},
    {"--join-data", "TEXT", "What each gives the rules as it joins", CLI_INTO(rehearse_settings, join_data), .void_with = "--test"},
    {"--seconds", "S", "Stop after this much simulated time, unless the rules end it sooner", CLI_INTO(rehearse_settings, seconds), .min = 0.001, .max = 1e6, .fallback = "600", .void_with = "--test"},
    {"--rounds", "N", "As for `serve`", CLI_INTO(rehearse_settings, rounds), .max = INT32_MAX, .fallback = "1"},
    {"--seed", "N", "For the bots, their links and math.random", CLI_INTO(rehearse_settings, seed), .min = 1, .max = INT32_MAX, .fallback = "1"},
    {"--lag", "MS", "Each bot's round trip", CLI_INTO(rehearse_settings, lag), .max = 2000, .void_with = "--test"},
    {"--loss", "PERCENT", "Of its packets, each way", CLI_INTO(rehearse_settings, loss), .max = 50, .void_with = "--test"},
    {"--record", "FILE", "Record the match into a new file", CLI_INTO(rehearse_settings, record), .void_with = "--test"},
    {"--resume", "FILE", "Carry on from a recording", CLI_INTO(rehearse_settings, resume)},
};
/* clang-format on */

typedef struct rehearsal {
    const rehearse_settings *settings;
    tw_server *server;
    net_testbed *bed;
    bot_behaviour *skippers;
    double began_seconds;
} rehearsal;

static bool add_bots(rehearsal *r) {
    const rehearse_settings *settings = r->settings;
    random_stream seeds = {(uint64_t)settings->seed};
    r->skippers = calloc((size_t)settings->bots + 1, sizeof *r->skippers);
    for (int i = 0; r->skippers != NULL && i < settings->bots; i++) {
        char name[TW_NAME_SIZE];
        snprintf(name, sizeof name, "bot %d", i + 1);
        r->skippers[i] = behaviour_make(random_next(&seeds), PILOT_KEYS, MOOD_MIXED);
        /* Its account follows from this, and so is the same in every run. */
        char secret[SECRET_CAPACITY];
        snprintf(secret, sizeof secret, "%024x00000000", (unsigned)i + 1);
        if (testbed_join(r->bed, &(tw_client_desc){.size = sizeof(tw_client_desc),
                                                   .flags = TW_CLIENT_FOLLOW,
                                                   .rejoin_secret = secret,
                                                   .name = name,
                                                   .join_data = settings->join_data}) == NULL) {
            return false;
        }
    }
    return r->skippers != NULL;
}

/* What the rules tell the first bot is all that shows of most games. */
static void print_messages(const rehearsal *r, uint64_t tick) {
    char text[TW_GAME_MESSAGE_SIZE];
    uint32_t size = 0;
    while (testbed_player_count(r->bed) > 0 &&
           tw_client_poll_game_message(testbed_player_at(r->bed, 0)->client, text, sizeof text,
                                       &size) == TW_OK) {
        if (!screen_is_message(text, size)) {
            print_line(stderr, "tick %" PRIu64 ": \"bot 1\" is told: %.*s", tick, (int)size, text);
        }
    }
}

/* Its matches may differ in tick rate. */
static double seconds_played(const rehearsal *r) {
    return session_seconds(r->server->session) - r->began_seconds;
}

static tw_server_status play(const rehearsal *r) {
    tw_server_status status;
    do {
        for (uint32_t i = 0; i < testbed_player_count(r->bed); i++) {
            const testbed_player *bot = testbed_player_at(r->bed, i);
            const tw_input input = behaviour_play(&r->skippers[i], bot->client, bot->now_seconds);
            tw_client_set_input(bot->client, &input);
        }
        testbed_tick(r->bed);
        tw_server_get_status(r->server, &status, sizeof status);
        print_messages(r, status.tick);
    } while (!session_is_over(r->server->session) &&
             seconds_played(r) < r->settings->seconds - 1e-6);
    if (session_is_over(r->server->session)) {
        testbed_run(r->bed, LAST_WORDS_MS);
        print_messages(r, status.tick);
    }
    return status;
}

static void print_outcome(const rehearsal *r, const tw_server_status *status, bool ok, bool json) {
    const bool ended = session_is_over(r->server->session);
    const double seconds = seconds_played(r);
    if (!json) {
        if (status->level_changes + status->failed_level_changes > 0) {
            print_line(stdout, "Match %" PRIu64 " was the last, on %s. %" PRIu64 " did not load.",
                       status->level_changes + 1, status->level, status->failed_level_changes);
        }
        print_line(stdout,
                   "%s after %.1f s, at tick %" PRIu64 ": %" PRIu64 " failed hooks, %" PRIu64
                   " desyncs.",
                   ended ? "The rules ended the match" : "Stopped", seconds, status->tick,
                   status->rules_errors, status->desyncs);
        if (status->result != NULL) {
            print_line(stdout, "Result: %s", status->result);
        }
        return;
    }
    json_line line = json_line_begin(stdout);
    json_put_flag(&line, "ok", ok);
    json_put_flag(&line, "ended", ended);
    json_put_number(&line, "seconds", seconds);
    json_put_whole(&line, "tick", (int64_t)status->tick);
    json_put_hash(&line, "hash", tw_server_hash(r->server));
    json_put_whole(&line, "rules_errors", (int64_t)status->rules_errors);
    json_put_whole(&line, "desyncs", (int64_t)status->desyncs);
    json_put_raw(&line, "result", status->result != NULL ? status->result : "null");
    json_line_end(&line);
}

static cli_status rehearse(rehearsal *r, bool json) {
    const rehearse_settings *settings = r->settings;
    sim_problem problem;
    r->bed = testbed_open(&(testbed_desc){.host = rehearsal_host(r->server),
                                          .seed = (uint64_t)settings->seed,
                                          .weather = {.lag_ms = (uint32_t)settings->lag,
                                                      .loss_percent = settings->loss}},
                          &problem);
    if (r->bed == NULL || !add_bots(r)) {
        return print_error("not enough memory for the bots");
    }
    r->began_seconds = session_seconds(r->server->session);
    const tw_server_status status = play(r);
    if (testbed_is_broken(r->bed)) {
        print_line(stderr, "%s", testbed_first_difference(r->bed));
    }
    const bool ok = status.rules_errors == 0 && status.failed_level_changes == 0 &&
                    status.desyncs == 0 && !testbed_is_broken(r->bed);
    print_outcome(r, &status, ok, json);
    return ok ? CLI_OK : CLI_CHECK_FAILED;
}

static void on_event(void *console, tw_server *server, const tw_server_event *event) {
    (void)server;
    console_log_event(console, event);
}

static cli_status run(const cli_context *context, const void *given) {
    const rehearse_settings *settings = given;
    const size_t data_size = settings->join_data != NULL ? strlen(settings->join_data) : 0;
    if (data_size >= TW_JOIN_DATA_SIZE || !text_is_plain(settings->join_data, data_size)) {
        return print_error("--join-data: must be under %d bytes of plain text", TW_JOIN_DATA_SIZE);
    }
    serve_console console = console_make(false);
    const tw_hooks hooks = {
        .size = sizeof hooks, .context = &console, .event = on_event, .log = console_log};
    tw_server_desc desc = {
        .size = sizeof desc,
        .flags = TW_SERVER_UNPACED | TW_SERVER_NO_SOCKET,
        .hooks = &hooks,
        .level = settings->level,
        .rules = settings->rules,
        .resume = settings->resume,
        .record = settings->record,
        .max_players = settings->bots > MATCH_DEFAULT_PLAYERS ? (uint32_t)settings->bots : 0,
        .rounds = settings->rounds != 0 ? (uint32_t)settings->rounds : TW_ROUNDS_FOR_EVER,
        .rules_budget_ms = (uint32_t)settings->rules_budget,
        .rules_memory_mb = (uint32_t)settings->rules_memory,
        .rules_seed = (uint64_t)settings->seed};
    if (settings->test != NULL) {
        desc.record = NULL;
        desc.max_players = 0;
        return test_run_file(settings->test, &desc, context->json);
    }
    rehearsal r = {.settings = settings};
    if (tw_server_create(&desc, &r.server, NULL, 0) != TW_OK) {
        return CLI_BAD_INPUT;
    }
    const cli_status status = rehearse(&r, context->json);
    const bool whole = tw_server_destroy(r.server) == TW_OK;
    testbed_close(r.bed);
    free(r.skippers);
    return status == CLI_OK && !whole ? CLI_CHECK_FAILED : status;
}

const cli_command cli_rehearse = {
    .name = "rehearse",
    .summary = "Have bots or a test play a game's rules, in simulated time",
    CLI_OPTIONS(rehearse_settings, options),
    .run = run,
};
