/* Each stock game, stopped and resumed at random ticks, against the same game played straight
 * through. Bots play it once, and their inputs are then given again, each at its own tick. */
#include "net/protocol/input_packet.h"
#include "server/bots/behaviour.h"
#include "sim/number/random.h"
#include "tests/server/fixture.h"
#include "tools/testbed/server_host.h"

#include <stdlib.h>

enum {
    PLAYERS = 4,
    MOST_TICKS = 600 * 60,
    TRADE_TICKS = 150 * 60, /* Enough for each to sell a cargo. */
    RESTARTS = 12,
    RULES_SEED = 5,
    OUTCOME_CAPACITY = 2048,
};

typedef struct player_turn {
    sim_input input;
    game_input game; /* Its buttons are those that went down in this tick. */
    bool presses[PRESS_BUTTON_COUNT];
} player_turn;

typedef struct game_log {
    uint32_t players;
    tw_person_id people[PLAYERS];
    uint64_t join_ticks[PLAYERS];
    char names[PLAYERS][TW_NAME_SIZE];
    uint64_t ticks;
    player_turn turns[MOST_TICKS][PLAYERS];
    uint64_t hashes[MOST_TICKS];
    bool eventful[MOST_TICKS]; /* The rules heard of something in that tick. */
    char result[OUTCOME_CAPACITY];
} game_log;

static game_log played;

TestSuite(unbroken, .init = folder_enter, .fini = stage_close);

/* The result, each player's first score, and the store. Guests' accounts differ from one playing to
 * the next, so purses count only by that score. */
static void describe_outcome(char outcome[OUTCOME_CAPACITY]) {
    FILE *out = fmemopen(outcome, OUTCOME_CAPACITY, "w");
    cr_assert(out != NULL);
    fputs(stage_status().result != NULL ? stage_status().result : "", out);
    for (uint32_t i = 0; i < played.players; i++) {
        int32_t value = 0;
        tw_server_get_value(stage.server, TW_KIND_PERSON, played.people[i], 0, &value);
        fprintf(out, " %d", value);
    }
    for (char key[TW_STORE_KEY_SIZE] = "";
         tw_server_next_key(stage.server, NULL, key, key, sizeof key) == TW_OK;) {
        const void *value = NULL;
        cr_assert(tw_server_read_key(stage.server, key, &value, &(uint32_t){0}) == TW_OK);
        fputs(strstr(key, "purse/") == NULL ? value : "", out);
    }
    cr_assert(fclose(out) == 0, "the outcome is too long");
}

/* ---- Played by bots ---- */

static void note_event(void *context, tw_server *server, const tw_server_event *event) {
    (void)context, (void)server;
    played.eventful[played.ticks] |= event->type != TW_EVENT_BUTTON;
    if (event->type == TW_EVENT_JOIN) {
        snprintf(played.names[played.players], TW_NAME_SIZE, "%s", event->name);
        played.join_ticks[played.players] = played.ticks;
        played.people[played.players++] = event->person;
    }
    for (uint32_t i = 0; i < played.players; i++) {
        player_turn *turn = &played.turns[played.ticks][i];
        if (event->person == played.people[i]) {
            turn->presses[PRESS_USE] |= event->type == TW_EVENT_USE;
            turn->presses[PRESS_JUMP] |= event->type == TW_EVENT_JUMP;
            turn->game.buttons |= (uint16_t)event->buttons;
        }
    }
}

static void note_turns(void) {
    for (uint32_t i = 0; i < played.players; i++) {
        player_turn *turn = &played.turns[played.ticks][i];
        sim_person person;
        player_info player;
        cr_assert(world_get_person(match_world(story.match), (sim_id)played.people[i], &person));
        cr_assert(match_find_player(story.match, person.id, &player));
        turn->input = person_input(&person);
        turn->game.heading = player.input.heading;
        turn->game.pitch = player.input.pitch;
    }
}

/* `last_tick` is for a game that never ends, or else 0. */
static void play_with_bots(const char *level, uint64_t last_tick) {
    stage_open((stage_desc){.hooks.event = note_event,
                            .server = {.level = level, .rules_seed = RULES_SEED}});
    played.ticks = story_tick();
    bot_behaviour skippers[PLAYERS];
    for (uint32_t i = 0; i < PLAYERS; i++) {
        char name[] = {(char)('A' + i), '\0'};
        skippers[i] = behaviour_make(i + 1, PILOT_KEYS, MOOD_MIXED);
        testbed_join(story.bed, &(tw_client_desc){.size = sizeof(tw_client_desc), .name = name});
    }
    for (; last_tick != 0 ? played.ticks < last_tick : stage_status().result == NULL;
         played.ticks++) {
        cr_assert(played.ticks < MOST_TICKS, "the game never ended");
        for (uint32_t i = 0; i < PLAYERS; i++) {
            const testbed_player *bot = story_player(i);
            story_hold(bot, behaviour_play(&skippers[i], bot->client, bot->now_seconds));
        }
        testbed_tick(story.bed);
        note_turns();
        played.hashes[played.ticks] = tw_server_hash(stage.server);
    }
    describe_outcome(played.result);
    stage_end();
}

