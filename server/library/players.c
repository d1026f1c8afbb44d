/* The public calls about players. */
#include "server/library/server_state.h"

#include "net/library/views/view.h"

#include <stdio.h>

SAME(TW_SIGHT_USUAL, VISIBILITY_USUAL)
SAME(TW_SIGHT_HIDDEN, VISIBILITY_HIDDEN)
SAME(TW_SIGHT_PINNED, VISIBILITY_PINNED)

enum {
    MAX_RESPAWN_SECONDS = 86400
};

tw_result server_lacks_player(tw_server *server, tw_person_id person) {
    return server_fail(server, server != NULL ? TW_ERROR_NOT_FOUND : TW_ERROR_ARGUMENT,
                       "no player has the id %u", person);
}

bool server_has_player(tw_server *server, tw_person_id person, player_info *player) {
    return server != NULL && match_find_player(server->game.match, view_id(person), player);
}

bool server_has_or_is_none(tw_server *server, uint32_t kind, uint32_t id) {
    return id == 0 || server_require(server, kind, id) == TW_OK;
}

tw_player server_describe_player(const tw_server *server, const player_info *player) {
    sim_person person = {0};
    world_get_person(server->game.world, player->person, &person);
    tw_player out = {.person = (uint32_t)player->person,
                     .boat = (uint32_t)person.boat,
                     .connected = player->connected,
                     .bot = player->profile->own_bot,
                     .buttons = player->input.buttons,
                     .aim_heading = player->input.heading * 360.0 / GAME_INPUT_STEPS,
                     .aim_pitch =
                         fmax(-90, fmin(player->input.pitch * 360.0 / GAME_INPUT_STEPS, 90))};
    snprintf(out.name, sizeof out.name, "%s", player->profile->name);
    snprintf(out.account, sizeof out.account, "%s", player->profile->account);
    snprintf(out.join_data, sizeof out.join_data, "%s", player->profile->join_data);
    return out;
}

tw_result tw_server_get_player(tw_server *server, tw_person_id person, tw_player *player,
                               uint32_t player_size) {
    player_info found;
    if (!server_has_player(server, person, &found)) {
        return server_lacks_player(server, person);
    }
    const tw_player out = server_describe_player(server, &found);
    return library_give(player, player_size, &out, sizeof out) == TW_OK
               ? TW_OK
               : server_fail(server, TW_ERROR_ARGUMENT, "player: must be given, with its size");
}

tw_result tw_server_respawn(tw_server *server, tw_person_id person, double seconds) {
    if (server == NULL || !(seconds >= 0 && seconds <= MAX_RESPAWN_SECONDS)) {
        return server_fail(server, TW_ERROR_ARGUMENT, "seconds: must be from 0 to %d",
                           MAX_RESPAWN_SECONDS);
    }
    const double ticks = round(seconds * level_tick_rate(world_level(server->game.world)));
    return match_respawn(server->game.match, view_id(person), (uint64_t)ticks)
               ? TW_OK
               : server_lacks_player(server, person);
}

tw_result tw_server_set_sight(tw_server *server, tw_person_id person, tw_boat_id boat,
                              uint32_t sight) {
    const bool for_spectators = server != NULL && person == TW_SPECTATORS;
    if (!for_spectators && !server_has_player(server, person, &(player_info){0})) {
        return server_lacks_player(server, person);
    }
    if (sight > TW_SIGHT_PINNED) {
        return server_fail(server, TW_ERROR_ARGUMENT, "sight: must be one of TW_SIGHT_*");
    }
    if (server_require(server, TW_KIND_BOAT, boat) != TW_OK) {
        return TW_ERROR_NOT_FOUND;
    }
    const bool is_set = for_spectators
                            ? match_set_spectators_visibility(server->game.match, view_id(boat),
                                                              (boat_visibility)sight)
                            : match_set_visibility(server->game.match, view_id(person),
                                                   view_id(boat), (boat_visibility)sight);
    return is_set
               ? TW_OK
               : server_fail(server, TW_ERROR_FULL,
                             "a player may have %d boats hidden or pinned, and %d of them pinned",
                             VISIBILITY_MAX_BOATS, VISIBILITY_MAX_PINNED);
}

tw_result tw_server_set_goal(tw_server *server, tw_person_id person, const tw_goal *goal) {
    tw_goal given = {0};
    if (server == NULL || (goal != NULL && !library_take(&given, sizeof given, goal))) {
        return server_fail(server, TW_ERROR_ARGUMENT, "goal: must have its size set");
    }
    if (given.type > TW_GOAL_ATTACK) {
        return server_fail(server, TW_ERROR_ARGUMENT, "type: must be one of TW_GOAL_*");
    }
    if (!server_has_or_is_none(server, TW_KIND_BOAT, given.boat)) {
        return TW_ERROR_NOT_FOUND;
    }
    const goal_message message = {.type = given.type,
                                  .boat = given.boat,
                                  .buttons = given.buttons,
                                  .at = {server_decimal(given.at[0]), server_decimal(given.at[1])},
                                  .range = server_decimal(given.range),
                                  .shot_speed = server_decimal(given.shot_speed)};
    sim_problem problem;
    if (!record_check(goal_message_schema(), &message, &problem)) {
        return server_fail_with(server, TW_ERROR_ARGUMENT, &problem);
    }
    return match_set_goal(server->game.match, view_id(person), &message)
               ? TW_OK
               : server_lacks_player(server, person);
}
