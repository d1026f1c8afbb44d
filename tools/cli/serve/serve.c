/* truewake serve */
#include "levels/load.h"
#include "platform/folder.h"
#include "server/http/files.h"
#include "server/library/server_state.h"
#include "tools/cli/bots/bot_pool.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"
#include "tools/cli/serve/console.h"
#include "tools/cli/system.h"
#include "tools/cli/token/secret_file.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define AGONES_PORT "AGONES_SDK_HTTP_PORT"

typedef struct serve_settings {
    const char *level;
    const char *rules;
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
    const char *admin_secret;
    const char *save_dir;
    const char *log_format;
    const char *backend;
    const char *backend_ca;
    double backend_timeout;
    int64_t per_address;
    int64_t rules_budget;
    int64_t rules_memory;
    int64_t port;
    int64_t http_port;
    int64_t max_players;
    int64_t max_spectators;
    int64_t bots;
    int64_t game_version;
    int64_t rounds;
    double intermission;
    double seconds;
    double idle;
    double grace;
    bool no_map;
    bool no_http;
    bool limit_loopback;
    bool tls_proxy;
    bool public_metrics;
    bool public_admin;
} serve_settings;

/* clang-format off */
static const cli_option options[] = {
    {"LEVEL", NULL, "A level's file, or the name of a stock level: " DEFAULT_LEVEL ", or that of --resume", CLI_INTO(serve_settings, level)},
    {"--rules", "FILE", "A game's rules in Lua, in place of the level's own", CLI_INTO(serve_settings, rules)},
    {"--rules-budget", "MS", "The longest that one of their hooks may run", CLI_INTO(serve_settings, rules_budget), .min = 1, .max = 60000, .fallback = "50"},
    {"--rules-memory", "MB", "The most memory that they may take", CLI_INTO(serve_settings, rules_memory), .min = 1, .max = 4000, .fallback = "64"},
    {"--backend", "URL", "The one address beneath which they may make calls", CLI_INTO(serve_settings, backend)},
    {"--backend-timeout", "S", "How long a call may take", CLI_INTO(serve_settings, backend_timeout), .min = 0.01, .max = 60, .fallback = "5", .void_without = "--backend"},
    {"--backend-ca", "FILE", "PEM certificates to trust for it, in place of the system's", CLI_INTO(serve_settings, backend_ca), .guards = true, .void_without = "--backend"},
    {"--port", "N", "The UDP port; 0 picks a free one", CLI_INTO(serve_settings, port), .max = UINT16_MAX, .fallback = "7777"},
    {"--http-port", "N", "The TCP port for browsers; 0 picks a free one", CLI_INTO(serve_settings, http_port), .max = UINT16_MAX, .fallback = "7778", .void_with = "--no-http"},
    {"--no-http", NULL, "Open no such port", CLI_INTO(serve_settings, no_http)},
    {"--web-root", "DIR", "A browser client to serve in place of the stock one", CLI_INTO(serve_settings, web_root), .void_with = "--no-http"},
    {"--origins", "LIST", "Other pages that may connect: https://example.com, parted by commas; or *", CLI_INTO(serve_settings, origins), .void_with = "--no-http"},
    {"--tls-cert", "FILE", "A PEM certificate chain, which makes that port HTTPS", CLI_INTO(serve_settings, tls_cert), .guards = true, .void_with = "--no-http"},
    {"--tls-key", "FILE", "Its private key", CLI_INTO(serve_settings, tls_key), .guards = true, .void_with = "--no-http"},
    {"--tls-proxy", NULL, "Take browsers' tokens without that, since a proxy in front has TLS", CLI_INTO(serve_settings, tls_proxy), .needs = "--key", .void_with = "--no-http or --tls-cert"},
    {"--bind", "ADDRESS", "Where to listen; 0.0.0.0 is every interface", CLI_INTO(serve_settings, bind), .fallback = "127.0.0.1"},
    {"--key", "FILE", "Admit only those who have a token from this key, and encrypt", CLI_INTO(serve_settings, key), .guards = true},
    {"--server-id", "ID", "Admit only tokens that name this server", CLI_INTO(serve_settings, server_id), .guards = true},
    {"--per-address", "N", "How many connections one address may have", CLI_INTO(serve_settings, per_address), .min = 1, .max = 65535, .fallback = "32", .void_without = "--bind or --limit-loopback"},
    {"--limit-loopback", NULL, "Hold 127.x.x.x to the limits per address too", CLI_INTO(serve_settings, limit_loopback)},
    {"--public-metrics", NULL, "Let other machines read /metrics", CLI_INTO(serve_settings, public_metrics), .void_with = "--no-http"},
    {"--admin-secret", "TEXT", "Turn the admin interface on; best given as TRUEWAKE_ADMIN_SECRET", CLI_INTO(serve_settings, admin_secret), .guards = true},
    {"--public-admin", NULL, "Let other machines use it", CLI_INTO(serve_settings, public_admin)},
    {"--save-dir", "DIR", "Where its saves go; the working directory otherwise", CLI_INTO(serve_settings, save_dir), .void_without = "--admin-secret"},
    {"--log-format", "FORMAT", "text or json", CLI_INTO(serve_settings, log_format), .fallback = "text"},
    {"--max-players", "N", "How many may play, bots included: 64, or as many as --bots", CLI_INTO(serve_settings, max_players), .min = 1, .max = MATCH_MAX_PLAYERS},
    {"--max-spectators", "N", "How many may watch", CLI_INTO(serve_settings, max_spectators), .max = SESSION_MAX_SPECTATORS, .fallback = "16"},
    {"--no-map", NULL, "Tell no client where the boats beyond its view are", CLI_INTO(serve_settings, no_map)},
    {"--bots", "N", "Bots to join from this process", CLI_INTO(serve_settings, bots), .max = MATCH_MAX_PLAYERS},
    {"--record", "FILE", "Record the match into a new file", CLI_INTO(serve_settings, record)},
    {"--record-dir", "DIR", "Record into a series of files in a folder, deleting the oldest", CLI_INTO(serve_settings, record_dir)},
    {"--record-cap", "MB", "The most that the folder's recordings may take", CLI_INTO(serve_settings, record_cap), .min = 0.01, .max = 1e9, .fallback = "1000", .needs = "--record-dir"},
    {"--rotate", "S", "The longest that one of them may last", CLI_INTO(serve_settings, rotate), .min = 0.5, .max = 1e9, .fallback = "3600", .needs = "--record-dir"},
    {"--resume", "FILE", "Carry on from a recording, or from the newest in a folder", CLI_INTO(serve_settings, resume)},
    {"--rounds", "N", "How often the level is played to its finish; 0 is for ever", CLI_INTO(serve_settings, rounds), .max = INT32_MAX, .fallback = "1"},
    {"--intermission", "S", "How long a result is shown before the next match", CLI_INTO(serve_settings, intermission), .min = 0.001, .max = 3600, .fallback = "5"},
    {"--seconds", "S", "Stop after this long", CLI_INTO(serve_settings, seconds), .min = 0.001, .max = 1e9},
    {"--idle", "S", "Stop once all players have been gone this long", CLI_INTO(serve_settings, idle), .min = 0.001, .max = 1e9},
    {"--grace", "S", "How long a dropped player keeps their person and seat", CLI_INTO(serve_settings, grace), .max = 86400, .fallback = "10"},
    {"--game-version", "N", "Admit only clients that give this version", CLI_INTO(serve_settings, game_version), .max = UINT32_MAX},
};
/* clang-format on */

