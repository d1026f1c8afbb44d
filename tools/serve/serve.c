/* truewake serve */
#include "levels/load.h"
#include "server/http/files.h"
#include "server/process/resume.h"
#include "tools/bots/flotilla.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"
#include "tools/serve/console.h"
#include "tools/token/secret_file.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

typedef struct serve_settings {
    const char *level;
    const char *bind;
    const char *record;
    const char *record_dir;
    const char *resume;
    double record_cap;
    double rotate;
    const char *web_root;
    const char *origins;
    const char *tls_cert;
    const char *tls_key;
    const char *key;
    const char *server_id;
    int64_t per_address;
    int64_t port;
    int64_t http_port;
    int64_t max_players;
    int64_t max_spectators;
    int64_t bots;
    int64_t game_version;
    double seconds;
    double grace;
    bool no_map;
    bool no_http;
    bool limit_loopback;
    bool tls_proxy;
} serve_settings;

/* clang-format off */
static const cli_option options[] = {
    {"LEVEL", NULL, "A level's file, or the name of a stock level: " DEFAULT_LEVEL ", or that of --resume", CLI_INTO(serve_settings, level)},
    {"--port", "N", "The UDP port; 0 picks a free one", CLI_INTO(serve_settings, port), .max = UINT16_MAX, .fallback = "7777"},
    {"--http-port", "N", "The TCP port for browsers; 0 picks a free one", CLI_INTO(serve_settings, http_port), .max = UINT16_MAX, .fallback = "7778"},
    {"--no-http", NULL, "Open no such port", CLI_INTO(serve_settings, no_http)},
    {"--web-root", "DIR", "A browser client to serve in place of the stock one", CLI_INTO(serve_settings, web_root)},
    {"--origin", "LIST", "Other pages that may connect: https://example.com, parted by commas; or *", CLI_INTO(serve_settings, origins)},
    {"--tls-cert", "FILE", "A PEM certificate chain, which makes that port HTTPS", CLI_INTO(serve_settings, tls_cert)},
    {"--tls-key", "FILE", "Its private key", CLI_INTO(serve_settings, tls_key)},
    {"--tls-proxy", NULL, "Take browsers' tokens without that, since a proxy in front has TLS", CLI_INTO(serve_settings, tls_proxy)},
    {"--bind", "ADDRESS", "Where to listen; 0.0.0.0 is every interface", CLI_INTO(serve_settings, bind), .fallback = "127.0.0.1"},
    {"--key", "FILE", "Admit only those who have a token from this key, and encrypt", CLI_INTO(serve_settings, key)},
    {"--server-id", "ID", "Admit only tokens that name this server", CLI_INTO(serve_settings, server_id)},
    {"--per-address", "N", "How many connections one address may have", CLI_INTO(serve_settings, per_address), .min = 1, .max = 65535, .fallback = "32"},
    {"--limit-loopback", NULL, "Hold 127.x.x.x to the limits per address too", CLI_INTO(serve_settings, limit_loopback)},
    {"--max-players", "N", "How many may play, bots included: 64, or as many as --bots", CLI_INTO(serve_settings, max_players), .min = 1, .max = MATCH_MAX_PLAYERS},
    {"--max-spectators", "N", "How many may watch", CLI_INTO(serve_settings, max_spectators), .max = MATCH_MAX_SPECTATORS, .fallback = "16"},
    {"--no-map", NULL, "Tell no client where the boats beyond its view are", CLI_INTO(serve_settings, no_map)},
    {"--bots", "N", "Bots to join from this process", CLI_INTO(serve_settings, bots), .max = MATCH_MAX_PLAYERS},
    {"--record", "FILE", "Record the match into a new file", CLI_INTO(serve_settings, record)},
    {"--record-dir", "DIR", "Record into a series of files in a folder, deleting the oldest", CLI_INTO(serve_settings, record_dir)},
    {"--record-cap", "MB", "The most that the folder's recordings may take", CLI_INTO(serve_settings, record_cap), .min = 0.01, .max = 1e9, .fallback = "1000"},
    {"--rotate", "S", "The longest that one of them may last", CLI_INTO(serve_settings, rotate), .min = 0.5, .max = 1e9, .fallback = "3600"},
    {"--resume", "FILE", "Carry on from a recording, or from the newest in a folder", CLI_INTO(serve_settings, resume)},
    {"--seconds", "S", "Stop after this long", CLI_INTO(serve_settings, seconds), .min = 0.001, .max = 1e9},
    {"--grace", "S", "How long a dropped player keeps their person and seat", CLI_INTO(serve_settings, grace), .max = 86400, .fallback = "10"},
    {"--game-version", "N", "Admit only clients that give this version", CLI_INTO(serve_settings, game_version), .max = UINT32_MAX},
};
/* clang-format on */

