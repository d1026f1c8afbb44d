/* A transport of the game's own, which keeps its guarantees or breaks them. */
#include "sim/number/random.h"
#include "tests/server/transport/hosted_game.h"

#include <string.h>
#include <time.h>
#include <truewake/token.h>

#define KEY "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"

TestSuite(game_links, .init = folder_enter, .fini = game_close);

static random_stream noise = {1};

static bool is_same_lane(const wire_message *a, const wire_message *b) {
    return a->to_server == b->to_server && a->channel == b->channel;
}

/* All that an unreliable channel may do. */
static void lose_repeat_and_reorder(game_guest *guest, wire_message *message) {
    static wire_message held;
    const uint32_t fate = message->channel == TW_CHANNEL_UNRELIABLE ? random_below(&noise, 8) : 9;
    if (fate == 0) {
        held = *message;
    }
    if (fate == 1 || fate > 2) {
        guest_deliver(guest, message);
    }
    if (fate == 1 || (fate == 3 && is_same_lane(&held, message))) {
        guest_deliver(guest, fate == 1 ? message : &held);
    }
}

static game_guest *link_with(const char *key, const char *account) {
    char token[TW_TOKEN_SIZE] = "";
    const tw_token_desc desc = {.size = sizeof desc, .key = key, .account = account};
    cr_assert(key == NULL || tw_token_issue(&desc, token, sizeof token, NULL, 0) == TW_OK);
    return game_link((tw_client_desc){.token = token}, account);
}

static void expect_sound_play(const char *key) {
    game_open((tw_server_desc){.key = key});
    game_guest *ann = link_with(key, "steam:1");
    ann->fault = lose_repeat_and_reorder;
    guest_go(ann);
    game_run(2);
    for (int i = 1; i <= 10; i++) {
        guest_send(ann, i);
        game_run(0.5);
    }
    cr_expect(guest_sum(ann) == 55 && guest_boat(ann).speed > 3);
    cr_expect(guest_stats(ann).desyncs == 0 && game_status().malformed == 0 && ann->link != 0);
    game_end();
}

Test(game_links, rules_and_prediction_work_over_one_that_keeps_its_guarantees) {
    expect_sound_play(NULL);
    expect_sound_play(KEY);
}

/* ---- Breaches ---- */

typedef enum breach_kind {
    LOSE,
    REPEAT,
    REORDER,
    CUT,
    EMPTY,
    NOISE,
    SWELL,
    BREACH_KINDS
} breach_kind;

static breach_kind breach;
static wire_message lane;
static int seen;

static void break_one(game_guest *guest, wire_message *message) {
    static wire_message held;
    const int number = is_same_lane(message, &lane) ? ++seen : 0;
    if (number == 1 && (breach == LOSE || breach == REORDER)) {
        held = *message;
        return;
    }
    if (number == 1 && breach >= CUT) {
        message->size = breach == CUT     ? message->size - 1
                        : breach == EMPTY ? 0
                        : breach == SWELL ? sizeof message->data
                                          : message->size;
        for (uint32_t i = 0; breach == NOISE && i < message->size; i++) {
            message->data[i] = (uint8_t)random_next(&noise);
        }
    }
    guest_deliver(guest, message);
    if ((number == 1 && breach == REPEAT) || (number == 2 && breach == REORDER)) {
        guest_deliver(guest, breach == REPEAT ? message : &held);
    }
}

static void expect_closed_alone(const char *key) {
    game_open((tw_server_desc){.key = key});
    game_guest *victim = link_with(key, "victim");
    const game_guest *other = link_with(key, "other");
    game_run(1);
    victim->fault = break_one;
    seen = 0;
    for (int number = 1; number <= 100; number *= 10) {
        guest_send(victim, number);
        game_run(0.25);
    }
    /* A client drops what fails to decrypt, and dials again if that was reliable. */
    const bool is_dealt_with =
        key == NULL || lane.to_server ? victim->link == 0 && strstr(victim->why_closed, "altered")
        : lane.channel == TW_CHANNEL_RELIABLE ? tw_client_needs_transport(victim->client)
                                              : guest_stats(victim).malformed == 1;
    cr_expect(is_dealt_with, "breach %d of channel %u, to the %s, %s: %s", breach, lane.channel,
              lane.to_server ? "server" : "client", key != NULL ? "sealed" : "open",
              victim->why_closed);
    const int32_t sum = guest_sum(victim); /* Their place is kept. */
    cr_expect(sum == 0 || sum == 1 || sum == 11 || sum == 111,
              "the rules heard only a true beginning: %d", sum);
    cr_expect(other->link != 0 && guest_status(other).state == TW_STATE_PLAYING);
    game_end();
}

