/* From a tw_server_desc to an open host: the level, the save, the script and the ports. */
#include "server/library/server_state.h"

#include "levels/load.h"
#include "platform/disk.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_RECORD_CAP_BYTES = 1000000000,
    DEFAULT_ROTATE_SECONDS = 3600,
};

typedef struct start_up {
    tw_server *server;
    const tw_server_desc *desc;
    twr_archive *archive; /* Of `record_dir`, or null. */
} start_up;

static tw_result refuse(tw_server *server, tw_result result, const sim_problem *problem) {
    server_fail_with(server, result, problem);
    tw_server_log(server, TW_LOG_ERROR, server->error);
    return result;
}

static void warn(void *context, const sim_problem *problem) {
    server_log(context, TW_LOG_WARNING, "%s%s%s", problem->path, problem->path[0] ? ": " : "",
               problem->message);
}

/* ---- The level and the save ---- */

static bool load_level(tw_server *server, const char *source) {
    const level_report *report = &server->report;
    level_game game;
    snprintf(server->subject, sizeof server->subject, "%s", source);
    level_destroy(server->game.level);
    server->game.level = level_load_game(source, &server->report, &game);
    if (server->game.level != NULL) {
        level_choice_set(&server->game.choice, source, &game);
        server->game.script_path = game.rules;
        return true;
    }
    for (uint32_t i = 0; i < report_line_count(report); i++) {
        tw_server_log(server, TW_LOG_DETAIL, report->lines[i]);
    }
    if (report->count > REPORT_MAX_LINES) {
        server_log(server, TW_LOG_DETAIL, "and %u more", report->count - REPORT_MAX_LINES);
    }
    server_fail(server, TW_ERROR_FILE, "%s", report->lines[0]);
    return false;
}

/* A supervisor starts the server the same way each time, and the first time has no folder yet. */
static bool is_first_start(const tw_server_desc *desc) {
    return desc->record_dir != NULL && strcmp(desc->resume, desc->record_dir) == 0 &&
           !disk_has(desc->resume);
}

/* Before the save is read, so that no other server can add to it afterwards. */
static bool lock_record_dir(start_up *start, sim_problem *problem) {
    const tw_server_desc *desc = start->desc;
    const uint64_t cap_bytes =
        desc->record_cap_bytes > 0 ? desc->record_cap_bytes : DEFAULT_RECORD_CAP_BYTES;
    return desc->record_dir == NULL ||
           (start->archive = twr_archive_open(desc->record_dir, cap_bytes, problem)) != NULL;
}

/* The save's level, unless one was given: that is then an edit of it. */
static bool choose_saved_level(tw_server *server, sim_problem *problem) {
    hosted_game *game = &server->game;
    level_choice saved;
    if (!level_choice_restore(&saved, &game->save.replay.notes.states[TWR_STATE_LEVEL])) {
        return problem_set(problem, game->save.file,
                           "cannot resume: its level's name is malformed");
    }
    if (game->level != NULL) {
        const level_choice given = game->choice;
        char later[SOURCE_PATH_CAPACITY];
        if (level_choice_locate_later(&saved, &given, later)) {
            memcpy(saved.origin, given.source, sizeof saved.origin);
            if (!load_level(server, later)) {
                return problem_set(problem, game->save.file,
                                   "cannot resume: the match had gone on to %.200s, which does not "
                                   "load; give no level to have the save's own copy",
                                   later);
            }
        }
        memcpy(saved.source, game->choice.source, sizeof saved.source);
        memcpy(saved.name, game->choice.name, sizeof saved.name);
        saved.persistence = game->choice.persistence;
        saved.keeps_rules &= game->script_path.text[0] == '\0';
    }
    game->choice = saved;
    return true;
}

