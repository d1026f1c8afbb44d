/* Rounds, changes of level, and the result, with clients on a bad link. */
#include "tests/server/restart_fixture.h"
#include "tests/support/program.h"

#include <truewake/roster.h>

#define POND                                                                                    \
    "{'name': 'Pond', 'tick_rate': 30, 'water': [{}], 'spawns': [{'class': 'skiff', 'at': [5, " \
    "5]}]}"

/* It does as the players' messages say. */
#define OBEDIENT                                                                    \
    "function on.start() print('start', game.level, game.round, state.said) end\n"  \
    "function on.leave(e) print('leave', e.name, e.reason) end\n"                   \
    "function on.level_failed(e) print('failed', e.reason) end\n"                   \
    "function on.message(e)\n"                                                      \
    "  state.said = true\n"                                                         \
    "  if e.text:find('^win') then game.finish { winner = e.name } end\n"           \
    "  if e.text:find('go ') then game.change_level(e.text:match('go (.*)')) end\n" \
    "end\n"

TestSuite(next_match, .init = folder_enter, .fini = stage_close);

static const testbed_desc bad_link = {
    .seed = 3, .weather = {.lag_ms = 80, .jitter_ms = 120, .loss_percent = 10}};

static testbed_player *join(const char *name, uint32_t flags) {
    testbed_player *player =
        testbed_join(story.bed, &(tw_client_desc){sizeof(tw_client_desc), flags, .name = name});
    story_settle();
    return player;
}

static void run(double seconds) {
    testbed_run(story.bed, SECONDS(seconds));
}

static void say(const testbed_player *player, const char *text, double then_seconds) {
    cr_assert(tw_client_send_game_message(player->client, text, (uint32_t)strlen(text)) == TW_OK);
    run(then_seconds);
}

static const char *level_name(const testbed_player *player) {
    static tw_level_view level;
    cr_assert(tw_client_get_level(player->client, &level, sizeof level) == TW_OK);
    return level.name;
}

static void expect_verified(const char *file) {
    program verify = PROGRAM_RUN("replay", "verify", file);
    cr_expect_eq(verify.status, 0, "%s%s", verify.out, verify.err);
    program_free(&verify);
}

Test(next_match, clients_follow_a_change_of_level_on_the_same_connection) {
    fixture_write("pond.json", POND);
    stage_open(
        (stage_desc){.level = SEA(""), OBEDIENT, .server.record = "match.twr", .bed = bad_link});
    const testbed_player *ann = join("Ann", TW_CLIENT_FOLLOW | TW_CLIENT_MAP);
    const testbed_player *bob = join("Bob", TW_CLIENT_FOLLOW);
    const session_connection *connection = ann->peer;
    story_hold(ann, (tw_input){.throttle = 1});
    run(8);
    say(ann, "go pond.json", 4);

    cr_expect(ann->peer == connection && stage_count(TW_EVENT_REJOIN) == 0);
    cr_expect_str_eq(level_name(ann), "Pond");
    cr_expect(story_status(ann).matches_followed == 1 && story_status(bob).matches_followed == 1);
    cr_expect(story_status(bob).state == TW_STATE_PLAYING && story_status(bob).boat != 0);
    cr_expect_lt(story_status(ann).tick, 5 * 30, "the tick starts again");
    cr_expect_eq(tw_client_count_members(ann->client), 2);
    expect_text(stage.log, "leave Bob the match has ended");
    expect_text(stage.log, "start pond.json 1 nil");
    cr_expect_str_eq(stage_status().level, "pond.json");
    story_expect_harmony();
    stage_end();
    expect_verified("match.twr");
    expect_verified("match-2.twr");
}

Test(next_match, a_game_is_told_and_sees_everything_go_before_it_comes_again) {
    stage_open((stage_desc){.level = SEA(""), OBEDIENT});
    const testbed_player *ann = join("Ann", TW_CLIENT_FOLLOW);
    tw_presence presence;
    tw_event event;
    while (tw_client_poll_presence(ann->client, &presence, sizeof presence) == TW_OK) {
    }
    const tw_boat_id boat = story_status(ann).boat;
    say(ann, "go level.json", 1);

    cr_assert(tw_client_poll_event(ann->client, &event, sizeof event) == TW_OK);
    cr_expect_eq(event.type, TW_EVENT_NEW_MATCH);
    cr_assert(tw_client_poll_presence(ann->client, &presence, sizeof presence) == TW_OK);
    cr_expect(presence.change == TW_PRESENCE_REMOVED && presence.id == boat);
    cr_assert(tw_client_poll_presence(ann->client, &presence, sizeof presence) == TW_OK);
    cr_expect(presence.change == TW_PRESENCE_ENTERED_VIEW && presence.id == story_status(ann).boat);
}