typedef struct serve_state {
    const serve_settings *settings;
    const char *subject; /* The level's name, or the file that is resumed. */
    bool json;
    serve_console console;
    gate_settings gate;
    server_host *host;
    bot_flotilla *bots;
    bool bots_failed;
} serve_state;

/* What the last line says. It is printed only once the recording is complete. */
typedef struct serve_summary {
    uint64_t tick, hash;
    uint64_t malformed;
    match_counters match;
    loop_stats loop;
} serve_summary;

static void start_bots(serve_state *state, const char *address) {
    const serve_settings *settings = state->settings;
    sim_problem problem;
    state->bots = flotilla_start(
        &(flotilla_desc){
            .client = {.address = address, .game_version = (uint32_t)settings->game_version},
            .count = (uint32_t)settings->bots,
            .key = state->gate.key,
            .server_id = state->gate.server_id,
            .background = true},
        &problem);
    if (state->bots == NULL) {
        state->bots_failed = true;
        print_problem(&problem);
    }
}

static void print_link(const http_info *http, const char *address) {
    if (!http->has_page) {
        print_line(stdout, "HTTP is on port %u. `make web` builds a client for browsers.",
                   http->port);
        return;
    }
    print_line(stdout, "Sail in a browser: http%s://%s:%u/", http->secure ? "s" : "",
               strcmp(address, "0.0.0.0") == 0 ? "localhost" : address, http->port);
}

static void on_ready(void *context) {
    serve_state *state = context;
    const listener_info *network = host_network(state->host);
    const sim_world *world = match_world(host_match(state->host));
    const http_server *http = host_http(state->host);
    char address[sizeof network->address + sizeof ":65535"];
    snprintf(address, sizeof address, "%s:%u", network->address, network->port);
    if (state->json) {
        json_line line = json_line_begin(stdout);
        json_put_text(&line, "event", "ready");
        json_put_whole(&line, "port", network->port);
        if (http != NULL) {
            json_put_whole(&line, "http_port", http_describe(http)->port);
        } else {
            json_put_null(&line, "http_port");
        }
        json_put_whole(&line, "tick", (int64_t)world_tick(world));
        json_line_end(&line);
    } else {
        print_line(stdout, "Serving %s on UDP %s. Ctrl-C stops it.", state->subject, address);
        print_line(stdout, "Connect a game there, or try: truewake bots %s%s", address,
                   state->gate.key != NULL ? " --key FILE" : "");
        if (http != NULL) {
            print_link(http_describe(http), network->address);
        }
    }
    if (state->settings->bots > 0) {
        start_bots(state, address);
    }
}

static void on_second(void *context, const loop_stats *stats) {
    serve_state *state = context;
    console_show_status(&state->console, state->host, stats);
}