static bool load_save(const start_up *start, sim_problem *problem) {
    tw_server *server = start->server;
    saved_match *save = &server->game.save;
    resume_desc desc = {start->desc->resume, NULL, server->path, {server, warn}};
    if (!resume_load(save, &desc, problem)) {
        return false;
    }
    if (save->world == NULL) {
        server_log(server, TW_LOG_INFO, "%s holds no recording yet, so a new match begins",
                   desc.path);
        return true;
    }
    if (!choose_saved_level(server, problem) ||
        ((desc.level = server->game.level) != NULL && !resume_migrate(save, &desc, problem))) {
        return false;
    }
    server_log(server, TW_LOG_INFO, "tick %" PRIu64 ": resuming %s%s%s", world_tick(save->world),
               save->file, save->replay.status == TWR_TRUNCATED ? ", which was cut off" : "",
               save->migrated != NULL ? ", in an edited level" : "");
    if (save->migrated == NULL) {
        snprintf(server->subject, sizeof server->subject, "%s", save->file);
    }
    return server->game.script_path.text[0] != '\0' ||
           saving_read_script_path(server, &save->replay.notes) ||
           problem_set(problem, save->file, "cannot resume: its rules' state is malformed");
}

static bool open_store(const start_up *start, sim_problem *problem) {
    tw_server *server = start->server;
    const saved_match *save = &server->game.save;
    const store_desc desc = {start->archive,
                             save->world != NULL ? save->file : NULL,
                             &save->replay.notes.states[TWR_STATE_STORE],
                             {server, warn}};
    server->store = store_open(&desc, problem);
    return server->store != NULL && (save->world != NULL || start->archive == NULL ||
                                     last_match_put_away(server, start->desc->record_dir, problem));
}

/* ---- The host ---- */

static match_desc describe_match(const start_up *start) {
    const tw_server_desc *desc = start->desc;
    const sim_world *saved = start->server->game.save.world;
    const uint32_t saved_players = saved != NULL ? match_players_of(saved) : 0;
    const uint32_t usual_players =
        (uint32_t)fixed_max(saved_players != 0 ? saved_players : MATCH_DEFAULT_PLAYERS, desc->bots);
    return hosted_game_describe(start->server,
                                saved != NULL ? world_level(saved) : start->server->game.level,
                                desc->max_players != 0 ? desc->max_players : usual_players);
}

static session_desc describe_session(const tw_server_desc *desc) {
    return (session_desc){.max_spectators = desc->max_spectators,
                          .game_version = desc->game_version,
                          .grace_ms = desc->flags & TW_SERVER_NO_GRACE
                                          ? SESSION_NO_GRACE
                                          : (int32_t)ceil(desc->grace * 1000),
                          .no_map = (desc->flags & TW_SERVER_NO_MAP) != 0,
                          .resumable = desc->resume != NULL};
}

static recorder_desc describe_recording(const start_up *start, uint32_t tick_rate) {
    const tw_server_desc *desc = start->desc;
    recorder_desc record = {.path = desc->record,
                            .pace =
                                desc->flags & TW_SERVER_UNPACED ? RECORDER_OFFLINE : RECORDER_LIVE};
    if (desc->record_dir != NULL) {
        const double seconds = desc->rotate > 0 ? desc->rotate : DEFAULT_ROTATE_SECONDS;
        record.archive = start->archive;
        record.file_ticks = (uint64_t)ceil(seconds * tick_rate);
    }
    record.starts_anyway = desc->resume != NULL;
    record.notes = saving_notes(start->server);
    return record;
}

static ops_settings describe_ops(const tw_server_desc *desc) {
    return (ops_settings){.admin_secret = desc->admin_secret,
                          .save_dir = desc->save_dir,
                          .public_metrics = (desc->flags & TW_SERVER_PUBLIC_METRICS) != 0,
                          .public_admin = (desc->flags & TW_SERVER_PUBLIC_ADMIN) != 0,
                          .idle_seconds = desc->idle,
                          .agones_port = (uint16_t)desc->agones_port};
}

static bool prepare(void *context, server_session *session, sim_problem *problem) {
    tw_server *server = context;
    server->session = session;
    server->game.number = session_match_number(session);
    return hosted_game_begin(server, session_match(session), problem);
}

static void on_ticked(void *context, uint64_t busy_ns) {
    tw_server *server = context;
    server_tend_store(server);
    kicks_carry_out(server);
    ops_tick(server->ops, busy_ns);
    next_game_advance(server);
    own_bots_play(server->bots);
}

static bool open_own_transports(tw_server *server, const tw_server_desc *desc,
                                sim_problem *problem) {
    server->clients = own_clients_create(host_acceptor(server->host), server->session);
    if (server->clients != NULL) {
        host_add_transport(server->host, own_clients_as_transport(server->clients));
    }
    server->links = game_links_create(host_acceptor(server->host));
    if (server->links != NULL) {
        host_add_transport(server->host, game_links_as_transport(server->links));
    }
    if (server->clients != NULL && server->links != NULL) {
        server->bots =
            own_bots_create(server->session, server->clients, desc->bots, desc->rules_seed);
    }
    return server->bots != NULL || problem_set(problem, "", "out of memory");
}