typedef struct serve_state {
    serve_console console; /* First, so that the state can be the context of its hook. */
    const serve_settings *settings;
    bool json;
    char *key_text;
    server_key key;
    bot_pass *passes;
    bot_pool *bots;
    bool is_ready, bots_failed;
    uint32_t agones_port;
} serve_state;

static void start_bots(serve_state *state, const char *address) {
    const serve_settings *settings = state->settings;
    sim_problem problem;
    state->bots = bot_pool_start(
        &(bot_pool_desc){
            .client = {.address = address, .game_version = (uint32_t)settings->game_version},
            .passes = state->passes,
            .count = (uint32_t)settings->bots,
            .key = state->key_text != NULL ? &state->key : NULL,
            .server_id = settings->server_id,
            .background = true},
        &problem);
    if (state->bots == NULL) {
        state->bots_failed = true;
        console_log(&state->console, TW_LOG_WARNING, problem.message);
    }
}

static void print_link(FILE *out, const tw_server_status *status) {
    if ((status->flags & TW_SERVING_PAGE) == 0) {
        print_line(out, "HTTP is on port %u. `make web` builds a client for browsers.",
                   status->http_port);
        return;
    }
    print_line(out, "Sail in a browser: http%s://%s:%u/", status->flags & TW_SERVING_TLS ? "s" : "",
               strcmp(status->address, "0.0.0.0") == 0 ? "localhost" : status->address,
               status->http_port);
}