static void print_stopped(const serve_summary *summary, bool json) {
    if (!json) {
        print_line(stdout,
                   "Stopped at tick %" PRIu64 ", hash %016" PRIx64 ": %u players at most, %" PRIu64
                   " late ticks, %" PRIu64 " desyncs, %" PRIu64 " malformed packets.",
                   summary->tick, summary->hash, summary->match.players_peak,
                   summary->loop.late_ticks, summary->match.desyncs, summary->malformed);
        return;
    }
    json_line line = json_line_begin(stdout);
    json_put_text(&line, "event", "stopped");
    json_put_whole(&line, "tick", (int64_t)summary->tick);
    json_put_hash(&line, "hash", summary->hash);
    json_put_whole(&line, "players_peak", summary->match.players_peak);
    json_put_whole(&line, "late_ticks", (int64_t)summary->loop.late_ticks);
    json_put_whole(&line, "desyncs", (int64_t)summary->match.desyncs);
    json_put_whole(&line, "malformed", (int64_t)summary->malformed);
    json_put_whole(&line, "bytes_sent", (int64_t)summary->match.bytes_sent);
    json_put_number(&line, "mean_tick_ms",
                    (double)summary->loop.busy_ns / 1e6 / (double)summary->loop.ticks);
    json_line_end(&line);
}

/* Runs the open host to its end, and closes it. */
static cli_status play(serve_state *state, uint32_t tick_rate) {
    const double seconds = state->settings->seconds;
    const loop_desc loop = {
        .max_ticks = seconds > 0 ? (uint64_t)fmax(1, round(seconds * tick_rate)) : 0,
        .handle_signals = true,
        .context = state,
        .ready = on_ready,
        .each_second = on_second,
    };
    serve_summary summary = {0};
    sim_problem problem;
    if (!loop_run(state->host, &loop, &summary.loop, &problem)) {
        host_close(state->host, NULL);
        return print_problem(&problem);
    }
    console_clear_status(&state->console);

    const server_match *match = host_match(state->host);
    summary.tick = world_tick(match_world(match));
    summary.hash = world_hash(match_world(match));
    summary.match = match_count(match);
    summary.malformed = summary.match.malformed + host_network(state->host)->dropped_datagrams;
    const bool whole = host_close(state->host, &problem);
    if (!whole) {
        print_problem(&problem);
    }
    if (state->bots != NULL) {
        flotilla_finish(state->bots);
    }
    print_stopped(&summary, state->json);
    return whole && !state->bots_failed ? CLI_OK : CLI_CHECK_FAILED;
}

static recorder_desc choose_recording(const serve_settings *settings, uint32_t tick_rate) {
    if (settings->record_dir == NULL) {
        return (recorder_desc){.path = settings->record};
    }
    return (recorder_desc){.path = settings->record_dir,
                           .cap_bytes = (uint64_t)(settings->record_cap * 1e6),
                           .file_ticks = (uint64_t)round(settings->rotate * tick_rate)};
}

/* Nobody asked for the default port, so a second server on a machine does not fail for want of it.
 */
static http_settings choose_http(const serve_settings *settings, const cli_context *context,
                                 const char *stock_root) {
    const bool asked = cli_was_given(context, &settings->http_port);
    return (http_settings){.port = asked || settings->port != 0 ? (uint16_t)settings->http_port : 0,
                           .any_port_if_taken = !asked,
                           .root = settings->web_root != NULL ? settings->web_root : stock_root,
                           .certificate = settings->tls_cert,
                           .private_key = settings->tls_key,
                           .origins = settings->origins};
}

/* `save` is null for a new match. */
static cli_status serve(serve_state *state, const cli_context *context, const sim_level *level,
                        const saved_match *save) {
    const serve_settings *settings = state->settings;
    const uint32_t saved_players = save != NULL ? match_players_of(save->world) : 0;
    const int64_t max_players =
        settings->max_players != 0
            ? settings->max_players
            : fixed_max(settings->bots, saved_players != 0 ? saved_players : MATCH_DEFAULT_PLAYERS);
    if (settings->bots > max_players) {
        return print_error("--bots: %" PRId64 " bots do not fit --max-players %" PRId64,
                           settings->bots, max_players);
    }
    char root[FILES_PATH_CAPACITY];
    const http_settings http = choose_http(settings, context, files_find_root(root) ? root : NULL);
    const host_desc desc = {
        .match = {.level = level,
                  .max_players = (uint32_t)max_players,
                  .max_spectators = (uint32_t)settings->max_spectators,
                  .no_map = settings->no_map,
                  .game_version = (uint32_t)settings->game_version,
                  .grace_ms =
                      settings->grace > 0 ? (int32_t)ceil(settings->grace * 1000) : MATCH_NO_GRACE,
                  .path = context->path,
                  .observer = {&state->console, console_log_event}},
        .bind = settings->bind,
        .port = (uint16_t)settings->port,
        .gate = state->gate,
        .per_address = (uint32_t)settings->per_address,
        .limit_loopback = settings->limit_loopback,
        .tls_proxy = settings->tls_proxy,
        .http = settings->no_http ? NULL : &http,
        .record = choose_recording(settings, level_tick_rate(level)),
        .resume = save,
        .log = {&state->console, console_log_warning},
    };
    sim_problem problem;
    state->host = host_open(&desc, &problem);
    return state->host != NULL ? play(state, level_tick_rate(level)) : print_problem(&problem);
}