static void expect_each_breach_closes(const char *key) {
    for (int side = 0; side < 2; side++) {
        for (breach = 0; breach < BREACH_KINDS; breach++) {
            lane = (wire_message){.to_server = side, .channel = TW_CHANNEL_RELIABLE};
            expect_closed_alone(key);
            if (breach >= CUT) {
                lane.channel = TW_CHANNEL_UNRELIABLE;
                expect_closed_alone(key);
            }
        }
    }
}

Test(game_links, each_breach_closes_that_link_alone_with_a_reason) {
    expect_each_breach_closes(NULL);
}

Test(game_links, so_it_does_under_encryption) {
    expect_each_breach_closes(KEY);
}

Test(game_links, noise_in_place_of_a_hello_closes_it) {
    game_open((tw_server_desc){0});
    game_guest *guest = game_link((tw_client_desc){0}, NULL);
    guest->fault = break_one;
    breach = NOISE;
    lane = (wire_message){.to_server = true, .channel = TW_CHANNEL_RELIABLE};
    game_run(0.1);
    cr_expect(guest->link == 0 && guest->why_closed[0] != '\0');
    cr_expect_eq(guest_status(guest).state, TW_STATE_CLOSED);
}

/* ---- A link's life ---- */

Test(game_links, a_player_comes_back_on_a_new_link) {
    game_open((tw_server_desc){0});
    game_guest *ann = game_link((tw_client_desc){0}, NULL);
    game_run(1);
    const tw_person_id person = guest_status(ann).person;
    const tw_link_id old = ann->link;
    cr_assert(tw_server_close_link(game.server, old) == TW_OK);
    tw_client_transport_closed(ann->client);
    game_run(1);
    guest_redial(ann);
    game_run(1);
    guest_send(ann, 5);
    game_run(0.5);
    cr_expect(guest_status(ann).person == person && guest_sum(ann) == 5);
    cr_expect(ann->link != old && tw_server_close_link(game.server, old) == TW_ERROR_NOT_FOUND);
    cr_expect(tw_server_receive(game.server, old, 0, "x", 1) == TW_ERROR_NOT_FOUND);
}

Test(game_links, a_pause_drops_nobody) {
    game_open((tw_server_desc){0});
    const game_guest *ann = game_link((tw_client_desc){0}, NULL);
    game_run(1);
    tw_server_set_paused(game.server, 1);
    game_run(120);
    tw_server_set_paused(game.server, 0);
    guest_go(ann);
    game_run(5);
    cr_expect(ann->link != 0 && guest_status(ann).state == TW_STATE_PLAYING);
    tw_boat_view boat;
    tw_client_get_boat(tw_server_world(game.server), guest_status(ann).boat, &boat, sizeof boat);
    cr_expect(boat.speed > 3 && guest_stats(ann).desyncs == 0);
}

Test(game_links, a_stop_has_last_words_to_take) {
    game_open((tw_server_desc){0});
    const game_guest *ann = game_link((tw_client_desc){0}, NULL);
    game_run(1);
    cr_assert(tw_server_stop(game.server) == TW_OK);
    game_frame();
    cr_expect_eq(guest_status(ann).close_reason, TW_CLOSE_SERVER_STOPPED);
    cr_expect_str_eq(ann->why_closed, "the server has stopped");
}

Test(game_links, one_whose_messages_are_never_taken_is_closed) {
    game_open((tw_server_desc){0});
    const game_guest *ann = game_link((tw_client_desc){0}, NULL);
    game_run(1);
    static const char letter[TW_GAME_MESSAGE_SIZE];
    for (int tick = 0; tick < 9 * 60 && game_status().players > 0; tick++) {
        for (int i = 0; i < 200; i++) {
            tw_server_launch(game.server, &(tw_shot){sizeof(tw_shot), .seconds = 0.01}, NULL);
        }
        tw_server_send(game.server, 0, letter, sizeof letter);
        tw_server_tick(game.server);
    }
    game_frame();
    cr_expect_str_eq(ann->why_closed, "the game did not take the link's messages");
}

Test(game_links, bad_arguments_are_named) {
    game_open((tw_server_desc){0});
    tw_link_id link = 0;
    const tw_link_desc desc = {.size = sizeof desc, .address = "a\nb"};
    cr_expect(tw_server_open_link(game.server, &desc, &link) == TW_ERROR_ARGUMENT);
    cr_expect(strstr(tw_server_error(game.server), "address: "));
    cr_assert(tw_server_open_link(game.server, NULL, &link) == TW_OK);
    cr_expect(tw_server_receive(game.server, link, 2, "x", 1) == TW_ERROR_ARGUMENT);
    cr_expect(tw_server_receive(game.server, 0, 0, "x", 1) == TW_ERROR_NOT_FOUND);
    uint32_t channel = 0, size = 0;
    char small[16];
    cr_expect(tw_server_take_message(game.server, &link, &channel, small, sizeof small, &size) ==
              TW_ERROR_ARGUMENT);
}
