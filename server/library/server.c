/* The public calls of a server's life. */
#include "server/library/server_state.h"

#include "levels/json/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Errors and the log ---- */

tw_result server_fail(tw_server *server, tw_result result, const char *format, ...) {
    if (server != NULL) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(server->error, sizeof server->error, format, arguments);
        va_end(arguments);
    }
    return result;
}

tw_result server_fail_with(tw_server *server, tw_result result, const sim_problem *problem) {
    return library_explain(result, problem, server->error, sizeof server->error);
}

tw_result server_require_idle(tw_server *server) {
    return server != NULL && !server->ticking
               ? TW_OK
               : server_fail(server, TW_ERROR_ARGUMENT, "a hook may not make this call");
}

tw_result server_require_acting(tw_server *server, const char *what) {
    if (server->read_only) {
        return server_fail(server, TW_ERROR_NOT_READY, "%s only on an event or a tick", what);
    }
    return session_has_stopped(server->session)
               ? server_fail(server, TW_ERROR_NOT_READY, "the match has stopped")
               : TW_OK;
}

tw_result server_take_json(tw_server *server, const char *what, const char *json, char **strict) {
    sim_problem problem;
    cJSON *tree = json_parse((const uint8_t *)json, strlen(json), &problem);
    if (tree == NULL) {
        return server_fail(server, TW_ERROR_ARGUMENT, "%s: %s%s%s", what, problem.path,
                           problem.path[0] != '\0' ? ": " : "", problem.message);
    }
    *strict = json_print(tree);
    cJSON_Delete(tree);
    return *strict != NULL ? TW_OK : server_fail(server, TW_ERROR_MEMORY, "out of memory");
}

tw_result server_require(tw_server *server, uint32_t kind, uint32_t id) {
    if (server == NULL || kind >= VALUE_KINDS) {
        return server_fail(server, TW_ERROR_ARGUMENT, "kind: must be a boat or a person");
    }
    return id <= INT32_MAX && world_find(server->game.world, (entity_kind)kind, (sim_id)id) >= 0
               ? TW_OK
               : server_fail(server, TW_ERROR_NOT_FOUND, "no %s has the id %u",
                             state_table_of((entity_kind)kind)->name, id);
}

decimal server_decimal(double value) {
    const double beyond = 1e12;
    return llround(fmax(fmin(value, beyond), -beyond) * DECIMAL_ONE);
}

const char *tw_server_error(const tw_server *server) {
    return server != NULL ? server->error : "there is no server";
}

void tw_server_log(tw_server *server, uint32_t level, const char *text) {
    const tw_hooks *hooks = server != NULL ? &server->game.hooks[HOOKS_OF_GAME] : NULL;
    if (hooks != NULL && hooks->log != NULL && text != NULL) {
        hooks->log(hooks->context, level, text);
    }
}

void server_log(tw_server *server, uint32_t level, const char *format, ...) {
    char text[2 * SOURCE_PATH_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    tw_server_log(server, level, text);
}

/* ---- Beginning and ending ---- */

tw_result tw_server_create(const tw_server_desc *desc, tw_server **server, char *error,
                           uint32_t error_size) {
    tw_server *made = server != NULL ? calloc(1, sizeof *made) : NULL;
    tw_result result = server != NULL ? TW_ERROR_MEMORY : TW_ERROR_ARGUMENT;
    if (made != NULL) {
        made->ticking = made->read_only = true;
        result = server_start(made, desc);
        made->ticking = made->read_only = false;
    }
    if (error != NULL) {
        snprintf(error, error_size, "%s",
                 result == TW_OK ? ""
                 : made != NULL  ? made->error
                                 : tw_result_text(result));
    }
    if (result != TW_OK) {
        tw_server_destroy(made);
    }
    if (server != NULL) {
        *server = result == TW_OK ? made : NULL;
    }
    return result;
}

static tw_result close_host(tw_server *server) {
    if (!session_has_stopped(server->session)) {
        host_stop(server->host);
    }
    if (!server->has_run) {
        loop_linger(server->host);
    }
    sim_problem problem;
    server->ticking = true;
    calls_await(server);
    server_host *host = server->host;
    /* Its transports are gone by the last `save`, whose hook may still call the server. */
    server->host = NULL;
    server->clients = NULL;
    server->links = NULL;
    const bool is_saved = host_close(host, &problem);
    server_close_store(server, is_saved);
    if (is_saved && saving_is_whole(server, &problem)) {
        return TW_OK;
    }
    server_fail_with(server, TW_ERROR_FILE, &problem);
    tw_server_log(server, TW_LOG_WARNING, server->error);
    return TW_ERROR_FILE;
}

tw_result tw_server_destroy(tw_server *server) {
    if (server == NULL || server->ticking) {
        return server == NULL ? TW_OK : server_require_idle(server);
    }
    next_game_drop(server);
    const tw_result result = server->host != NULL ? close_host(server) : TW_OK;
    server_close_store(server, false);
    own_bots_destroy(server->bots);
    ops_close(server->ops);
    calls_free(&server->calls);
    free(server->kicks.items);
    cJSON_free(server->blueprint);
    hosted_game_free(&server->game);
    for (int i = 0; i < KEPT_TEXTS; i++) {
        free(server->kept[i]);
    }
    free(server);
    return result;
}

/* ---- Status ---- */

static void describe_ports(const server_host *host, tw_server_status *status) {
    const listener_info *network = host_network(host);
    status->address = network->address;
    status->port = network->port;
    status->malformed += network->dropped_datagrams;
    if (host_http(host) != NULL) {
        const http_info *http = http_describe(host_http(host));
        status->http_port = http->port;
        status->flags = TW_SERVING_HTTP | (http->secure ? TW_SERVING_TLS : 0U) |
                        (http->has_page ? TW_SERVING_PAGE : 0U);
    }
}

tw_result tw_server_get_status(const tw_server *server, tw_server_status *status,
                               uint32_t status_size) {
    if (server == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    const session_counters counters = session_count(server->session);
    tw_server_status out = {.tick = world_tick(server->game.world),
                            .tick_rate = level_tick_rate(world_level(server->game.world)),
                            .address = "",
                            .subject = server->subject,
                            .result = server->game.result,
                            .players = counters.players,
                            .players_peak = counters.players_peak,
                            .spectators = counters.spectators,
                            .ticks = server->stats.ticks,
                            .late_ticks = server->stats.late_ticks,
                            .desyncs = counters.desyncs,
                            .malformed = counters.malformed,
                            .bytes_received = counters.bytes_received,
                            .bytes_sent = counters.bytes_sent,
                            .rules_errors = server->earlier_rules_errors +
                                            script_count_errors(server->game.script),
                            .busy_seconds = (double)server->stats.busy_ns / 1e9,
                            .level_changes = server->level_changes,
                            .failed_level_changes = server->failed_level_changes,
                            .level = server->game.choice.name,
                            .round = server->game.choice.rounds_played + 1,
                            .reloads = server->reloads,
                            .failed_reloads = server->failed_reloads,
                            .calls = server->calls.made,
                            .failed_calls = server->calls.failures,
                            .calls_waiting = server->calls.list.count};
    if (server->host != NULL && host_network(server->host) != NULL) {
        describe_ports(server->host, &out);
    }
    return library_give(status, status_size, &out, sizeof out);
}

uint64_t tw_server_hash(const tw_server *server) {
    return server != NULL ? world_hash(server->game.world) : 0;
}