static void announce_ready(serve_state *state, const tw_server *server) {
    tw_server_status status;
    tw_server_get_status(server, &status, sizeof status);
    char address[sizeof "255.255.255.255:4294967295"];
    snprintf(address, sizeof address, "%s:%u",
             strcmp(status.address, "0.0.0.0") == 0 ? "127.0.0.1" : status.address, status.port);
    FILE *out = line_writer_stream(state->console.out);
    if (state->json) {
        json_line line = json_line_begin(out);
        json_put_text(&line, "event", "ready");
        json_put_whole(&line, "port", status.port);
        if (status.flags & TW_SERVING_HTTP) {
            json_put_whole(&line, "http_port", status.http_port);
        } else {
            json_put_null(&line, "http_port");
        }
        json_put_whole(&line, "tick", (int64_t)status.tick);
        json_line_end(&line);
    } else {
        print_line(out, "Serving %s on UDP %s:%u. Ctrl-C stops it.", status.subject, status.address,
                   status.port);
        print_line(out, "Connect a game there, or try: truewake bots %s%s", address,
                   state->key_text != NULL ? " --key FILE" : "");
        if (status.flags & TW_SERVING_HTTP) {
            print_link(out, &status);
        }
    }
    line_writer_send(state->console.out);
    if (state->settings->bots > 0) {
        start_bots(state, address);
    }
}

static void on_event(void *context, tw_server *server, const tw_server_event *event) {
    serve_state *state = context;
    if (!state->is_ready && (event->type == TW_EVENT_START || event->type == TW_EVENT_RESUME)) {
        state->is_ready = true;
        announce_ready(state, server);
    }
    console_log_event(&state->console, event);
}

static void on_tick(void *context, tw_server *server) {
    serve_console *console = &((serve_state *)context)->console;
    console_tick(console, server);
    server->dropped_log_lines = line_writer_dropped(console->log);
}

static void print_stopped(FILE *out, const tw_server_status *status, uint64_t hash, bool json) {
    if (!json) {
        print_line(out,
                   "Stopped at tick %" PRIu64 ", hash %016" PRIx64 ": %u players at most, %" PRIu64
                   " late ticks, %" PRIu64 " desyncs, %" PRIu64 " malformed packets.%s%s",
                   status->tick, hash, status->players_peak, status->late_ticks, status->desyncs,
                   status->malformed, status->result != NULL ? " Result: " : "",
                   status->result != NULL ? status->result : "");
        return;
    }
    json_line line = json_line_begin(out);
    json_put_text(&line, "event", "stopped");
    json_put_whole(&line, "tick", (int64_t)status->tick);
    json_put_hash(&line, "hash", hash);
    json_put_whole(&line, "players_peak", status->players_peak);
    json_put_whole(&line, "late_ticks", (int64_t)status->late_ticks);
    json_put_whole(&line, "desyncs", (int64_t)status->desyncs);
    json_put_whole(&line, "malformed", (int64_t)status->malformed);
    json_put_whole(&line, "bytes_sent", (int64_t)status->bytes_sent);
    json_put_number(&line, "mean_tick_ms", status->busy_seconds * 1e3 / (double)status->ticks);
    json_put_whole(&line, "rules_errors", (int64_t)status->rules_errors);
    json_put_raw(&line, "result", status->result != NULL ? status->result : "null");
    json_line_end(&line);
}

