/* The checks of a tw_server_desc that need no file. */
#include "server/library/server_state.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_GRACE_SECONDS = 86400,
    MAX_BACKEND_SECONDS = 60,
    MAX_INTERMISSION_SECONDS = 3600,
};

static bool keep_texts(tw_server *server, tw_server_desc *desc) {
    const char **const texts[] = {
        &desc->level,   &desc->resume,   &desc->record,    &desc->record_dir,   &desc->web_root,
        &desc->origins, &desc->tls_cert, &desc->tls_key,   &desc->admin_secret, &desc->save_dir,
        &desc->rules,   &desc->backend,  &desc->backend_ca};
    _Static_assert(sizeof texts / sizeof *texts <= KEPT_TEXTS, "there is room for every copy");
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        if (*texts[i] != NULL && (*texts[i] = server->kept[i] = strdup(*texts[i])) == NULL) {
            return false;
        }
    }
    return true;
}

static bool check_no_socket(const tw_server_desc *desc, sim_problem *problem) {
    const char *needs_one = desc->flags & TW_SERVER_HTTP ? "TW_SERVER_HTTP"
                            : desc->bind != NULL         ? "bind"
                            : desc->port != 0            ? "port"
                            : desc->agones_port != 0     ? "agones_port"
                                                         : NULL;
    return needs_one == NULL ||
           problem_set(problem, needs_one, "cannot go with TW_SERVER_NO_SOCKET");
}

bool settings_take(tw_server *server, const tw_server_desc *given, sim_problem *problem) {
    tw_server_desc *desc = &server->settings;
    tw_hooks *hooks = &server->game.hooks[HOOKS_OF_GAME];
    if (!library_take(desc, sizeof *desc, given)) {
        return problem_set(problem, "desc", "must be given, with its size set");
    }
    if (desc->hooks != NULL && !library_take(hooks, sizeof *hooks, desc->hooks)) {
        return problem_set(problem, "hooks", "must have their size set");
    }
    if (desc->flags >= 2U * TW_SERVER_NO_SOCKET || desc->reserved != 0 || hooks->reserved != 0) {
        return problem_set(problem, "desc", LIBRARY_UNKNOWN_BITS);
    }
    if (desc->port > UINT16_MAX || desc->http_port > UINT16_MAX || desc->agones_port > UINT16_MAX) {
        return problem_set(problem, "port", "must be at most %d", UINT16_MAX);
    }
    if (!(desc->grace >= 0 && desc->grace <= MAX_GRACE_SECONDS)) {
        return problem_set(problem, "grace", "must be from 0 to %d s", MAX_GRACE_SECONDS);
    }
    if (!(desc->rotate >= 0 && desc->rotate <= INT32_MAX)) {
        return problem_set(problem, "rotate", "must be from 0 to %d s", INT32_MAX);
    }
    if (!(desc->backend_timeout >= 0 && desc->backend_timeout <= MAX_BACKEND_SECONDS)) {
        return problem_set(problem, "backend_timeout", "must be from 0 to %d s",
                           MAX_BACKEND_SECONDS);
    }
    if (!(desc->intermission >= 0 && desc->intermission <= MAX_INTERMISSION_SECONDS)) {
        return problem_set(problem, "intermission", "must be from 0 to %d s",
                           MAX_INTERMISSION_SECONDS);
    }
    if (desc->record != NULL && desc->record_dir != NULL) {
        return problem_set(problem, "record", "cannot go with record_dir");
    }
    if (desc->bots > (desc->max_players != 0 ? desc->max_players : MATCH_MAX_PLAYERS)) {
        return problem_set(problem, "bots", "must be at most max_players");
    }
    if (!sim_path_parse(getenv("TRUEWAKE_SIMD"), &server->path, problem)) {
        return problem_within(problem, "TRUEWAKE_SIMD");
    }
    return ((desc->flags & TW_SERVER_NO_SOCKET) == 0 || check_no_socket(desc, problem)) &&
           (keep_texts(server, desc) || problem_set(problem, "", "out of memory"));
}
