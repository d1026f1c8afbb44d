/* What follows a match: another round, another level, or nothing.
 *
 * The next game is made whole, rules and all, while the present one still stands. So one that
 * fails changes nothing. */
#include "server/library/server_state.h"

#include "net/protocol/result.h"
#include "platform/memory.h"
#include "server/library/level_loader.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __GLIBC__
#endif

enum {
    DEFAULT_INTERMISSION_MS = 5000
};

struct next_game {
    level_loader loader;
    bool is_round;    /* Of the same level. */
    bool is_ready;    /* So `game` has its level and its rules. */
    uint64_t reloads; /* The server's count, when those rules loaded. */
    hosted_game game;
};

tw_result tw_server_change_level(tw_server *server, const char *level) {
    if (server == NULL || level == NULL || level[0] == '\0' ||
        strlen(level) >= SOURCE_PATH_CAPACITY) {
        return server_fail(server, TW_ERROR_ARGUMENT, "level: must have from 1 to %d bytes",
                           SOURCE_PATH_CAPACITY - 1);
    }
    char *next = server->game.choice.next;
    if (!session_may_go_on(server->session)) {
        return server_fail(server, TW_ERROR_NOT_READY, "the server is stopping");
    }
    /* So a hook may ask in every tick, until the match ends. */
    if (next[0] != '\0' && strcmp(next, level) != 0) {
        return server_fail(server, TW_ERROR_NOT_READY, "the level is changing to %.200s already",
                           next);
    }
    memmove(next, level, strlen(level) + 1);
    return TW_OK;
}

bool next_game_is_asked_for(const tw_server *server) {
    return server->game.choice.next[0] != '\0';
}

/* ---- Making it ---- */

void next_game_drop(tw_server *server) {
    if (server->next != NULL) {
        level_loader_free(&server->next->loader);
        hosted_game_free(&server->next->game);
        free(server->next);
        server->next = NULL;
    }
}

static void give_up(tw_server *server, const char *why) {
    char *wanted = server->game.choice.next;
    server->failed_level_changes++;
    if (wanted[0] == '\0') {
        server_log(server, TW_LOG_WARNING, "cannot start another round: %s", why);
        session_end(server->session);
        return;
    }
    server_log(server, TW_LOG_WARNING, "cannot change the level: %s", why);
    queued_event *queued = events_add(server, TW_EVENT_LEVEL_FAILED);
    if (queued != NULL) {
        snprintf(queued->text, sizeof queued->text, "%.*s", TW_GAME_MESSAGE_SIZE, why);
    }
    wanted[0] = '\0';
    ops_report_level(server->ops, why);
    if (queued != NULL && session_is_in_intermission(server->session)) {
        event_hooks_deliver_last(server); /* No tick will, and the rules may have another level. */
    }
}

static void start_loading(tw_server *server) {
    next_game *next = server->next = calloc(1, sizeof *next);
    if (next == NULL) {
        give_up(server, "out of memory");
        return;
    }
    level_loader *loader = &next->loader;
    next->is_round = !next_game_is_asked_for(server);
    loader->choice = server->game.choice;
    loader->same_level = world_level(server->game.world);
    loader->session = *session_describe(server->session);
    loader->match = hosted_game_describe(server, NULL, session_max_players(server->session));
    loader->match.journal = match_describe(server->game.match)->journal;
    loader->reads_models = host_http(server->host) != NULL;
    level_loader_start(loader);
}

static void swap_games(tw_server *server) {
    const hosted_game present = server->game;
    server->game = server->next->game;
    server->next->game = present;
}

/* The public calls are about `server->game`, so the next stands there while its rules load. */
static bool load_rules(tw_server *server, sim_problem *problem) {
    next_game *next = server->next;
    level_loader *loader = &next->loader;
    hosted_game *game = &next->game;
    *game = (hosted_game){.level = loader->level,
                          .choice = loader->choice,
                          .number = server->game.number + 1,
                          .hooks[HOOKS_OF_GAME] = server->game.hooks[HOOKS_OF_GAME],
                          .script_path = loader->rules};
    loader->level = NULL;
    game->models = models_hold(next->is_round ? server->game.models : loader->models);
    next->reloads = server->reloads;
    if (next->is_round || game->choice.keeps_rules) {
        game->script_path = server->game.script_path;
        memcpy(game->script_folder, server->game.script_folder, sizeof game->script_folder);
    }
    swap_games(server);
    server->read_only = true;
    const bool loaded = hosted_game_begin(server, loader->served.match, problem);
    server->read_only = false;
    swap_games(server);
    return loaded;
}

