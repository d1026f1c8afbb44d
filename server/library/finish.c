/* The end of a game, which holds through a restart unless the rules play on. */
#include "server/library/server_state.h"

#include "levels/json/text.h"

#include <string.h>

tw_result finish_set_result(tw_server *server, const char *json, size_t size) {
    sim_problem problem;
    cJSON *tree = json != NULL ? json_parse((const uint8_t *)json, size, &problem) : NULL;
    if (json != NULL && tree == NULL) {
        return server_fail(server, TW_ERROR_ARGUMENT, "result: %s: %s", problem.path,
                           problem.message);
    }
    cJSON_free(server->game.result);
    server->game.result = json_print(tree);
    server->game.is_finished = true;
    cJSON_Delete(tree);
    return TW_OK;
}

tw_result tw_server_finish(tw_server *server, const char *result) {
    if (server == NULL || session_has_stopped(server->session) ||
        match_is_over(server->game.match)) {
        return server_fail(server, TW_ERROR_ARGUMENT, "the match has ended already");
    }
    const tw_result outcome =
        finish_set_result(server, result, result != NULL ? strlen(result) : 0);
    if (outcome == TW_OK) {
        match_declare_over(server->game.match);
    }
    return outcome;
}

uint32_t tw_server_is_finished(const tw_server *server) {
    return server != NULL && server->game.is_finished;
}

tw_result tw_server_play_on(tw_server *server) {
    if (server == NULL || session_has_stopped(server->session) ||
        match_is_over(server->game.match)) {
        return server_fail(server, TW_ERROR_NOT_READY,
                           "a finished match can play on only as it resumes");
    }
    cJSON_free(server->game.result);
    server->game.result = NULL;
    server->game.is_finished = server->game.was_finished = false;
    return TW_OK;
}

bool finish_stands(tw_server *server) {
    if (server->game.was_finished) {
        event_hooks_deliver_first(server);
    }
    if (!server->game.was_finished) {
        return false;
    }
    server->game.was_finished = false;
    server_log(server, TW_LOG_INFO, "the game had finished, and the rules do not play on");
    match_declare_over(server->game.match);
    next_game_advance(server);
    return session_is_over(server->session);
}