static void answer_for_model(void *context, const http_request *request, http_response *response) {
    const tw_server *server = context;
    models_answer(server->game.models, request, response);
}

static void serve_models(tw_server *server) {
    http_server *http = host_http(server->host);
    if (http != NULL) {
        server->game.models = models_load(server->game.choice.source);
        http_add_route(http, &(http_route){"GET", MODELS_PATH "*", server, answer_for_model});
    }
}

static bool open_host(start_up *start, sim_problem *problem) {
    tw_server *server = start->server;
    const tw_server_desc *desc = start->desc;
    const http_settings http = {.port = (uint16_t)desc->http_port,
                                .any_port_if_taken = (desc->flags & TW_SERVER_ANY_HTTP_PORT) != 0,
                                .root = desc->web_root,
                                .certificate = desc->tls_cert,
                                .private_key = desc->tls_key,
                                .origins = desc->origins};
    server_key key;
    if (desc->key != NULL && !key_parse(&key, desc->key, problem)) {
        return problem_within(problem, "key");
    }
    const match_desc match = describe_match(start);
    const host_desc host = {
        .match = match,
        .session = describe_session(desc),
        .auth = {.key = desc->key != NULL ? &key : NULL, .server_id = desc->server_id},
        .no_socket = (desc->flags & TW_SERVER_NO_SOCKET) != 0,
        .ports = {.bind = desc->bind,
                  .port = (uint16_t)desc->port,
                  .per_address = desc->per_address,
                  .limit_loopback = (desc->flags & TW_SERVER_LIMIT_LOOPBACK) != 0,
                  .tls_proxy = (desc->flags & TW_SERVER_TLS_PROXY) != 0,
                  .http = desc->flags & TW_SERVER_HTTP ? &http : NULL},
        .record = describe_recording(start, level_tick_rate(match.level)),
        .resume = server->game.save.world != NULL ? &server->game.save : NULL,
        .log = {server, warn},
        .preparation = {server, prepare},
        .watch = {server, on_ticked}};
    const ops_settings ops = describe_ops(desc);
    server->host =
        ops_check(&ops, host.ports.http != NULL, problem) ? host_open(&host, problem) : NULL;
    if (server->host == NULL || !open_own_transports(server, desc, problem)) {
        return false;
    }
    serve_models(server);
    server->ops =
        ops_open(&(ops_subject){server, server->host, saving_write, saving_describe,
                                &server->dropped_log_lines, next_game_is_asked_for, operator_reload,
                                operator_message, server->store, account_export, account_erase},
                 &ops, problem);
    return server->ops != NULL;
}

static tw_result open_match(start_up *start) {
    tw_server *server = start->server;
    sim_problem problem = {0};
    if (start->desc->level != NULL && !load_level(server, start->desc->level)) {
        return TW_ERROR_FILE;
    }
    if (start->desc->resume != NULL && !is_first_start(start->desc) &&
        !load_save(start, &problem)) {
        return refuse(server, TW_ERROR_FILE, &problem);
    }
    if (server->game.level == NULL && server->game.save.world == NULL &&
        !load_level(server, DEFAULT_LEVEL)) {
        return TW_ERROR_FILE;
    }
    if (!open_store(start, &problem)) {
        return refuse(server, TW_ERROR_FILE, &problem);
    }
    if (!open_host(start, &problem)) {
        return refuse(server, problem.transient ? TW_ERROR_NETWORK : TW_ERROR_START, &problem);
    }
    return TW_OK;
}

tw_result server_start(tw_server *server, const tw_server_desc *desc) {
    start_up start = {server, &server->settings, NULL};
    sim_problem problem = {0};
    if (!settings_take(server, desc, &problem)) {
        return refuse(server, TW_ERROR_ARGUMENT, &problem);
    }
    if (!calls_open(server, &problem) || !lock_record_dir(&start, &problem)) {
        return refuse(server, TW_ERROR_START, &problem);
    }
    const tw_result result = open_match(&start);
    twr_archive_close(start.archive);
    return result;
}