Test(next_match, changes_in_quick_succession_confuse_no_client) {
    fixture_write("pond.json", POND);
    stage_open((stage_desc){.level = SEA(""), .bed = bad_link});
    for (int i = 0; i < 4; i++) {
        join("Sailor", TW_CLIENT_FOLLOW | TW_CLIENT_MAP | (i == 0 ? TW_CLIENT_LIGHT : 0));
    }
    random_stream random = {1};
    for (int change = 0; change < 40; change++) {
        const char *level = random_next(&random) % 2 ? "pond.json" : "level.json";
        cr_assert(tw_server_change_level(stage.server, level) == TW_OK);
        run(0.04 + (double)(random_next(&random) % 20) * 0.05);
    }
    testbed_heal(story.bed);
    run(3);
    cr_expect(stage_status().level_changes == 40 && stage_status().players == 4);
    cr_expect_eq(stage_count(TW_EVENT_DROP), 0);
    story_expect_harmony();
}

Test(next_match, a_client_that_cannot_follow_is_closed_and_keeps_its_place) {
    stage_open((stage_desc){.level = SEA(""), OBEDIENT, .server.max_players = 1});
    const testbed_player *ann = join("Ann", 0);
    say(ann, "go offing", 1);
    cr_expect_eq(story_status(ann).close_reason, TW_CLOSE_LEVEL_CHANGED);
    cr_expect_eq(story_status(join("Bob", 0)).close_reason, TW_CLOSE_FULL);

    const testbed_player *again = testbed_join(
        story.bed, &(tw_client_desc){sizeof(tw_client_desc),
                                     .rejoin_secret = tw_client_rejoin_secret(ann->client)});
    story_settle();
    tw_player player;
    cr_assert(tw_server_get_player(stage.server, story_status(again).person, &player,
                                   sizeof player) == TW_OK);
    cr_expect_str_eq(player.name, "Ann");
}

Test(next_match, one_who_was_away_for_the_change_comes_back_into_the_new_match) {
    stage_open((stage_desc){.level = SEA(""), OBEDIENT, .server.grace = 20});
    const testbed_player *ann = join("Ann", TW_CLIENT_FOLLOW);
    testbed_player *bob = join("Bob", TW_CLIENT_FOLLOW);
    bob->vanished = true;
    say(ann, "go level.json", 7);
    cr_expect_eq(story_status(bob).state, TW_STATE_RECONNECTING);
    bob->vanished = false;
    run(2);
    cr_expect(story_status(bob).state == TW_STATE_PLAYING &&
              story_status(bob).matches_followed == 1);
    cr_expect_eq(stage_status().players, 2);
}

static void tell(tw_client *client, message_type type, const void *record) {
    net_message message;
    message_write(&message, type, record);
    tw_client_receive(client, message.channel, message.data, (uint32_t)message.size, 0);
}

Test(next_match, one_who_was_cut_off_while_loading_keeps_no_result_of_the_last_match) {
    tw_client *client = NULL;
    const tw_client_desc desc = {sizeof desc, .flags = TW_CLIENT_FOLLOW};
    cr_assert(tw_client_create(&desc, &client, NULL, 0) == TW_OK);
    welcome_message welcome = {.protocol = PROTOCOL_NEWEST, .tick_rate = 60, .level_hash = 1};
    tell(client, MESSAGE_WELCOME, &welcome);
    tell(client, MESSAGE_RESUMABLE, &(redial_message){SESSION_REDIAL_MS});
    const uint8_t result[] = {MESSAGE_RESULT, 100, 1, 0, '7'};
    tw_client_receive(client, CHANNEL_RELIABLE, result, sizeof result, 0);
    cr_assert_str_eq(tw_client_result(client, NULL), "7");

    tw_client_transport_closed(client);
    tw_client_transport_opened(client);
    welcome.match++;
    tell(client, MESSAGE_WELCOME, &welcome);
    cr_expect_str_eq(tw_client_result(client, NULL), "");
    tw_client_destroy(client);
}

