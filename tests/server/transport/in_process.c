/* A server with no socket, and clients in its process. */
#include "tests/server/transport/hosted_game.h"
#include "tests/support/program.h"

#include <math.h>
#include <string.h>
#include <truewake/roster.h>

TestSuite(in_process, .init = folder_enter, .fini = game_close);

static void expect_verified(const char *file) {
    program run = PROGRAM_RUN("replay", "verify", file);
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
    program_free(&run);
}

static void plays_smoothly(double frames_per_second) {
    game_open((tw_server_desc){0});
    game.frame_seconds = 1 / frames_per_second;
    const game_guest *ann = game_connect((tw_client_desc){.name = "Ann"});
    game_run(3);
    guest_go(ann);
    game_run(3);
    double drawn = tw_client_match_time(ann->client);
    for (int frame = 0; frame < 200; frame++) {
        game_frame();
        const double step = tw_client_match_time(ann->client) - drawn;
        cr_assert(fabs(step / game.frame_seconds - 1) < 0.1, "%g fps: %g", frames_per_second, step);
        drawn += step;
    }
    cr_expect_gt(guest_boat(ann).speed, 3);
    cr_expect(guest_status(ann).tick >= game_status().tick, "it predicts");
    cr_expect(guest_stats(ann).corrections == 0 && guest_stats(ann).desyncs == 0, "%g fps",
              frames_per_second);
    game_end();
}

Test(in_process, a_client_predicts_smoothly_at_any_frame_rate) {
    plays_smoothly(30);
    plays_smoothly(60);
    plays_smoothly(144);
}

Test(in_process, rules_and_the_recording_work) {
    game_open((tw_server_desc){.record = "match.twr", .bots = 2});
    const game_guest *ann = game_connect((tw_client_desc){.name = "Ann"});
    game_run(1);
    guest_send(ann, 7);
    game_run(1);
    char text[TW_GAME_MESSAGE_SIZE] = "";
    cr_assert(tw_client_poll_game_message(ann->client, text, sizeof text, &(uint32_t){0}) == TW_OK);
    cr_expect_str_eq(text, "sum 7");
    const tw_server_status status = game_status();
    cr_expect(status.players == 3 && status.port == 0 && status.address[0] == '\0');
    cr_expect_eq(tw_client_count_members(ann->client), 3);
    game_end();
    expect_verified("match.twr");
}

Test(in_process, a_pause_holds_the_client_still_and_a_tick_steps_both) {
    game_open((tw_server_desc){0});
    const game_guest *ann = game_connect((tw_client_desc){0});
    guest_go(ann);
    game_run(3);
    tw_server_set_paused(game.server, 1);
    game_run(0.1);
    const uint64_t tick = game_status().tick, predicted = guest_status(ann).tick;
    const tw_boat_view before = guest_boat(ann);
    game_run(60);
    cr_expect(game_status().tick == tick && guest_status(ann).state == TW_STATE_PLAYING);
    cr_expect_arr_eq(guest_boat(ann).position, before.position, sizeof before.position);

    for (int i = 0; i < 10; i++) {
        cr_assert(tw_server_tick(game.server));
        game_run(0.5);
    }
    cr_expect_eq(game_status().tick, tick + 10);
    cr_expect(llabs((long long)(guest_status(ann).tick - predicted) - 10) <= 1);

    tw_server_set_paused(game.server, 0);
    game_run(1);
    cr_expect_eq(game_status().tick, tick + 70);
    cr_expect(guest_stats(ann).corrections == 0 && guest_stats(ann).desyncs == 0);
}

Test(in_process, a_client_that_is_not_updated_is_not_dropped) {
    game_open((tw_server_desc){0});
    const game_guest *ann = game_connect((tw_client_desc){0});
    game_run(1);
    const tw_person_id person = guest_status(ann).person;
    for (int i = 0; i < 30 * 60; i++) {
        tw_server_tick(game.server);
    }
    guest_go(ann);
    game_run(4);
    cr_expect(guest_status(ann).person == person && guest_boat(ann).speed > 3);
}