static void finish_loading(tw_server *server) {
    next_game *next = server->next;
    sim_problem problem = {0};
    next->is_ready = next->loader.served.match != NULL && load_rules(server, &problem);
    if (next->is_ready) {
        ops_report_level(server->ops, NULL);
        return;
    }
    char why[REPORT_LINE_CAPACITY];
    library_explain(TW_ERROR_FILE, &problem, why, sizeof why);
    give_up(server, next->loader.served.match != NULL ? why : next->loader.report.lines[0]);
    next_game_drop(server);
}

/* ---- Going on to it ---- */

/* The script first loaded before the last match was wound up. What it read of the store then may
 * have changed since, and so may its file, if there has been a reload. */
static void refresh_rules(tw_server *server) {
    hosted_game *game = &server->game;
    rules_script *first = game->script;
    if (first == NULL || (!game->has_read_store && server->next->reloads == server->reloads)) {
        return;
    }
    sim_problem problem = {0};
    server->read_only = true;
    if (rules_file_load(server, &problem)) {
        script_destroy(first);
    } else {
        game->script = first;
        server_log(server, TW_LOG_WARNING, "the rules go on as they first loaded: %s",
                   problem.message);
    }
    server->read_only = false;
}

static void change(tw_server *server) {
    const bool is_round = server->next->is_round;
    if (!is_round) {
        snprintf(server->subject, sizeof server->subject, "%s", server->game.choice.next);
    }
    host_end_match(server->host);
    server->earlier_rules_errors += script_count_errors(server->game.script);
    swap_games(server);
    refresh_rules(server);
    host_begin_match(server->host, &server->next->loader.served, saving_notes(server));
    next_game_drop(server);
    memory_give_back(); /* Two games were held at once. */
    server->level_changes++;
    if (is_round) {
        server_log(server, TW_LOG_INFO, "round %u begins", server->game.choice.rounds_played + 1);
    } else {
        server_log(server, TW_LOG_INFO, "the level is now %s", server->subject);
    }
}

static bool has_round_left(const tw_server *server) {
    const uint32_t rounds = server->settings.rounds;
    return server->game.is_finished && !session_is_draining(server->session) &&
           (rounds == TW_ROUNDS_FOR_EVER || server->game.choice.rounds_played + 1 < rounds);
}

static bool is_wanted(const tw_server *server) {
    return session_may_go_on(server->session) &&
           (next_game_is_asked_for(server) || has_round_left(server));
}

static void tell_result(tw_server *server, uint32_t intermission_ms) {
    const char *result = server->game.result;
    if (result != NULL && strlen(result) > RESULT_MAX_BYTES) {
        server_log(server, TW_LOG_WARNING, "the result has over %d bytes, so clients are told null",
                   RESULT_MAX_BYTES);
        result = NULL;
    }
    session_tell_result(server->session, result != NULL ? result : "null", intermission_ms);
}

static void show_result(tw_server *server) {
    const double seconds = server->settings.intermission;
    const uint32_t intermission_ms =
        seconds > 0 ? (uint32_t)ceil(seconds * 1000) : DEFAULT_INTERMISSION_MS;
    tell_result(server, is_wanted(server) ? intermission_ms : 0);
    if (is_wanted(server)) {
        server_log(server, TW_LOG_INFO, "the match has finished%s%.400s",
                   server->game.result != NULL ? ": " : "",
                   server->game.result != NULL ? server->game.result : "");
        session_begin_intermission(server->session);
        server->game.intermission_end_ms = session_now_ms(server->session) + intermission_ms;
    }
}

void next_game_advance(tw_server *server) {
    server_session *session = server->session;
    const bool waits = (server->settings.flags & TW_SERVER_UNPACED) != 0;
    if (server->game.is_finished && !session_is_in_intermission(session)) {
        show_result(server);
    }
    const bool is_outdated =
        server->next != NULL && server->next->is_round && next_game_is_asked_for(server);
    if (is_outdated && level_loader_is_done(&server->next->loader, waits)) {
        next_game_drop(server);
    } else if (is_outdated) {
        return;
    }
    if (!is_wanted(server)) {
        if (session_is_in_intermission(session)) {
            session_end(session);
        }
        return;
    }
    if (server->next == NULL) {
        start_loading(server);
    }
    if (server->next != NULL && !server->next->is_ready &&
        level_loader_is_done(&server->next->loader, waits)) {
        finish_loading(server);
    }
    if (server->next != NULL && server->next->is_ready &&
        session_now_ms(session) >= server->game.intermission_end_ms) {
        change(server);
    }
}
