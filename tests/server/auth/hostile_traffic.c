/* What one who can read and change packets, or send any number of them, achieves. */
#include "tests/server/auth/fixture.h"

#include <string.h>

TestSuite(auth, .fini = auth_bed_close);

static visitor *join_as(const char *player) {
    return auth_bed_join(
        (tw_client_desc){.token = auth_bed_token((token_order){.account = player})});
}

static void steer(const visitor *guest, double throttle, double rudder) {
    tw_client_set_input(guest->client,
                        &(tw_input){sizeof(tw_input), .throttle = throttle, .rudder = rudder});
}

static tw_client_stats stats_of(const visitor *guest) {
    tw_client_stats stats;
    tw_client_get_stats(guest->client, &stats, sizeof stats);
    return stats;
}

static uint64_t meddlings[2];

/* Before each unreliable message come an altered copy, and the one before it again. */
static void meddle(visitor *guest, bool to_server, net_message *message) {
    static net_message earlier[2];
    if (message->channel != CHANNEL_UNRELIABLE) {
        return;
    }
    net_message forgeries[2] = {*message, earlier[to_server]};
    forgeries[0].data[meddlings[to_server] % message->size] ^=
        (uint8_t)(1 << meddlings[to_server] % 7);
    for (int i = 0; i < 2; i++, meddlings[to_server]++) {
        if (to_server) {
            auth_receive(guest->peer, CHANNEL_UNRELIABLE, forgeries[i].data, forgeries[i].size);
        } else {
            tw_client_receive(guest->client, CHANNEL_UNRELIABLE, forgeries[i].data,
                              (uint32_t)forgeries[i].size, 0);
        }
    }
    earlier[to_server] = *message;
}

static visitor *sail_a_slalom(void) {
    visitor *ann = join_as("u1");
    for (int leg = 0; leg < 6; leg++) {
        steer(ann, 1, leg % 2 ? 1 : -1);
        auth_bed_run(30);
    }
    return ann;
}

Test(auth, altered_and_repeated_packets_change_nothing) {
    auth_bed_open(true, NULL);
    const tw_client_stats clean = stats_of(sail_a_slalom());
    const uint64_t hash = world_hash(match_world(auth_bed.match));
    auth_bed_close();

    auth_bed_open(true, NULL);
    auth_bed.tap = meddle;
    const tw_client_stats stats = stats_of(sail_a_slalom());
    cr_assert(world_hash(match_world(auth_bed.match)) == hash);
    cr_assert(stats.snapshots == clean.snapshots && stats.desyncs == 0);
    cr_assert(meddlings[true] > 300 && auth_count(auth_bed.auth).unauthentic == meddlings[true]);
    cr_assert(stats.malformed == meddlings[false] &&
              session_count(auth_bed.session).malformed == 0);
}

static void expect_only_keys_in_the_clear(visitor *guest, bool to_server, net_message *message) {
    (void)guest;
    cr_assert(message->data[0] == (meddlings[to_server]++ == 0 ? MESSAGE_KEY : MESSAGE_SEALED));
    for (size_t at = 0; at + 8 <= message->size; at++) {
        cr_assert(memcmp(message->data + at, "Horatio!", 8) != 0);
        cr_assert(memcmp(message->data + at, "eyJhbGci", 8) != 0);
    }
}

Test(auth, nothing_but_two_public_keys_is_sent_in_the_clear) {
    auth_bed_open(true, NULL);
    auth_bed.tap = expect_only_keys_in_the_clear;
    const visitor *guest = join_as("Horatio!");
    auth_bed_run(60);
    tw_client_leave(guest->client);
    auth_bed_run(2);
    cr_assert(meddlings[false] > 30 && meddlings[true] > 30 && guest->peer == NULL);
}

static net_message overheard[3];

static void overhear(visitor *guest, bool to_server, net_message *message) {
    (void)guest;
    if (to_server && meddlings[true] < 3) {
        overheard[meddlings[true]++] = *message;
    }
}

Test(auth, an_overheard_handshake_opens_no_other_server) {
    auth_bed_open(true, NULL);
    auth_bed.tap = overhear;
    auth_bed_expect_playing(join_as("u1"));
    auth_bed_close();
    auth_bed_open(true, NULL);
    const visitor *listener = auth_bed_connect("192.0.2.9", false);
    for (int i = 0; i < 3 && listener->peer != NULL; i++) {
        auth_receive(listener->peer, CHANNEL_RELIABLE, overheard[i].data, overheard[i].size);
    }
    auth_bed_expect_closed(listener, TW_CLOSE_BAD_TOKEN, "altered");
}