Test(next_match, a_client_that_waits_does_so_for_each_level) {
    stage_open((stage_desc){.level = SEA("")});
    testbed_player *ann =
        testbed_join(story.bed, &(tw_client_desc){sizeof(tw_client_desc),
                                                  .flags = TW_CLIENT_FOLLOW | TW_CLIENT_WAIT});
    tw_client_join(ann->client);
    story_settle();
    tw_server_change_level(stage.server, "offing");
    run(60);
    cr_expect_eq(story_status(ann).state, TW_STATE_WAITING);
    tw_client_join(ann->client);
    run(1);
    cr_expect_eq(story_status(ann).state, TW_STATE_PLAYING);
}

Test(next_match, a_level_or_a_script_that_fails_changes_nothing) {
    fixture_write("torn.json", "{'water': [{}],\n 'spawns': [}");
    fixture_write("ruled.json", "{'water': [{}], 'rules': 'bad.lua'}");
    folder_write("bad.lua", "local x = 1\nerror('no wind')\n");
    folder_write("rules.lua", OBEDIENT);
    stage_open((stage_desc){.level = SEA(", 'rules': 'rules.lua'")});
    const testbed_player *ann = join("Ann", TW_CLIENT_FOLLOW);
    const tw_boat_id boat = story_status(ann).boat;
    say(ann, "go torn.json", 0.5);
    say(ann, "go ruled.json", 0.5);
    say(ann, "go nowhere.json", 0.5);
    say(ann, "go /dev/zero", 0.5);
    say(ann, "go torn", 0.5);

    expect_text(stage.log, "torn.json: line 2");
    expect_text(stage.log, "bad.lua:2: no wind");
    expect_text(stage.log, "failed cannot read \"nowhere.json\"");
    expect_text(stage.log, "did you mean \"torn.json\"?");
    expect_text(stage.log, "/dev/zero: is not a plain file");
    cr_expect(stage_status().failed_level_changes == 5 && stage_status().level_changes == 0);
    cr_expect(story_status(ann).matches_followed == 0 && story_status(ann).boat == boat);
    cr_expect_eq(stage_count(TW_EVENT_LEAVE), 0);
    story_expect_harmony();
}

Test(next_match, rounds_show_each_result_and_stop_after_the_last) {
    stage_open((stage_desc){
        .level = SEA(""), OBEDIENT, .server = {.rounds = 2, .intermission = 20}, .bed = bad_link});
    const testbed_player *ann = join("Ann", TW_CLIENT_FOLLOW);
    double pause = -1;
    cr_expect_str_eq(tw_client_result(ann->client, &pause), "");
    say(ann, "win", 2);
    cr_expect_str_eq(tw_client_result(ann->client, &pause), "{\"winner\":\"Ann\"}");
    cr_expect_eq(pause, 20);
    const uint64_t last_tick = stage_status().tick;
    const testbed_player *late = testbed_join(
        story.bed, &(tw_client_desc){sizeof(tw_client_desc), .flags = TW_CLIENT_FOLLOW});
    run(17);
    cr_expect(stage_status().tick == last_tick && stage_status().round == 1);
    cr_expect_str_eq(tw_client_result(late->client, NULL), "{\"winner\":\"Ann\"}");

    run(4);
    expect_text(stage.log, "start level.json 2 nil");
    cr_expect_str_eq(tw_client_result(ann->client, NULL), "");
    cr_expect(stage_status().players == 2 && stage_count(TW_EVENT_DROP) == 0);
    story_expect_harmony();
    say(ann, "win", 2);
    cr_expect_eq(story_status(ann).close_reason, TW_CLOSE_MATCH_OVER);
    cr_expect_str_eq(tw_client_result(ann->client, &pause), "{\"winner\":\"Ann\"}");
    cr_expect_eq(pause, 0);
}

Test(next_match, a_long_result_arrives_whole) {
    stage_open((stage_desc){.level = SEA(""),
                            "function on.message() game.finish { ('x'):rep(60000) } end"});
    const testbed_player *ann = join("Ann", 0);
    say(ann, "end", 1);
    cr_expect_eq(strlen(tw_client_result(ann->client, NULL)), 60000 + strlen("[\"\"]"));
}

