/* What an operator asks of the rules between ticks: to load again, or to answer a message. */
#include "server/library/server_state.h"

/* No hook may come before `start` or `resume`, which would otherwise wait for the first tick. */
static tw_result begin(tw_server *server) {
    const hosted_game *game = &server->game;
    if (session_has_stopped(server->session) || game->was_finished) {
        return server_fail(server, TW_ERROR_NOT_READY, "the match has stopped");
    }
    const uint32_t first = events_first(server) != NULL ? events_first(server)->event.type : 0;
    if (first == TW_EVENT_START || first == TW_EVENT_RESUME) {
        event_hooks_deliver_first(server);
    }
    return TW_OK;
}

/* ---- Reloading ---- */

static tw_result replace_script(tw_server *server) {
    hosted_game *game = &server->game;
    if (game->script == NULL) {
        return server_fail(server, TW_ERROR_NOT_FOUND, "the match has no script");
    }
    sim_problem problem;
    server->read_only = true;
    rules_script *script = script_reload(game->script, &game->hooks[HOOKS_OF_SCRIPT], &problem);
    server->read_only = false;
    if (script == NULL) {
        return server_fail_with(server, TW_ERROR_FILE, &problem);
    }
    script_destroy(game->script);
    game->script = script;
    return TW_OK;
}

tw_result operator_reload(tw_server *server, const char **warning) {
    tw_result result = begin(server);
    result = result == TW_OK ? replace_script(server) : result;
    if (result != TW_OK) {
        server->failed_reloads++;
        server_log(server, TW_LOG_WARNING, "the rules are not reloaded: %s", server->error);
        return result;
    }
    server->reloads++;
    tw_server_log(server, TW_LOG_INFO, "the rules are reloaded");
    for (const tw_hooks *hooks = server->game.hooks; hooks < server->game.hooks + HOOK_OWNER_COUNT;
         hooks++) {
        if (hooks->reload != NULL) {
            hooks->reload(hooks->context, server);
        }
    }
    *warning = script_last_failure(server->game.script);
    return TW_OK;
}

tw_result tw_server_reload(tw_server *server) {
    if (server_require_idle(server) != TW_OK) {
        return TW_ERROR_ARGUMENT;
    }
    server->ticking = true;
    const tw_result result = operator_reload(server, &(const char *){NULL});
    server->ticking = false;
    return result;
}

/* ---- Messages ---- */

static tw_result ask_hooks(tw_server *server, const char *json, const char **reply) {
    for (const tw_hooks *hooks = server->game.hooks; hooks < server->game.hooks + HOOK_OWNER_COUNT;
         hooks++) {
        if (hooks->admin != NULL && (*reply = hooks->admin(hooks->context, server, json)) != NULL) {
            return TW_OK;
        }
    }
    const char *failure = script_last_failure(server->game.script);
    return failure != NULL ? server_fail(server, TW_ERROR_RULES, "%s", failure)
                           : server_fail(server, TW_ERROR_NOT_FOUND, "the rules have no on.admin");
}

tw_result operator_message(tw_server *server, const char *json, const char **reply) {
    char *strict = NULL;
    tw_result result = server_take_json(server, "the message", json, &strict);
    result = result == TW_OK ? begin(server) : result;
    result = result == TW_OK ? ask_hooks(server, strict, reply) : result;
    cJSON_free(strict);
    return result;
}

tw_result tw_server_admin_message(tw_server *server, const char *json, const char **reply) {
    if (server_require_idle(server) != TW_OK) {
        return TW_ERROR_ARGUMENT;
    }
    if (json == NULL || reply == NULL) {
        return server_fail(server, TW_ERROR_ARGUMENT, "an argument is null");
    }
    server->ticking = true;
    const tw_result result = operator_message(server, json, reply);
    server->ticking = false;
    return result;
}
