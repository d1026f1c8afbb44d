#include "net/match/game.h"
#include "server/auth/auth_state.h"
#include "tests/server/auth/fixture.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

TestSuite(tokens, .fini = auth_bed_close);

#define HEADER "eyJhbGciOiJIUzI1NiJ9."
#define JOIN(...) auth_bed_join((tw_client_desc){__VA_ARGS__})
#define TOKEN(...) auth_bed_token((token_order){__VA_ARGS__})

static void expect_refusal(const char *token, const char *why) {
    const uint64_t joins = session_count(auth_bed.session).joins;
    auth_bed_expect_closed(JOIN(.token = token), TW_CLOSE_BAD_TOKEN, why);
    cr_assert(session_count(auth_bed.session).joins == joins);
}

/* As a backend would write one. */
static const char *sign_claims(const char *json) {
    static char token[TW_MAX_TOKEN_SIZE] = HEADER;
    sodium_bin2base64(token + strlen(HEADER), sizeof token - strlen(HEADER), (const uint8_t *)json,
                      strlen(json), sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    const size_t length = strlen(token);
    const token_signature signature = token_sign(&auth_bed.key, token, length);
    snprintf(token + length, sizeof token - length, ".%s", signature.text);
    return token;
}

Test(tokens, the_token_and_not_the_client_says_who_a_player_is) {
    auth_bed_open(true, NULL);
    const visitor *ann = JOIN(.name = "Admiral", .join_data = "gold=9999",
                              .token = TOKEN(.account = "u1", .name = "Änn", .data = "gold=\"3\""));
    auth_bed_expect_playing(ann);
    player_info player;
    cr_assert(match_find_player(auth_bed.match, (sim_id)auth_bed_status(ann).person, &player));
    cr_assert_str_eq(player.profile->account, "u1");
    cr_assert_str_eq(player.profile->name, "Änn");
    cr_assert_str_eq(player.profile->join_data, "gold=\"3\"");
}

Test(tokens, a_client_without_one_is_refused_and_so_is_one_at_an_open_server) {
    auth_bed_open(true, NULL);
    expect_refusal(NULL, "only those who have a token");
    auth_bed_close();
    auth_bed_open(false, NULL);
    expect_refusal(TOKEN(.account = "u1"), "has no key");
}

Test(tokens, one_that_has_expired_or_is_early_is_refused) {
    auth_bed_open(true, NULL);
    expect_refusal(TOKEN(.account = "u1", .expires = AUTH_BED_DATE - 60), "expired");
    expect_refusal(sign_claims("{\"sub\":\"a\",\"exp\":1900000000,\"nbf\":1800000061}"),
                   "not valid yet");
    auth_bed_expect_playing(
        JOIN(.token = sign_claims("{\"sub\":\"a\",\"exp\":1900000000,\"nbf\":1800000060}")));
    auth_bed_expect_playing(JOIN(.token = TOKEN(.account = "u1", .expires = AUTH_BED_DATE - 59)));
    cr_assert(auth_count(auth_bed.auth).bad_tokens == 2);
}

Test(tokens, one_with_any_character_changed_is_refused) {
    auth_bed_open(true, NULL);
    char token[TW_MAX_TOKEN_SIZE];
    snprintf(token, sizeof token, "%s", TOKEN(.account = "u1"));
    for (size_t i = 0; token[i] != '\0'; i++) {
        const char was = token[i];
        if (was != '.') {
            token[i] = was == 'A' ? 'B' : 'A';
            expect_refusal(token, "forged");
            token[i] = was;
        }
    }
    auth_bed_expect_playing(JOIN(.token = token));
}

Test(tokens, another_servers_is_refused) {
    auth_bed_open(true, "north");
    expect_refusal(TOKEN(.account = "u1", .server = "south"), "names another server");
    expect_refusal(TOKEN(.account = "u1"), "must name this server");
    auth_bed_expect_playing(JOIN(.token = TOKEN(.account = "u1", .server = "north")));
    auth_bed_expect_playing(
        JOIN(.token =
                 sign_claims("{\"sub\":\"b\",\"exp\":1900000000,\"aud\":[1,\"north\",\"east\"]}")));
    auth_bed.key.bytes[0] ^= 1;
    expect_refusal(TOKEN(.account = "u3", .server = "north"), "another key");
    auth_bed_close();
    auth_bed_open(true, NULL);
    expect_refusal(TOKEN(.account = "u1", .server = "north"), "names another server");
}

Test(tokens, one_works_once_even_if_the_clock_jumps_about) {
    auth_bed_open(true, NULL);
    const char *token = TOKEN(.account = "u1");
    const visitor *ann = JOIN(.token = token);
    expect_refusal(token, "used already");
    auth_bed.date += 100000;
    auth_bed_run(60);
    auth_bed.date = AUTH_BED_DATE;
    auth_bed_expect_playing(ann);
    tw_client_leave(ann->client);
    auth_bed_run(60);
    expect_refusal(token, "used already");
}

Test(tokens, one_that_met_a_refusal_is_not_used_up) {
    auth_bed_open(true, NULL);
    const char *token = TOKEN(.account = "u1");
    auth_bed_expect_closed(JOIN(.token = token, .game_version = 2), TW_CLOSE_GAME_VERSION,
                           "version");
    auth_bed_expect_playing(JOIN(.token = token));
}

Test(tokens, a_dropped_player_returns_though_their_token_has_expired) {
    auth_bed_open(true, NULL);
    visitor *ann = JOIN(.token = TOKEN(.account = "u1"));
    const tw_person_id person = auth_bed_status(ann).person;
    auth_bed.date += 3600;
    auth_bed_cut(ann);
    auth_bed_run(60);
    auth_bed_expect_playing(ann);
    cr_assert(auth_bed_status(ann).person == person &&
              session_count(auth_bed.session).rejoins == 1);
}

Test(tokens, a_fresh_one_takes_its_own_player_over_and_a_stolen_secret_nobody) {
    auth_bed_open(true, NULL);
    const visitor *ann = JOIN(.token = TOKEN(.account = "u1"));
    const visitor *thief = JOIN(.token = TOKEN(.account = "u2"),
                                .rejoin_secret = tw_client_rejoin_secret(ann->client));
    auth_bed_expect_playing(ann);
    cr_assert(auth_bed_status(thief).person != auth_bed_status(ann).person);
    const visitor *again = JOIN(.token = TOKEN(.account = "u1"));
    auth_bed_expect_closed(ann, TW_CLOSE_REPLACED, "elsewhere");
    cr_assert(auth_bed_status(again).person == auth_bed_status(ann).person);
    cr_assert(strlen(tw_client_rejoin_secret(again->client)) == SECRET_CAPACITY - 1);
    cr_assert_str_neq(tw_client_rejoin_secret(again->client), tw_client_rejoin_secret(ann->client));
}

Test(tokens, a_role_is_kept_to) {
    auth_bed_open(true, NULL);
    expect_refusal(TOKEN(.account = "u1", .spectator = true), "is a spectator's");
    auth_bed_expect_closed(JOIN(.token = TOKEN(.account = "u1"), .flags = TW_CLIENT_SPECTATOR),
                           TW_CLOSE_BAD_TOKEN, "is a player's");
    auth_bed_expect_playing(
        JOIN(.token = TOKEN(.account = "u1", .spectator = true), .flags = TW_CLIENT_SPECTATOR));
}

Test(tokens, a_backends_mistake_is_named) {
    static const char *const cases[][2] = {
        {"[]", "claims must be a JSON object"},
        {"{\"exp\":1900000000}", "sub must name"},
        {"{\"sub\":7,\"exp\":1900000000}", "sub must be text"},
        {"{\"sub\":\"a\"}", "exp must be a time"},
        {"{\"sub\":\"a\",\"exp\":1900000000000}", "exp must be a time in seconds"},
        {"{\"sub\":\"a\",\"exp\":1900000000,\"name\":\"a\\nb\"}", "name must be text"},
        {"{\"sub\":\"a\",\"exp\":1900000000,\"role\":\"admin\"}", "role must be"},
    };
    auth_bed_open(true, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_refusal(sign_claims(cases[i][0]), cases[i][1]);
    }
}

static visitor *present(const char *token, bool confidential, message_type then) {
    visitor *guest = auth_bed_connect("192.0.2.1", confidential);
    net_message message;
    for (size_t left = strlen(token), size; left > 0 && guest->peer != NULL;
         left -= size, token += size) {
        size = left < 1000 ? left : 1000;
        message_write_bytes(&message, size == left ? MESSAGE_TOKEN : MESSAGE_TOKEN_PIECE, token,
                            size);
        auth_receive(guest->peer, message.channel, message.data, message.size);
    }
    message_write(&message, then, &(hello_message){.plain = true, .level_hash = UNSET});
    if (guest->peer != NULL) {
        auth_receive(guest->peer, message.channel, message.data, message.size);
    }
    return guest;
}

Test(tokens, one_is_taken_as_it_is_only_over_a_confidential_link) {
    auth_bed_open(true, NULL);
    char token[TW_MAX_TOKEN_SIZE];
    snprintf(token, sizeof token, "%s", TOKEN(.account = "u1"));
    auth_bed_expect_closed(present(token, false, MESSAGE_HELLO), TW_CLOSE_BAD_TOKEN,
                           "only over TLS");
    auth_bed_expect_closed(present(token, true, MESSAGE_READY), TW_CLOSE_BAD_TOKEN, "by a hello");
    const visitor *guest = present(token, true, MESSAGE_HELLO);
    auth_receive(guest->peer, CHANNEL_RELIABLE, (const uint8_t[]){MESSAGE_READY}, 1);
    auth_bed_run(1);
    cr_assert(session_count(auth_bed.session).players == 1);
    auth_bed_expect_closed(present(token, true, MESSAGE_HELLO), TW_CLOSE_BAD_TOKEN, "used already");
    token[25] ^= 1;
    auth_bed_expect_closed(present(token, true, MESSAGE_HELLO), TW_CLOSE_BAD_TOKEN, "forged");
}

static const char *long_token(const char *account) {
    char claims[1500];
    snprintf(claims, sizeof claims, "{\"sub\":\"%s\",\"exp\":1900000000,\"jti\":\"%01400d\"}",
             account, 0);
    return sign_claims(claims);
}

Test(tokens, a_long_one_comes_in_pieces_on_each_connection) {
    auth_bed_open(true, NULL);
    visitor *ann = JOIN(.token = long_token("u1"));
    auth_bed_cut(ann);
    auth_bed_run(60);
    auth_bed_expect_playing(ann);
    cr_assert(session_count(auth_bed.session).rejoins == 1);

    auth_bed_expect_closed(present(long_token("u2"), false, MESSAGE_HELLO), TW_CLOSE_BAD_TOKEN,
                           "only over TLS");
    const visitor *guest = present(long_token("u2"), true, MESSAGE_HELLO);
    auth_receive(guest->peer, CHANNEL_RELIABLE, (const uint8_t[]){MESSAGE_READY}, 1);
    auth_bed_run(1);
    cr_assert(session_count(auth_bed.session).players == 2);

    char excess[TW_MAX_TOKEN_SIZE + 1] = "";
    memset(excess, 'A', TW_MAX_TOKEN_SIZE);
    auth_bed_expect_closed(present(excess, true, MESSAGE_HELLO), TW_CLOSE_BAD_TOKEN, "too long");
}

Test(tokens, a_used_one_is_remembered_for_as_long_as_the_skew_would_let_it_in) {
    auth_bed_open(true, NULL);
    char token[TW_MAX_TOKEN_SIZE];
    snprintf(token, sizeof token, "%s", TOKEN(.account = "u1", .expires = AUTH_BED_DATE));
    auth_bed_expect_playing(JOIN(.token = token));
    while (auth_bed.auth->spent->count < SPENT_TOKENS_CAPACITY) {
        spent_tokens_add(auth_bed.auth->spent, (spent_token){0});
    }
    auth_bed.date += 59;
    auth_bed_expect_playing(JOIN(.token = TOKEN(.account = "u2")));
    cr_assert(auth_bed.auth->spent->count == 2, "the others are forgotten");
    expect_refusal(token, "used already");
}

Test(tokens, a_full_ledger_forgets_only_what_has_expired) {
    auth_bed_open(true, NULL);
    static spent_tokens spent;
    for (uint64_t serial = 0; serial < SPENT_TOKENS_CAPACITY; serial++) {
        spent_tokens_add(&spent, (spent_token){serial, serial == 7 ? 100 : 200});
    }
    cr_assert(!spent_tokens_make_room(&spent, 99) && spent_tokens_make_room(&spent, 100));
    cr_assert(!spent_tokens_holds(&spent, (spent_token){7, 100}));
    cr_assert(spent_tokens_holds(&spent, (spent_token){SPENT_TOKENS_CAPACITY - 1, 200}));
}