Test(auth, a_forged_reliable_message_costs_a_connection_but_not_the_player) {
    auth_bed_open(true, NULL);
    const visitor *ann = join_as("u1");
    const tw_person_id person = auth_bed_status(ann).person;
    net_message leave;
    message_write(&leave, MESSAGE_CLOSE, &(close_message){.reason = TW_CLOSE_LEFT});
    auth_receive(ann->peer, CHANNEL_RELIABLE, leave.data, leave.size);
    auth_bed_run(60);
    tw_client_receive(ann->client, CHANNEL_RELIABLE, leave.data, (uint32_t)leave.size, 0);
    auth_bed_run(60);
    auth_bed_expect_playing(ann);
    cr_assert(auth_bed_status(ann).person == person &&
              session_count(auth_bed.session).rejoins == 2);
}

Test(auth, a_client_steers_only_its_own_person) {
    auth_bed_open(true, NULL);
    const visitor *ann = join_as("u1");
    auth_bed.tap = overhear;
    steer(ann, 1, 1);
    auth_bed_run(10);
    auth_bed.tap = NULL;
    const visitor *ben = join_as("u2");
    auth_receive(ben->peer, CHANNEL_UNRELIABLE, overheard[2].data, overheard[2].size);
    auth_bed_run(30);
    sim_person person;
    cr_assert(world_get_person(match_world(auth_bed.match), (sim_id)auth_bed_status(ann).person,
                               &person));
    cr_assert(!input_equal(person_input(&person), (sim_input){0}));
    cr_assert(world_get_person(match_world(auth_bed.match), (sim_id)auth_bed_status(ben).person,
                               &person));
    cr_assert(input_equal(person_input(&person), (sim_input){0}));
    cr_assert(auth_count(auth_bed.auth).unauthentic == 1);
}

Test(auth, a_handshake_that_stalls_is_ended) {
    auth_bed_open(true, NULL);
    const visitor *idler = auth_bed_connect("192.0.2.9", false);
    auth_receive(idler->peer, CHANNEL_RELIABLE, (const uint8_t[33]){MESSAGE_KEY, 9}, 33);
    auth_bed_run(5 * 60);
    cr_assert(idler->peer);
    auth_bed_run(1);
    auth_bed_expect_closed(idler, TW_CLOSE_TOO_SLOW, "handshake");
}

Test(auth, too_many_messages_are_dropped_or_end_the_connection) {
    auth_bed_open(false, NULL);
    const visitor *ann = auth_bed_join((tw_client_desc){0});
    auth_bed_run(60);
    for (int i = 0; i < AUTH_MESSAGE_BURST + 100; i++) {
        auth_receive(ann->peer, CHANNEL_UNRELIABLE, (const uint8_t[]){255}, 1);
    }
    cr_assert(session_count(auth_bed.session).malformed == AUTH_MESSAGE_BURST);
    cr_assert(auth_count(auth_bed.auth).throttled == 100);
    auth_bed_run(60);
    auth_bed_expect_playing(ann);
    for (int i = 0; i <= AUTH_MESSAGE_BURST; i++) {
        auth_receive(ann->peer, CHANNEL_RELIABLE, (const uint8_t[]){255}, 1);
    }
    auth_bed_expect_closed(ann, TW_CLOSE_TOO_FAST, "too many messages");
}

Test(auth, an_address_that_keeps_connecting_must_wait) {
    auth_bed_open(false, NULL);
    for (int i = 0; i < AUTH_CONNECT_BURST; i++) {
        visitor *guest = auth_bed_connect("192.0.2.9", false);
        cr_assert(guest->peer);
        auth_bed_cut(guest);
    }
    auth_bed_expect_closed(auth_bed_connect("192.0.2.9", false), TW_CLOSE_TOO_FAST, "too often");
    auth_bed_run(60 / AUTH_CONNECTS_PER_SECOND + 1);
    cr_assert(auth_bed_connect("192.0.2.9", false)->peer);
}

Test(auth, bans_keep_out_an_address_or_a_player_until_they_end) {
    auth_bed_open(true, NULL);
    const visitor *early = auth_bed_connect("192.0.2.9", false);
    cr_assert(bans_set(auth_bans(auth_bed.auth), &(auth_ban){BAN_ADDRESS, "192.0.2.9", 30}, 0));
    cr_assert(bans_set(auth_bans(auth_bed.auth), &(auth_ban){BAN_ACCOUNT, "u1", UINT64_MAX}, 0));
    auth_bed_expect_closed(auth_bed_connect("192.0.2.9", false), TW_CLOSE_BANNED, "address");
    auth_receive(early->peer, CHANNEL_RELIABLE, (const uint8_t[33]){MESSAGE_KEY, 9}, 33);
    auth_bed_expect_closed(early, TW_CLOSE_BANNED, "address");
    auth_bed_expect_closed(join_as("u1"), TW_CLOSE_BANNED, "player");
    auth_bed_run(30);
    cr_assert(auth_bed_connect("192.0.2.9", false)->peer);
    cr_assert(bans_set(auth_bans(auth_bed.auth), &(auth_ban){BAN_ACCOUNT, "u1", 0}, 30));
    auth_bed_expect_playing(join_as("u1"));
    cr_assert(auth_bans(auth_bed.auth)->count == 0);
}