/* Runs the server to its end, and destroys it. The last line waits for the recording. */
static cli_status play(serve_state *state, tw_server *server) {
    if (state->settings->bots > 0) {
        state->passes = bot_pool_reserve(server->session, (uint32_t)state->settings->bots,
                                         state->key_text != NULL);
    }
    if (tw_server_run(server, state->settings->seconds, TW_RUN_SIGNALS | TW_RUN_SIGHUP) != TW_OK) {
        console_log(&state->console, TW_LOG_ERROR, tw_server_error(server));
        tw_server_destroy(server);
        return CLI_BAD_INPUT;
    }
    console_clear_status(&state->console);
    tw_server_status status;
    tw_server_get_status(server, &status, sizeof status);
    char *result = status.result != NULL ? strdup(status.result) : NULL;
    status.result = result;
    const uint64_t hash = tw_server_hash(server);
    const bool whole = tw_server_destroy(server) == TW_OK;
    if (state->bots != NULL) {
        bot_pool_finish(state->bots);
    }
    console_flush(&state->console); /* On a terminal, the last line comes last. */
    print_stopped(line_writer_stream(state->console.out), &status, hash, state->json);
    line_writer_send(state->console.out);
    free(result);
    return whole && !state->bots_failed ? CLI_OK : CLI_CHECK_FAILED;
}

static uint32_t choose_flags(const serve_settings *settings, bool asked_for_http_port) {
    return (settings->no_http ? 0U : TW_SERVER_HTTP) |
           (asked_for_http_port ? 0U : TW_SERVER_ANY_HTTP_PORT) |
           (settings->no_map ? TW_SERVER_NO_MAP : 0U) |
           (settings->grace > 0 ? 0U : TW_SERVER_NO_GRACE) |
           (settings->limit_loopback ? TW_SERVER_LIMIT_LOOPBACK : 0U) |
           (settings->tls_proxy ? TW_SERVER_TLS_PROXY : 0U) |
           (settings->public_metrics ? TW_SERVER_PUBLIC_METRICS : 0U) |
           (settings->public_admin ? TW_SERVER_PUBLIC_ADMIN : 0U);
}

static cli_status serve(serve_state *state, const cli_context *context) {
    const serve_settings *settings = state->settings;
    /* Nobody asked for the default HTTP port, so a second server does not fail for want of it. */
    const bool asked = cli_was_given(context, &settings->http_port);
    const bool bots_need_room =
        settings->max_players == 0 && settings->bots > MATCH_DEFAULT_PLAYERS;
    char root[FILES_PATH_CAPACITY];
    const char *stock_root = files_find_root(root) ? root : NULL;
    const tw_hooks hooks = {.size = sizeof hooks,
                            .context = state,
                            .event = on_event,
                            .tick = on_tick,
                            .log = console_log};
    const tw_server_desc desc = {
        .size = sizeof desc,
        .flags = choose_flags(settings, asked),
        .hooks = &hooks,
        .level = settings->level,
        .rules = settings->rules,
        .resume = settings->resume,
        .record = settings->record,
        .record_dir = settings->record_dir,
        .bind = settings->bind,
        .web_root = settings->web_root != NULL ? settings->web_root : stock_root,
        .origins = settings->origins,
        .tls_cert = settings->tls_cert,
        .tls_key = settings->tls_key,
        .key = state->key_text,
        .server_id = settings->server_id,
        .port = (uint32_t)settings->port,
        .http_port = asked || settings->port != 0 ? (uint32_t)settings->http_port : 0,
        .max_players = (uint32_t)(bots_need_room ? settings->bots : settings->max_players),
        .max_spectators = (uint32_t)settings->max_spectators,
        .game_version = (uint32_t)settings->game_version,
        .per_address = (uint32_t)settings->per_address,
        .rules_budget_ms = (uint32_t)settings->rules_budget,
        .rules_memory_mb = (uint32_t)settings->rules_memory,
        .record_cap_bytes = (uint64_t)(settings->record_cap * 1e6),
        .rotate = settings->rotate,
        .grace = settings->grace,
        .rounds = settings->rounds != 0 ? (uint32_t)settings->rounds : TW_ROUNDS_FOR_EVER,
        .intermission = settings->intermission,
        .admin_secret = settings->admin_secret,
        .save_dir = settings->save_dir,
        .idle = settings->idle,
        .agones_port = state->agones_port,
        .backend = settings->backend,
        .backend_ca = settings->backend_ca,
        .backend_timeout = settings->backend_timeout,
    };
    tw_server *server = NULL;
    const tw_result result = tw_server_create(&desc, &server, NULL, 0);
    if (result != TW_OK) {
        return result == TW_ERROR_NETWORK ? CLI_TRY_LATER : CLI_BAD_INPUT;
    }
    if (server->game.script == NULL && cli_was_given(context, &settings->rules_budget)) {
        console_log(&state->console, TW_LOG_WARNING,
                    "warning: --rules-budget: has no effect without rules");
    }
    if (server->game.script == NULL && cli_was_given(context, &settings->rules_memory)) {
        console_log(&state->console, TW_LOG_WARNING,
                    "warning: --rules-memory: has no effect without rules");
    }
    return play(state, server);
}

