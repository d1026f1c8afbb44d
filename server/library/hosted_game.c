/* The life of a game: a match with its rules. */
#include "server/library/server_state.h"

#include <cJSON.h>
#include <stdlib.h>

enum {
    SPARE_BOATS = 64
};

match_desc hosted_game_describe(tw_server *server, const sim_level *level, uint32_t max_players) {
    match_desc match = {.level = level,
                        .path = server->path,
                        .max_players = max_players,
                        .spare_boats = SPARE_BOATS,
                        .persistent = server->game.choice.persistence.persistent != 0,
                        .keep_boats = server->game.choice.persistence.keep_boats != 0,
                        .keeper = {server, bring_back, put_player_away, put_boats_away}};
    event_hooks_attach(server, &match);
    decision_hooks_attach(&match);
    return match;
}

bool hosted_game_begin(tw_server *server, server_match *match, sim_problem *problem) {
    hosted_game *game = &server->game;
    const saved_match *save = game->save.world != NULL ? &game->save : NULL;
    game->match = match;
    game->world = match_world(game->match);
    game->saves.saved_tick = world_tick(game->world);
    game->began_seconds = server->played_seconds;
    game->view = library_handle_on(game->world);
    twr_names_copy(&game->names, &game->save.replay.names);
    /* A recording that was cut off before its first tick has yet to start. */
    const bool has_begun = world_tick(game->world) > 0;
    if (!triggers_init(&game->triggers, game->world) || !server_index_names(server) ||
        events_add(server, has_begun ? TW_EVENT_RESUME : TW_EVENT_START) == NULL) {
        return problem_set(problem, "", "out of memory");
    }
    const twr_notebook *notes = &game->save.replay.notes;
    if (save != NULL && !(saving_restore(server, notes) &&
                          progress_restore(server, &notes->states[TWR_STATE_MATCH]))) {
        return problem_set(problem, save->file, "cannot resume: its rules' state is malformed");
    }
    put_lost_boats_away(server);
    for (const lost_boat *lost = game->save.lost; lost != NULL && lost->id != 0; lost++) {
        events_add_removal(server, lost->id, lost->reason);
    }
    return rules_file_load(server, problem);
}

void hosted_game_free(hosted_game *game) {
    script_destroy(game->script);
    triggers_free(&game->triggers);
    blame_free(&game->blame);
    helms_free(&game->helms);
    twr_names_free(&game->names);
    names_free(&game->by_name);
    resume_free(&game->save);
    level_destroy(game->level);
    models_release(game->models);
    for (int i = 0; i < MAX_ATTACHMENTS; i++) {
        twr_buffer_free(&game->attachments[i].bytes);
    }
    cJSON_free(game->result);
    free(game->events.items);
}
