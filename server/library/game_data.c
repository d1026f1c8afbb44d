/* The public calls that send a game's own data to its players: messages, values and projectiles. */
#include "server/library/server_state.h"

#include "net/library/views/view.h"

tw_result tw_server_send(tw_server *server, tw_person_id person, const void *message,
                         uint32_t size) {
    if (server == NULL || message == NULL || size == 0 || size > TW_GAME_MESSAGE_SIZE) {
        return server_fail(server, TW_ERROR_ARGUMENT, "a message must have 1 to %d bytes, not %u",
                           TW_GAME_MESSAGE_SIZE, size);
    }
    if (person != 0 && !server_has_player(server, person, &(player_info){0})) {
        return server_lacks_player(server, person);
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
    if (!server_has_or_is_none(server, TW_KIND_PERSON, given.person) ||
        !server_has_or_is_none(server, TW_KIND_BOAT, given.boat)) {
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
