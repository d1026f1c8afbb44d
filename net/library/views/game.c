/* The public calls for what a game's rules send. */
#include "net/library/views/view.h"

#include <string.h>

tw_result tw_client_send_game_message(tw_client *client, const void *message, uint32_t size) {
    if (client == NULL || message == NULL || size == 0 || size > TW_GAME_MESSAGE_SIZE) {
        return TW_ERROR_ARGUMENT;
    }
    if (client->core == NULL || client->core->hello.spectator) {
        return TW_ERROR_UNSUPPORTED;
    }
    if (client->status.state != TW_STATE_PLAYING) {
        return TW_ERROR_NOT_READY;
    }
    return game_post(client->game, message, size) ? TW_OK : TW_ERROR_FULL;
}

tw_result tw_client_poll_game_message(tw_client *client, void *message, uint32_t capacity,
                                      uint32_t *size) {
    if (client == NULL || message == NULL || capacity < TW_GAME_MESSAGE_SIZE || size == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    client_game *game = client->game;
    if (game == NULL || game->read == game->received) {
        return TW_ERROR_EMPTY;
    }
    const game_letter *letter = &game->inbox[game->read++ % GAME_INBOX];
    memcpy(message, letter->data, *size = letter->size);
    return TW_OK;
}

tw_result tw_client_get_values(const tw_client *client, uint32_t kind, uint32_t id, int32_t *values,
                               uint32_t capacity) {
    if (client == NULL || kind >= VALUE_KINDS || values == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    const int32_t *held =
        client->game != NULL ? game_values_of(client->game, (entity_kind)kind, view_id(id)) : NULL;
    for (uint32_t i = 0; i < capacity && i < TW_VALUE_COUNT; i++) {
        values[i] = held != NULL ? held[i] : 0;
    }
    return TW_OK;
}

uint32_t tw_client_values_revision(const tw_client *client) {
    return client != NULL && client->game != NULL ? client->game->values_revision : 0;
}

uint32_t tw_client_count_projectiles(const tw_client *client) {
    return view_world(client) != NULL && client->game != NULL ? client->game->projectile_count : 0;
}

tw_result tw_client_get_projectile(const tw_client *client, uint32_t index,
                                   tw_projectile *projectile, uint32_t projectile_size) {
    if (index >= tw_client_count_projectiles(client)) {
        return view_failure(client);
    }
    const held_projectile *held = &client->game->projectiles[index];
    const launch_message *launch = &held->launch;
    const double launched = (double)launch->tick / (double)view_level(client)->tick_rate;
    tw_projectile out = {.id = (uint32_t)launch->id,
                         .kind = (uint32_t)launch->kind,
                         .flags = held->struck ? TW_PROJECTILE_STRUCK : 0,
                         .person = (uint32_t)launch->person,
                         .boat = (uint32_t)launch->boat,
                         .age = fmax(tw_client_match_time(client) - launched, 0)};
    const flight_point now = launch_follow(launch, out.age);
    memcpy(out.position, now.position, sizeof out.position);
    memcpy(out.velocity, now.velocity, sizeof out.velocity);
    real_decimals(out.origin, launch->from, 3);
    return library_give(projectile, projectile_size, &out, sizeof out);
}

tw_result tw_client_poll_landing(tw_client *client, tw_landing *landing, uint32_t landing_size) {
    if (client == NULL || landing == NULL || landing_size == 0) {
        return TW_ERROR_ARGUMENT;
    }
    client_game *game = client->game;
    if (game == NULL || game->landings_read == game->landed) {
        return TW_ERROR_EMPTY;
    }
    const landing_message *taken = &game->landings[game->landings_read++ % GAME_INBOX];
    tw_landing out = {.tick = (uint64_t)taken->tick,
                      .projectile = (uint32_t)taken->id,
                      .kind = (uint32_t)taken->kind,
                      .hit = (uint32_t)taken->hit,
                      .target = (uint32_t)taken->target};
    real_decimals(out.point, taken->point, 3);
    return library_give(landing, landing_size, &out, sizeof out);
}

tw_result tw_client_get_goal(const tw_client *client, tw_goal *goal, uint32_t goal_size) {
    if (client == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    const goal_message *held = client->game != NULL ? &client->game->goal : &(goal_message){0};
    tw_goal out = {.size = goal_size,
                   .type = (uint32_t)held->type,
                   .boat = (uint32_t)held->boat,
                   .buttons = (uint32_t)held->buttons,
                   .range = real_decimal(held->range),
                   .shot_speed = real_decimal(held->shot_speed)};
    real_decimals(out.at, held->at, 2);
    return library_give(goal, goal_size, &out, sizeof out);
}
