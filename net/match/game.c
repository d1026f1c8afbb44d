/* A game's own data on its way from the rules to the players. */
#include "net/match/match_state.h"

#include <string.h>

/* ---- Players ---- */

bool match_find_player(const server_match *match, sim_id person, player_info *info) {
    const match_player *player = match_player_of(match, person);
    if (player != NULL) {
        *info = player_describe(match, player);
    }
    return player != NULL;
}

uint32_t match_list_players(const server_match *match, uint32_t *people, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_PERSON); i++) {
        const sim_id person = world_id_at(match->world, ENTITY_PERSON, i);
        const match_player *player = match_player_of(match, person);
        if (player != NULL && player->stage != PLAYER_LEAVING && count++ < capacity) {
            people[count - 1] = (uint32_t)person;
        }
    }
    return count;
}

bool match_set_goal(server_match *match, sim_id person, const goal_message *goal) {
    match_player *player = match_player_of(match, person);
    if (player != NULL && memcmp(goal, &player->goal, sizeof *goal) != 0) {
        player->goal = *goal;
        if (player->viewer != NULL) {
            player->viewer->unsent_goal = &player->goal;
        }
    }
    return player != NULL;
}

bool match_hold_input(server_match *match, sim_id person, sim_input input) {
    match_game *game = &match->game;
    uint32_t at = 0;
    while (at < game->held_count && game->held[at].person != person) {
        at++;
    }
    if (at < SPARE_PEOPLE) {
        game->held[at] = (held_input){person, input};
        game->held_count += at == game->held_count;
    }
    return at < SPARE_PEOPLE;
}

/* ---- Sending ---- */

static void journal_news(void *context, const net_message *message) {
    const match_journal *journal = &((const server_match *)context)->desc.journal;
    if (journal->news != NULL) {
        journal->news(journal->context, message->data, message->size);
    }
}

void match_send_near(server_match *match, const net_message *message, vec3 point, int64_t radius) {
    if (match->replication != NULL) {
        replication_send_near(match->replication, message, point, radius);
    }
    journal_news(match, message);
}

tw_result match_send_game_message(server_match *match, sim_id person, const void *data,
                                  size_t size) {
    match_player *player = match_player_of(match, person);
    if (person != 0 && (player == NULL || player->viewer == NULL)) {
        return TW_ERROR_NOT_READY;
    }
    if (!rate_limit_take(player != NULL ? &player->sending : &match->game.broadcasting,
                         match_seconds(match), GAME_SENDS_PER_SECOND, GAME_SENDS_PER_SECOND)) {
        return TW_ERROR_FULL;
    }
    net_message message;
    game_message_write(&message, data, size);
    if (player != NULL) {
        viewer_send(player->viewer, &message);
    } else {
        match_send_near(match, &message, (vec3){0}, INT32_MAX);
    }
    return TW_OK;
}

value_board *match_values(server_match *match) {
    return &match->game.values;
}

void game_tell_journal(server_match *match) {
    if (match->game.values.revision > match->game.journal_reader.revision) {
        values_tell(&match->game.values, &match->game.journal_reader,
                    &(value_order){match->world, .context = match, .send = journal_news});
    }
}