Test(next_match, a_finish_with_a_change_shows_the_result_first) {
    stage_open((stage_desc){.level = SEA(""), OBEDIENT});
    const testbed_player *ann = join("Ann", TW_CLIENT_FOLLOW);
    say(ann, "win, and go offing", 4);
    cr_expect(tw_client_result(ann->client, NULL)[0] == '{' && stage_status().level_changes == 0);
    run(2);
    cr_expect_str_eq(stage_status().level, "offing");
    say(ann, "win, and go nowhere", 1);
    cr_expect_eq(story_status(ann).close_reason, TW_CLOSE_MATCH_OVER);
}

Test(next_match, a_restart_with_the_first_level_resumes_the_later_one) {
    fixture_write("pond.json", POND);
    const stage_desc desc = {.level = SEA(""), OBEDIENT};
    restart_open(desc);
    say(join("Ann", TW_CLIENT_FOLLOW), "go pond.json", 2);
    const tw_boat_id boat = story_status(story_player(0)).boat;
    restart_with(desc);
    cr_expect_str_eq(level_name(story_player(0)), "Pond");
    cr_expect_eq(story_status(story_player(0)).boat, boat);
    cr_expect_str_eq(stage_status().level, "pond.json");
}

Test(next_match, a_restart_in_the_intermission_goes_on_to_the_next_match) {
    const stage_desc desc = {.level = SEA(""), OBEDIENT, .server.rounds = 3};
    restart_open(desc);
    say(join("Ann", TW_CLIENT_FOLLOW), "win", 1);
    stage_end();
    restart_open(desc);
    run(6);
    cr_expect_eq(stage_status().round, 2);
    expect_text(stage.log, "leave Ann the match has ended");

    say(join("Bob", TW_CLIENT_FOLLOW), "win, and go offing", 1);
    stage_end();
    restart_open(desc);
    run(6);
    cr_expect_str_eq(stage_status().level, "offing");
}

Test(next_match, the_clock_of_bans_and_grace_runs_on_through_a_change_of_tick_rate) {
    fixture_write("pond.json", POND);
    stage_open((stage_desc){.level = SEA("")});
    run(30);
    const uint64_t before_ms = session_now_ms(story.session);
    tw_server_change_level(stage.server, "pond.json");
    run(10);
    cr_expect(llabs((int64_t)(session_now_ms(story.session) - before_ms) - 10000) < 50);
}

Test(next_match, a_script_loads_with_all_that_the_last_match_stored) {
    stage_open((stage_desc){.level = SEA(""),
                            "state = { left = game.load('left') or 0 }\n"
                            "function on.start() print('round', game.round, state.left) end\n"
                            "function on.leave() game.store('left', state.left + 1) end",
                            .server = {.rounds = 3, .intermission = 0.2}});
    join("Ann", TW_CLIENT_FOLLOW);
    for (int i = 0; i < 2; i++) {
        tw_server_finish(stage.server, NULL);
        run(1);
    }
    expect_text(stage.log, "round 3 2");
}

Test(next_match, a_script_lists_the_keys_that_the_last_match_stored) {
    stage_open((stage_desc){.level = SEA(""),
                            "local keys = game.keys()\n"
                            "function on.start() print('round', game.round, #keys) end\n"
                            "function on.leave(e) game.store(e.name, true) end",
                            .server = {.rounds = 2, .intermission = 0.2}});
    join("Ann", TW_CLIENT_FOLLOW);
    tw_server_finish(stage.server, NULL);
    run(1);
    expect_text(stage.log, "round 2 1");
}

Test(next_match, a_reload_in_the_intermission_holds_for_the_next_round) {
    stage_open((stage_desc){.level = SEA(""),
                            "function on.start() print('old', game.round) end",
                            .server = {.rounds = 2, .intermission = 1}});
    tw_server_finish(stage.server, NULL);
    run(0.5);
    fixture_write("rules.lua", "function on.start() print('new', game.round) end");
    cr_assert(tw_server_reload(stage.server) == TW_OK);
    run(1);
    expect_text(stage.log, "new 2");
}

Test(next_match, the_rules_of_a_finished_match_hear_that_a_level_failed_and_may_ask_for_another) {
    fixture_write("pond.json", POND);
    stage_open((stage_desc){.level = SEA(""),
                            "function on.level_failed() game.change_level('pond.json') end",
                            .server.intermission = 0.2});
    tw_server_finish(stage.server, NULL);
    tw_server_change_level(stage.server, "missing.json");
    run(1);
    cr_expect_str_eq(stage_status().level, "pond.json");
}