Test(in_process, a_save_gives_the_player_back_by_name_and_each_bot_its_place) {
    game_open((tw_server_desc){.bots = 2});
    const game_guest *ann = game_connect((tw_client_desc){.name = "Ann"});
    game_link((tw_client_desc){.name = "Ben"}, NULL);
    game_run(1);
    guest_send(ann, 7);
    cr_assert(tw_server_save(game.server, "slot.twr") == TW_OK);
    game_run(1);
    cr_assert(tw_server_save(game.server, "slot.twr") == TW_OK, "it replaces the first");
    const tw_client_status saved = guest_status(ann);
    const tw_person_id ben = guest_status(&game.guests[1]).person;
    const uint64_t hash = tw_server_hash(game.server);
    game_end();
    expect_verified("slot.twr");

    game_open((tw_server_desc){.resume = "slot.twr", .bots = 2});
    cr_expect_eq(tw_server_hash(game.server), hash);
    const game_guest *impostor = game_link((tw_client_desc){.name = "Ann"}, NULL);
    game_run(1);
    ann = game_connect((tw_client_desc){.name = "Ann"});
    const game_guest *other = game_connect((tw_client_desc){.name = "Ben"});
    game_run(1);
    cr_expect(guest_status(ann).person == saved.person && guest_status(ann).boat == saved.boat);
    cr_expect_eq(guest_sum(ann), 7);
    cr_expect_neq(guest_status(impostor).person, saved.person);
    cr_expect_neq(guest_status(other).person, ben, "a name takes no remote player's place");
    cr_expect_eq(tw_server_list_players(game.server, NULL, 0), 6);
}

Test(in_process, a_save_that_fails_says_why) {
    game_open((tw_server_desc){0});
    cr_expect(tw_server_save(game.server, "none/slot.twr") == TW_ERROR_FILE);
    cr_expect(strstr(tw_server_error(game.server), "none/slot.twr: "));
    cr_expect(tw_server_save(game.server, NULL) == TW_ERROR_ARGUMENT);
}

Test(in_process, either_may_be_destroyed_first) {
    game_open((tw_server_desc){0});
    game_guest *ann = game_connect((tw_client_desc){0});
    const game_guest *ben = game_connect((tw_client_desc){0});
    game_run(1);
    tw_client_destroy(ann->client);
    ann->client = NULL;
    game_run(0.1);
    cr_expect_eq(tw_server_list_players(game.server, NULL, 0), 1);

    const game_guest *late = game_connect((tw_client_desc){0});
    tw_server_destroy(game.server);
    game.server = NULL;
    cr_expect(tw_client_update(ben->client, game.now + 1) == TW_OK);
    cr_expect_eq(guest_status(ben).close_reason, TW_CLOSE_SERVER_STOPPED);
    cr_expect_eq(guest_status(late).close_reason, TW_CLOSE_SERVER_STOPPED);
    cr_expect_eq(tw_client_list_boats(ben->client, NULL, 0), 1, "its last world stays readable");
}

Test(in_process, the_host_needs_no_token_though_its_guests_do) {
    game_open((tw_server_desc){
        .key = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f", .bots = 1});
    const game_guest *host = game_connect((tw_client_desc){0});
    const game_guest *stranger = game_link((tw_client_desc){0}, NULL);
    game_run(1);
    cr_expect(guest_status(host).state == TW_STATE_PLAYING && game_status().players == 2);
    cr_expect_eq(guest_status(stranger).close_reason, TW_CLOSE_BAD_TOKEN);
}

Test(in_process, what_needs_a_socket_is_refused) {
    const tw_server_desc descs[] = {{.flags = TW_SERVER_HTTP}, {.port = 7777}, {.bind = "0.0.0.0"}};
    for (size_t i = 0; i < sizeof descs / sizeof *descs; i++) {
        tw_server_desc desc = descs[i];
        desc.size = sizeof desc;
        desc.flags |= TW_SERVER_NO_SOCKET;
        char error[256];
        cr_expect(tw_server_create(&desc, &game.server, error, sizeof error) == TW_ERROR_ARGUMENT);
        cr_expect(strstr(error, "cannot go with TW_SERVER_NO_SOCKET"), "%s", error);
    }
    game_open((tw_server_desc){0});
    tw_client *client = NULL;
    const tw_client_desc desc = {.size = sizeof desc, .address = "127.0.0.1:1"};
    cr_expect(tw_server_connect(game.server, &desc, &client) == TW_ERROR_ARGUMENT && !client);
}