static cli_status serve_afresh(serve_state *state, const cli_context *context,
                               const sim_level *level) {
    level_report report = {0};
    sim_level *stock = level == NULL ? level_load(DEFAULT_LEVEL, &report) : NULL;
    state->subject = level == NULL ? DEFAULT_LEVEL : state->settings->level;
    const cli_status status = level != NULL || stock != NULL
                                  ? serve(state, context, level != NULL ? level : stock, NULL)
                                  : print_report(&report);
    level_destroy(stock);
    return status;
}

static cli_status resume(serve_state *state, const cli_context *context, const sim_level *level) {
    const resume_desc desc = {
        state->settings->resume, level, context->path, {&state->console, console_log_warning}};
    saved_match save;
    sim_problem problem;
    cli_status status = resume_load(&save, &desc, &problem) ? CLI_OK : print_problem(&problem);
    if (status == CLI_OK && save.world == NULL) {
        print_line(stderr, "%s holds no recording yet, so a new match begins", desc.path);
        status = serve_afresh(state, context, level);
    } else if (status == CLI_OK) {
        print_line(stderr, "tick %" PRIu64 ": resuming %s%s%s", world_tick(save.world), save.file,
                   save.replay.status == TWR_TRUNCATED ? ", which was cut off" : "",
                   save.carried != NULL ? ", in an edited level" : "");
        state->subject = save.carried != NULL ? state->settings->level : save.file;
        status = serve(state, context, world_level(save.world), &save);
    }
    resume_free(&save);
    return status;
}

/* A supervisor starts the server the same way each time, and the first time has no folder yet. */
static bool is_first_start(const serve_settings *settings) {
    return settings->record_dir != NULL && strcmp(settings->resume, settings->record_dir) == 0 &&
           access(settings->resume, F_OK) != 0;
}

static cli_status run(const cli_context *context, const void *given) {
    const serve_settings *settings = given;
    if (settings->record != NULL && settings->record_dir != NULL) {
        return print_error("--record: cannot go with --record-dir");
    }
    server_key key;
    sim_problem problem;
    if (settings->key != NULL && !secret_file_read_key(settings->key, &key, &problem)) {
        return print_problem(&problem);
    }
    level_report report = {0};
    sim_level *level = settings->level != NULL ? level_load(settings->level, &report) : NULL;
    if (settings->level != NULL && level == NULL) {
        return print_report(&report);
    }
    /* A script that stops reading the output must not end the match. */
    signal(SIGPIPE, SIG_IGN);

    serve_state state = {
        .settings = settings,
        .json = context->json,
        .console = console_make(),
        .gate = {.key = settings->key != NULL ? &key : NULL, .server_id = settings->server_id}};
    const bool resuming = settings->resume != NULL && !is_first_start(settings);
    const cli_status status = (resuming ? resume : serve_afresh)(&state, context, level);
    level_destroy(level);
    return status;
}

const cli_command cli_serve = {
    .name = "serve",
    .summary = "Run a match that players can join",
    CLI_OPTIONS(serve_settings, options),
    .run = run,
    .configurable = true,
};
