/* The match that last recorded into a folder, when a new one begins there in place of a resume.
 *
 * If it was persistent, its last save has the only copy of whatever was in play. So it is wound up
 * as at a change of level, but without its rules. */
#include "server/library/server_state.h"

static bool wind_up(tw_server *server, sim_problem *problem) {
    hosted_game *game = &server->game;
    const sim_world *world = game->save.world;
    const twr_notebook *notes = &game->save.replay.notes;
    const byte_writer *members = &notes->states[TWR_STATE_ROSTER];
    match_desc match = hosted_game_describe(server, world_level(world), match_players_of(world));
    match.world = world;
    server->session = session_create(&(session_desc){0}, &match, problem);
    if (server->session == NULL ||
        !session_import_members(server->session, members->data, members->size, problem)) {
        return false;
    }

    game->match = session_match(server->session);
    game->world = match_world(game->match);
    twr_names_copy(&game->names, &game->save.replay.names);
    if (!saving_restore(server, notes)) {
        return problem_set(problem, "", "its rules' state is malformed");
    }
    match_wind_up(game->match);
    return true;
}

/* A store that has been deleted or exchanged since is another world's. */
static bool has_players_of_store(tw_server *server) {
    hosted_game *game = &server->game;
    const byte_writer *states = game->save.replay.notes.states;
    return level_choice_restore(&game->choice, &states[TWR_STATE_LEVEL]) &&
           game->choice.persistence.persistent &&
           store_is_at(server->store, &states[TWR_STATE_STORE]);
}

bool last_match_put_away(tw_server *server, const char *folder, sim_problem *problem) {
    const hosted_game coming = server->game;
    const tw_hooks *hooks = &coming.hooks[HOOKS_OF_GAME];
    server->game =
        (hosted_game){.hooks[HOOKS_OF_GAME] = {.context = hooks->context, .log = hooks->log}};

    const bool is_loaded = resume_load(
        &server->game.save, &(resume_desc){.path = folder, .sim_path = server->path}, problem);
    const bool ok = !has_players_of_store(server) || (is_loaded && wind_up(server, problem));
    if (!ok) {
        const sim_problem cause = *problem;
        problem_set(problem, server->game.save.file,
                    "cannot put away the players of the last match: %.200s", cause.message);
    }

    session_destroy(server->session);
    server->session = NULL;
    hosted_game_free(&server->game);
    server->game = coming;
    return ok;
}
