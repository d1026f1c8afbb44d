/* truewake bots */
#include "net/match/match.h"
#include "tools/cli/bots/bot_pool.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"
#include "tools/cli/system.h"
#include "tools/cli/token/secret_file.h"

#include <inttypes.h>
#include <signal.h>
#include <time.h>

enum {
    POLL_NS = 20000000,
    POLLS_PER_PROGRESS = 2000000000 / POLL_NS,
};

typedef struct bots_settings {
    const char *address;
    const char *key;
    const char *server_id;
    const char *token;
    int64_t count;
    int64_t seed;
    int64_t lag_ms;
    int64_t jitter_ms;
    int64_t game_version;
    double seconds;
    double loss_percent;
    double timeout_seconds;
    bool stick;
    bool light;
    bool calm, brawl;
} bots_settings;

/* clang-format off */
static const cli_option options[] = {
    {"HOST:PORT", NULL, "The server", CLI_INTO(bots_settings, address), .required = true},
    {"--count", "N", "How many bots", CLI_INTO(bots_settings, count), .min = 1, .max = MATCH_MAX_PLAYERS, .fallback = "1"},
    {"--seconds", "S", "Leave after this long; otherwise at Ctrl-C", CLI_INTO(bots_settings, seconds), .min = 0.001, .max = 1e9},
    {"--seed", "N", "For their steering and their links", CLI_INTO(bots_settings, seed), .max = 0x1p53, .fallback = "1"},
    {"--lag", "MS", "Added to the round trip", CLI_INTO(bots_settings, lag_ms), .max = 2000},
    {"--jitter", "MS", "Up to this much more, each way", CLI_INTO(bots_settings, jitter_ms), .max = 1000},
    {"--loss", "PERCENT", "Datagrams lost, each way", CLI_INTO(bots_settings, loss_percent), .max = 100},
    {"--stick", NULL, "Steer with an analogue stick in place of keys", CLI_INTO(bots_settings, stick)},
    {"--calm", NULL, "All cruise; otherwise a few also ram, or swim to other boats", CLI_INTO(bots_settings, calm)},
    {"--brawl", NULL, "All ram, or swim to other boats, with little rest", CLI_INTO(bots_settings, brawl)},
    {"--light", NULL, "Acknowledge and steer blind, without simulating, for load", CLI_INTO(bots_settings, light)},
    {"--timeout", "S", "How long the server may be silent", CLI_INTO(bots_settings, timeout_seconds), .min = 0.1, .max = 600, .fallback = "5"},
    {"--key", "FILE", "The server's, with which they issue their own tokens", CLI_INTO(bots_settings, key)},
    {"--server-id", "ID", "What those name the server", CLI_INTO(bots_settings, server_id), .void_without = "--key"},
    {"--token", "TEXT", "A token from elsewhere, to try it with one bot", CLI_INTO(bots_settings, token)},
    {"--game-version", "N", "The version that they give the server", CLI_INTO(bots_settings, game_version), .max = UINT32_MAX},
};
/* clang-format on */

static volatile sig_atomic_t interrupted;

static void on_signal(int number) {
    (void)number;
    interrupted = 1;
}

static void print_totals(const bot_pool_totals *totals, uint32_t count, bool json) {
    if (!json) {
        print_line(stdout, "%" PRIu64 " collisions, %" PRIu64 " boardings, %" PRIu64 " sinkings",
                   totals->tally.collisions, totals->tally.boardings, totals->tally.sinkings);
        print_line(stdout,
                   "%u of %u joined, %u dropped; %" PRIu64 " snapshots, %" PRIu64
                   " corrections, %" PRIu64 " desyncs; round trip %.0f ms",
                   totals->joined, count, totals->dropped, totals->snapshots, totals->corrections,
                   totals->desyncs, totals->round_trip * 1e3);
        return;
    }
    json_line line = json_line_begin(stdout);
    json_put_whole(&line, "joined", totals->joined);
    json_put_whole(&line, "dropped", totals->dropped);
    json_put_whole(&line, "snapshots", (int64_t)totals->snapshots);
    json_put_whole(&line, "corrections", (int64_t)totals->corrections);
    json_put_whole(&line, "desyncs", (int64_t)totals->desyncs);
    json_put_whole(&line, "snapshots_lost", (int64_t)totals->snapshots_lost);
    json_put_whole(&line, "bytes_received", (int64_t)totals->bytes_received);
    json_put_number(&line, "round_trip_ms", totals->round_trip * 1e3);
    json_put_whole(&line, "collisions", (int64_t)totals->tally.collisions);
    json_put_whole(&line, "boardings", (int64_t)totals->tally.boardings);
    json_put_whole(&line, "sinkings", (int64_t)totals->tally.sinkings);
    json_put_whole(&line, "redials", (int64_t)totals->redials);
    json_put_whole(&line, "matches_followed", (int64_t)totals->matches_followed);
    json_line_end(&line);
}

