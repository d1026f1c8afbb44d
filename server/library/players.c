/* The public calls about players, and about the data that a game sends them. */
#include "server/library/server_state.h"

#include "net/library/views/view.h"

#include <stdio.h>

SAME(TW_SIGHT_USUAL, VISIBILITY_USUAL)
SAME(TW_SIGHT_HIDDEN, VISIBILITY_HIDDEN)
SAME(TW_SIGHT_PINNED, VISIBILITY_PINNED)

enum {
    MAX_RESPAWN_SECONDS = 86400
};

static tw_result no_player(tw_server *server, tw_person_id person) {
    return server_fail(server, server != NULL ? TW_ERROR_NOT_FOUND : TW_ERROR_ARGUMENT,
                       "no player has the id %u", person);
}

static bool has_player(tw_server *server, tw_person_id person, player_info *player) {
    return server != NULL && match_find_player(server->game.match, view_id(person), player);
}

static bool is_none_or_known(tw_server *server, uint32_t kind, uint32_t id) {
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
    if (!has_player(server, person, &found)) {
        return no_player(server, person);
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
               : no_player(server, person);
}

tw_result tw_server_set_sight(tw_server *server, tw_person_id person, tw_boat_id boat,
                              uint32_t sight) {
    const bool for_spectators = server != NULL && person == TW_SPECTATORS;
    if (!for_spectators && !has_player(server, person, &(player_info){0})) {
        return no_player(server, person);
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
    if (!is_none_or_known(server, TW_KIND_BOAT, given.boat)) {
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
               : no_player(server, person);
}

/* ---- A game's own data ---- */

tw_result tw_server_send(tw_server *server, tw_person_id person, const void *message,
                         uint32_t size) {
    if (server == NULL || message == NULL || size == 0 || size > TW_GAME_MESSAGE_SIZE) {
        return server_fail(server, TW_ERROR_ARGUMENT, "a message must have 1 to %d bytes, not %u",
                           TW_GAME_MESSAGE_SIZE, size);
    }
    if (person != 0 && !has_player(server, person, &(player_info){0})) {
        return no_player(server, person);
    }
    const tw_result result =
        match_send_game_message(server->game.match, view_id(person), message, size);
    if (result == TW_ERROR_FULL) {
        return server_fail(server, result, "over %d messages a second", GAME_SENDS_PER_SECOND);
    }
    return result == TW_OK ? result : server_fail(server, result, "the player is away");
}

static tw_result require_value(tw_server *server, uint32_t kind, uint32_t id, uint32_t index) {
    return index < TW_VALUE_COUNT ? server_require(server, kind, id)
                                  : server_fail(server, TW_ERROR_ARGUMENT,
                                                "index: must be from 0 to %d", TW_VALUE_COUNT - 1);
}

tw_result tw_server_set_value(tw_server *server, uint32_t kind, uint32_t id, uint32_t index,
                              int32_t value, uint32_t flags) {
    const tw_result result = require_value(server, kind, id, index);
    if (result != TW_OK) {
        return result;
    }
    return values_set(match_values(server->game.match), (entity_ref){(entity_kind)kind, (sim_id)id},
                      index, value, (flags & TW_VALUE_PRIVATE) != 0)
               ? TW_OK
               : server_fail(server, TW_ERROR_MEMORY, "out of memory");
}

tw_result tw_server_get_value(tw_server *server, uint32_t kind, uint32_t id, uint32_t index,
                              int32_t *value) {
    if (value == NULL) {
        return server_fail(server, TW_ERROR_ARGUMENT, "value: is null");
    }
    const tw_result result = require_value(server, kind, id, index);
    if (result == TW_OK) {
        const value_sheet *sheet = values_find(match_values(server->game.match),
                                               (entity_ref){(entity_kind)kind, (sim_id)id});
        *value = sheet != NULL ? sheet->values[AUDIENCE_OWNER][index] : 0;
    }
    return result;
}

tw_result tw_server_launch(tw_server *server, const tw_shot *shot, uint32_t *id) {
    tw_shot given;
    if (server == NULL || !library_take(&given, sizeof given, shot)) {
        return server_fail(server, TW_ERROR_ARGUMENT, "shot: must be given, with its size set");
    }
    if (given.reserved != 0) {
        return server_fail(server, TW_ERROR_ARGUMENT, "shot: " LIBRARY_UNKNOWN_BITS);
    }
    if (!is_none_or_known(server, TW_KIND_PERSON, given.person) ||
        !is_none_or_known(server, TW_KIND_BOAT, given.boat)) {
        return TW_ERROR_NOT_FOUND;
    }
    launch_message launch;
    record_init(launch_message_schema(), &launch);
    launch.id = 1;
    launch.tick = (int64_t)world_tick(server->game.world);
    launch.kind = given.kind;
    launch.person = given.person;
    launch.boat = given.boat;
    launch.passes = given.passes;
    launch.gravity = server_decimal(given.gravity);
    launch.seconds = given.seconds != 0 ? server_decimal(given.seconds) : launch.seconds;
    launch.damage = server_decimal(given.damage);
    for (int axis = 0; axis < 3; axis++) {
        launch.from[axis] = server_decimal(given.from[axis]);
        launch.velocity[axis] = server_decimal(given.velocity[axis]);
    }
    sim_problem problem;
    if (!record_check(launch_message_schema(), &launch, &problem)) {
        return server_fail_with(server, TW_ERROR_ARGUMENT, &problem);
    }
    if (!projectiles_launch(&server->game.projectiles, server->game.match, &launch)) {
        return server_fail(server, TW_ERROR_FULL, "%d projectiles are in flight already",
                           GAME_MAX_PROJECTILES);
    }
    if (id != NULL) {
        *id = (uint32_t)launch.id;
    }
    return TW_OK;
}
