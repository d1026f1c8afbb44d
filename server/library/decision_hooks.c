/* The hooks that are asked: where a player starts, and whether they may take a seat. */
#include "server/library/server_state.h"

#include "net/library/views/view.h"

#include <string.h>

static tw_spawn show_spawn(const tw_server *server, const player_start *start) {
    const spawn_desc *spawn = &start->spawn;
    tw_spawn shown = {.heading = real_decimal(spawn->heading),
                      .joining = start->is_joining,
                      .returning = start->is_returning,
                      .boat = (uint32_t)start->boat};
    real_decimals(shown.at, spawn->at, 3);
    shown.at[1] = given(spawn->at[1]) ? shown.at[1] : NAN;
    if (given(spawn->class)) {
        memcpy(shown.class_name, world_class(server->game.world, spawn->class)->desc->name,
               sizeof shown.class_name);
    }
    return shown;
}

static bool check_spawn(const tw_server *server, const tw_spawn *chosen, const spawn_desc *taken,
                        sim_problem *problem) {
    if (taken->class == -1) {
        return problem_set(problem, "class", "no class \"%s\"", chosen->class_name);
    }
    if (chosen->boat != 0 &&
        world_find(server->game.world, ENTITY_BOAT, view_id(chosen->boat)) < 0) {
        return problem_set(problem, "boat", "no boat has the id %u", chosen->boat);
    }
    return record_check(spawn_desc_schema(), taken, problem);
}

static bool take_spawn(tw_server *server, tw_spawn *chosen, player_start *start) {
    chosen->class_name[TW_NAME_SIZE - 1] = '\0';
    const spawn_desc taken = {.class =
                                  chosen->class_name[0] != '\0'
                                      ? world_find_class(server->game.world, chosen->class_name)
                                      : UNSET,
                              .at = {server_decimal(chosen->at[0]),
                                     isnan(chosen->at[1]) ? UNSET : server_decimal(chosen->at[1]),
                                     server_decimal(chosen->at[2])},
                              .heading = server_decimal(chosen->heading)};
    sim_problem problem;
    if (check_spawn(server, chosen, &taken, &problem)) {
        start->spawn = taken;
        if (start->boat != (sim_id)chosen->boat) {
            start->boat = (sim_id)chosen->boat;
            start->seat = start->deck[0] = start->deck[1] = start->deck[2] = UNSET;
        }
        return true;
    }
    server_log(server, TW_LOG_WARNING, "the rules' spawn is refused: %s: %s", problem.path,
               problem.message);
    return false;
}

static bool on_spawn(void *context, const player_info *player, player_start *start) {
    tw_server *server = context;
    const tw_player shown = server_describe_player(server, player);
    bool allowed = true;
    server->read_only = true;
    for (const tw_hooks *hooks = server->game.hooks; hooks < server->game.hooks + HOOK_OWNER_COUNT;
         hooks++) {
        if (allowed && hooks->spawn != NULL) {
            tw_spawn chosen = show_spawn(server, start);
            allowed = hooks->spawn(hooks->context, server, &shown, &chosen) != 0 &&
                      take_spawn(server, &chosen, start);
        }
    }
    server->read_only = false;
    return allowed;
}

static bool on_board(void *context, const seat_command *seat) {
    tw_server *server = context;
    bool allowed = true;
    server->read_only = true;
    for (const tw_hooks *hooks = server->game.hooks; hooks < server->game.hooks + HOOK_OWNER_COUNT;
         hooks++) {
        allowed = allowed && (hooks->board == NULL ||
                              hooks->board(hooks->context, server, (uint32_t)seat->person,
                                           (uint32_t)seat->boat, (uint32_t)seat->seat) != 0);
    }
    server->read_only = false;
    return allowed;
}

void decision_hooks_attach(match_desc *match) {
    match->rules.spawn = on_spawn;
    match->rules.board = on_board;
}