static bot_pool_desc describe_pool(const bots_settings *settings) {
    return (bot_pool_desc){
        .client = {.flags = settings->light ? TW_CLIENT_LIGHT : 0,
                   .address = settings->address,
                   .token = settings->token,
                   .game_version = (uint32_t)settings->game_version,
                   .timeout_ms = (uint32_t)(settings->timeout_seconds * 1e3),
                   .lag_ms = (uint32_t)settings->lag_ms,
                   .jitter_ms = (uint32_t)settings->jitter_ms,
                   .loss_percent = settings->loss_percent},
        .server_id = settings->server_id,
        .count = (uint32_t)settings->count,
        .seed = (uint64_t)settings->seed,
        .controls = settings->stick ? PILOT_STICK : PILOT_KEYS,
        .mood = settings->brawl  ? MOOD_BRAWL
                : settings->calm ? MOOD_CALM
                                 : MOOD_MIXED,
        .seconds = settings->seconds,
    };
}

/* What the log last said. */
typedef enum bots_news {
    NEWS_NONE,
    NEWS_PLAYING,
    NEWS_REDIALLING,
    NEWS_SOME_BACK, /* The rest have gone, or are loading a level. */
} bots_news;

static bots_news tell_news(bot_pool_census census, uint32_t count, bots_news told) {
    if (census.redialling > 0 && told != NEWS_REDIALLING) {
        print_line(stderr, "%s; dialling again",
                   census.told_of_restart > 0 ? "the server is restarting"
                                              : "a connection was lost");
        return NEWS_REDIALLING;
    }
    if (census.playing == count && told != NEWS_PLAYING) {
        print_line(stderr, "all %u bots are %s", count, told == NEWS_NONE ? "playing" : "back");
        return NEWS_PLAYING;
    }
    if (census.redialling == 0 && census.playing > 0 && told == NEWS_REDIALLING) {
        print_line(stderr, "%u of %u bots are back", census.playing, count);
        return NEWS_SOME_BACK;
    }
    return told;
}

/* Gives the `matches_followed` that the log has told of. */
static uint32_t tell_of_match(bot_pool_census census, uint32_t count, uint32_t told) {
    if (census.playing == 0 || census.matches_followed <= told) {
        return told;
    }
    if (census.playing == count) {
        print_line(stderr, "all %u bots are in the next match", count);
    } else {
        print_line(stderr, "%u of %u bots are in the next match", census.playing, count);
    }
    return census.matches_followed;
}

static void await_end(const bot_pool *pool, uint32_t count) {
    bots_news told = NEWS_NONE;
    uint32_t told_matches = 0;
    for (uint64_t polls = 1; !interrupted && !bot_pool_is_done(pool); polls++) {
        nanosleep(&(struct timespec){.tv_nsec = POLL_NS}, NULL);
        const bot_pool_census census = bot_pool_count(pool);
        told_matches = tell_of_match(census, count, told_matches);
        told = tell_news(census, count, told);
        const unsigned percent = bot_pool_loaded_percent(pool);
        if (polls % POLLS_PER_PROGRESS == 0 && percent > 0 && percent < 100) {
            print_line(stderr, "loading the level: %u%%", percent);
        }
    }
}

static cli_status run(const cli_context *context, const void *given) {
    const bots_settings *settings = given;
    if (settings->calm && settings->brawl) {
        print_error("--calm and --brawl exclude each other");
        return CLI_BAD_INPUT;
    }
    if (settings->token != NULL && (settings->key != NULL || settings->count > 1)) {
        return print_error("--token: lets one bot in, and cannot go with --key");
    }
    system_on_stop(on_signal);

    bot_pool_desc desc = describe_pool(settings);
    server_key key;
    sim_problem problem;
    if (settings->key != NULL && !secret_file_read_key(settings->key, &key, &problem)) {
        return print_problem(&problem);
    }
    desc.key = settings->key != NULL ? &key : NULL;
    bot_pool *pool = bot_pool_start(&desc, &problem);
    if (pool == NULL) {
        return print_problem(&problem);
    }
    await_end(pool, desc.count);
    const bot_pool_totals totals = bot_pool_finish(pool);
    for (int i = 0; i < BOT_POOL_MAX_FAILURES && totals.failures[i].count > 0; i++) {
        print_error("%u of %u bots at %s: %s", totals.failures[i].count, desc.count,
                    settings->address, totals.failures[i].text);
    }
    print_totals(&totals, desc.count, context->json);
    const bool ok = totals.joined == desc.count && totals.dropped == 0 && totals.desyncs == 0;
    return ok ? CLI_OK : CLI_CHECK_FAILED;
}

const cli_command cli_bots = {
    .name = "bots",
    .summary = "Join a server with bots that play like people",
    CLI_OPTIONS(bots_settings, options),
    .run = run,
};