/* ---- Played again, by clients that have no lag ---- */

typedef struct puppet {
    session_connection *peer;
    char secret[SECRET_CAPACITY];
    input_packet packet;
} puppet;

static void keep_secret(void *context, net_channel channel, const uint8_t *data, size_t size) {
    (void)channel;
    welcome_message welcome;
    if (data[0] == MESSAGE_WELCOME &&
        message_read(&(byte_reader){data, size, 1, false}, MESSAGE_WELCOME, &welcome, NULL)) {
        memcpy(((puppet *)context)->secret, welcome.secret, SECRET_CAPACITY);
    }
}

static void forget_peer(void *context, const char *why) {
    (void)why;
    ((puppet *)context)->peer = NULL;
}

static void say(const puppet *client, const net_message *message) {
    connection_receive(client->peer, message->channel, message->data, message->size);
}

static void connect_puppet(puppet *client, const char *name) {
    client->packet = (input_packet){0};
    client->peer = session_connect(
        story.session, &(net_link){.context = client, .send = keep_secret, .close = forget_peer});
    hello_message hello = {.physics = INT32_MAX, .level_hash = UNSET, .light = 1};
    snprintf(hello.name, sizeof hello.name, "%s", name);
    memcpy(hello.secret, client->secret, sizeof hello.secret);
    net_message message;
    message_write(&message, MESSAGE_HELLO, &hello);
    say(client, &message);
    message_write(&message, MESSAGE_READY, NULL);
    say(client, &message);
}

static void give_turn(puppet *client, const player_turn *turn, uint64_t tick) {
    input_packet *packet = &client->packet;
    packet->sequence++;
    packet->end_tick = tick + 1;
    packet->input_count = 1;
    packet->inputs[0] = turn->input;
    packet->first_press = (uint16_t)(packet->first_press + packet->press_count);
    packet->press_count = 0;
    for (press_button button = 0; button < PRESS_BUTTON_COUNT; button++) {
        if (turn->presses[button]) {
            packet->presses[packet->press_count++] = (button_press){button, tick};
        }
    }
    packet->game.first = (uint16_t)(packet->game.first + packet->game.count);
    packet->game.count = 1;
    packet->game.items[0] = (game_change){tick, turn->game};
    net_message message;
    input_packet_write(packet, &message);
    say(client, &message);
}

/* Half the stops come right after a step whose events the rules have yet to hear. */
static void choose_stops(bool stops[MOST_TICKS], random_stream *random) {
    for (int i = 0; i < RESTARTS; i++) {
        uint64_t tick = 1 + random_below(random, (uint32_t)played.ticks - 1);
        while (i % 2 == 0 && tick + 1 < played.ticks && !played.eventful[tick]) {
            tick++;
        }
        stops[tick] = true;
    }
}

static void expect_the_same_through_restarts(const char *level, uint64_t seed, uint64_t last_tick) {
    play_with_bots(level, last_tick);
    static bool stops[MOST_TICKS];
    choose_stops(stops, &(random_stream){seed});
    const stage_desc desc = {
        .server = {
            .level = level, .resume = "saves", .record_dir = "saves", .rules_seed = RULES_SEED}};
    stage_open(desc);
    puppet puppets[PLAYERS] = {0};
    for (uint64_t tick = story_tick(); tick < played.ticks; tick++) {
        if (stops[tick]) {
            stage_end();
            stage_open(desc);
            cr_assert_eq(story_tick(), tick);
        }
        /* In the other order after a restart, since no client can count on being first. */
        for (uint32_t n = 0; n < PLAYERS; n++) {
            const uint32_t i =
                stops[tick] && tick > played.join_ticks[PLAYERS - 1] ? PLAYERS - 1 - n : n;
            if (tick >= played.join_ticks[i] && puppets[i].peer == NULL) {
                connect_puppet(&puppets[i], played.names[i]);
            }
            if (tick > played.join_ticks[i]) {
                give_turn(&puppets[i], &played.turns[tick][i], tick);
            }
        }
        tw_server_tick(stage.server);
        cr_assert_eq(tw_server_hash(stage.server), played.hashes[tick],
                     "%s differs in tick %llu: %s", level, (unsigned long long)tick, stage.log);
    }
    char outcome[OUTCOME_CAPACITY];
    describe_outcome(outcome);
    cr_assert_str_eq(outcome, played.result);
    stage_end();
}

Test(unbroken, at_length_the_regatta_comes_out_the_same) {
    expect_the_same_through_restarts("regatta", 1, 0);
}

Test(unbroken, the_duel_comes_out_the_same) {
    expect_the_same_through_restarts("duel", 2, 0);
}

Test(unbroken, at_length_the_salvage_comes_out_the_same) {
    expect_the_same_through_restarts("salvage", 3, 0);
}

Test(unbroken, at_length_trade_comes_out_the_same) {
    expect_the_same_through_restarts("trade", 4, TRADE_TICKS);
}
