/* A game's own data on its way between the rules and the players. */
#include "net/match/match_state.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* An honest client keeps to the rate, but a stalled link delivers its messages in a heap. */
    RECEIVE_BURST = 10 * GAME_MESSAGES_PER_SECOND,
};

double match_seconds(const server_match *match) {
    return (double)(world_tick(match->world) - match->desc.tick) / match->tick_rate;
}

/* ---- Players ---- */

static bool is_player(const match_peer *peer, sim_id person) {
    return peer->stage != PEER_FREE && peer->person == person;
}

match_peer *game_peer_of(const server_match *match, sim_id person) {
    match_peer *peer = person > 0 ? match->peer_of_slot[id_slot(person)] : NULL;
    return peer != NULL && is_player(peer, person) ? peer : NULL;
}

void game_give_person(server_match *match, match_peer *peer, sim_id person) {
    peer->person = person;
    if (person != 0) {
        match->peer_of_slot[id_slot(person)] = peer;
    }
}

match_player game_describe_player(const server_match *match, const match_peer *peer) {
    const input_queue *inputs = &peer->inputs;
    match_player player = {.person = peer->person,
                           .id = peer->account,
                           .name = peer->name,
                           .join_data = peer->game.join_data,
                           .connected = peer->stage == PEER_PLAYING || peer->stage == PEER_READY,
                           .input = inputs->game.held};
    if (input_queue_is_stale(inputs, world_tick(match->world), match->tick_rate)) {
        player.input.buttons = 0;
    }
    return player;
}

bool match_find_player(server_match *match, sim_id person, match_player *player) {
    const match_peer *peer = game_peer_of(match, person);
    if (peer != NULL) {
        *player = game_describe_player(match, peer);
    }
    return peer != NULL;
}

uint32_t match_list_players(const server_match *match, uint32_t *people, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_PERSON); i++) {
        const match_peer *peer = game_peer_of(match, world_id_at(match->world, ENTITY_PERSON, i));
        if (peer != NULL && peer->stage != PEER_DEPARTED && count++ < capacity) {
            people[count - 1] = (uint32_t)peer->person;
        }
    }
    return count;
}

void game_forget_peer(match_peer *peer) {
    free(peer->game.bias);
}

bool match_set_goal(server_match *match, sim_id person, const goal_message *goal) {
    match_peer *peer = game_peer_of(match, person);
    if (peer != NULL && memcmp(goal, &peer->game.goal, sizeof *goal) != 0) {
        peer->game.goal = *goal;
        peer->goal_is_news = true;
    }
    return peer != NULL;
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

/* ---- Receiving ---- */

bool game_take_letter(server_match *match, match_peer *peer, byte_reader *reader) {
    const size_t size = bytes_left(reader);
    if (size == 0 || size > TW_GAME_MESSAGE_SIZE) {
        return false;
    }
    if (rate_limit_take(&peer->game.receiving, match_seconds(match), GAME_MESSAGES_PER_SECOND,
                        RECEIVE_BURST)) {
        const match_event event = {MATCH_MESSAGE, .data = bytes_get(reader, size), .size = size};
        match_announce(match, event, peer);
    } else {
        match->counters.excess_messages++;
    }
    return true;
}

void game_take_buttons(server_match *match, match_peer *peer) {
    const uint16_t pressed =
        game_input_take(&peer->inputs.game, world_tick(match->world), INPUT_MAX_LEAD_TICKS);
    if (pressed != 0) {
        match_announce(match, (match_event){MATCH_BUTTON, .buttons = pressed}, peer);
    }
}

/* ---- Sending ---- */

static void journal_news(void *context, const net_message *message) {
    const match_journal *journal = &((const server_match *)context)->desc.journal;
    if (journal->news != NULL) {
        journal->news(journal->context, message->data, message->size);
    }
}

void match_send_near(server_match *match, const net_message *message, vec3 point, int64_t radius) {
    const int64_t reach =
        radius + decimal_to_fixed(level_describe(match->desc.level)->view_distance, 16);
    for (uint32_t i = 0; i < match->peer_count; i++) {
        const match_peer *peer = match->peers[i];
        if (peer->stage == PEER_PLAYING && fixed_abs(peer->viewer.x - point.x) <= reach &&
            fixed_abs(peer->viewer.z - point.z) <= reach) {
            peer_send(match, peer, message);
        }
    }
    journal_news(match, message);
}

tw_result match_send_game_message(server_match *match, sim_id person, const void *data,
                                  size_t size) {
    match_peer *peer = game_peer_of(match, person);
    if (person != 0 && (peer == NULL || peer->stage != PEER_PLAYING)) {
        return TW_ERROR_NOT_READY;
    }
    if (!rate_limit_take(peer != NULL ? &peer->game.sending : &match->game.broadcasting,
                         match_seconds(match), GAME_SENDS_PER_SECOND, GAME_SENDS_PER_SECOND)) {
        return TW_ERROR_FULL;
    }
    net_message message;
    game_message_write(&message, data, size);
    if (peer != NULL) {
        peer_send(match, peer, &message);
    } else {
        match_send_near(match, &message, (vec3){0}, INT32_MAX);
    }
    return TW_OK;
}

value_board *match_values(server_match *match) {
    return &match->game.values;
}

typedef struct addressee {
    server_match *match;
    const match_peer *peer;
} addressee;

static void send_to(void *context, const net_message *message) {
    const addressee *to = context;
    peer_send(to->match, to->peer, message);
}

void game_tell_peer(server_match *match, match_peer *peer) {
    if (match->game.values.revision > 0) {
        values_tell(&match->game.values, &peer->values,
                    &(value_order){match->world, peer->person, view_log_newest(&peer->viewer.views),
                                   &(addressee){match, peer}, send_to});
    }
    if (peer->goal_is_news) {
        peer_send_record(match, peer, MESSAGE_GOAL, &peer->game.goal);
        peer->goal_is_news = false;
    }
}

void game_tell_journal(server_match *match) {
    if (match->game.values.revision > match->game.journal_reader.revision) {
        values_tell(&match->game.values, &match->game.journal_reader,
                    &(value_order){match->world, .context = match, .send = journal_news});
    }
}