static cli_status serve_with_console(serve_state *state, const cli_context *context,
                                     bool json_log) {
    state->console = console_make(json_log);
    if (!console_open(&state->console)) {
        return print_error("cannot start a thread for the log");
    }
    for (uint32_t i = 0; i < report_line_count(context->warnings); i++) {
        console_log(&state->console, TW_LOG_WARNING, context->warnings->lines[i]);
    }
    const cli_status status = serve(state, context);
    return console_close(&state->console) ? status : CLI_BAD_INPUT;
}

/* Only making something there shows that it can be done. A disk that is full may have room later,
 * and the server makes the folder for recordings itself. */
static bool check_save_dir(const serve_settings *settings, sim_problem *problem) {
    const char *folder = settings->save_dir;
    if (folder == NULL ||
        (settings->record_dir != NULL && strcmp(folder, settings->record_dir) == 0)) {
        return true;
    }
    char path[PATH_CAPACITY];
    if (!folder_make_unique(path, folder, ".truewake-")) {
        return disk_is_full(errno) || problem_set(problem, "--save-dir", "cannot write in %s: %s",
                                                  folder, strerror(errno));
    }
    disk_remove(path);
    return true;
}

static bool read_agones_port(uint32_t *port) {
    const char *text = getenv(AGONES_PORT);
    if (text == NULL || text[0] == '\0') {
        return true;
    }
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    *port = (uint32_t)number;
    return *end == '\0' && number >= 1 && number <= UINT16_MAX;
}

static cli_status run(const cli_context *context, const void *given) {
    const serve_settings *settings = given;
    if (settings->record != NULL && settings->record_dir != NULL) {
        return print_error("--record: cannot go with --record-dir");
    }
    if (settings->max_players != 0 && settings->bots > settings->max_players) {
        return print_error("--bots: %" PRId64 " bots do not fit --max-players %" PRId64,
                           settings->bots, settings->max_players);
    }
    const bool json_log = strcmp(settings->log_format, "json") == 0;
    if (!json_log && strcmp(settings->log_format, "text") != 0) {
        return print_error("--log-format: must be text or json, not \"%s\"", settings->log_format);
    }
    /* A script that stops reading the output must not end the match. */
    system_survive_broken_pipes();

    serve_state state = {.settings = settings, .json = context->json};
    if (!read_agones_port(&state.agones_port)) {
        return print_error(AGONES_PORT ": must be a port from 1 to %d", UINT16_MAX);
    }
    sim_problem problem;
    if (!check_save_dir(settings, &problem)) {
        return print_problem(&problem);
    }
    state.key_text = settings->key != NULL ? secret_file_read(settings->key, &problem) : NULL;
    if (settings->key != NULL && state.key_text == NULL) {
        return print_problem(&problem);
    }
    const cli_status status =
        state.key_text == NULL || key_parse(&state.key, state.key_text, &problem)
            ? serve_with_console(&state, context, json_log)
            : print_error("%s: %s", settings->key, problem.message);
    free(state.passes);
    free(state.key_text);
    return status;
}

const cli_command cli_serve = {
    .name = "serve",
    .summary = "Run a match that players can join",
    CLI_OPTIONS(serve_settings, options),
    .run = run,
    .configurable = true,
    .logs = true,
};
