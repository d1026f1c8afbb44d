/* What a match knows beyond its world and its script's `state` outlasts a restart. */
#include "tests/server/restart_fixture.h"

#include <truewake/roster.h>

TestSuite(continuity, .init = folder_enter, .fini = stage_close);

#define TWO_BOATS                                                         \
    SEA(", 'boats': [{'name': 'Near', 'class': 'launch', 'at': [0, 60]}," \
        " {'name': 'Far', 'class': 'launch', 'at': [0, 900]}], 'view_distance': 200")

static tw_boat_id boat_named(const char *name) {
    return tw_server_find(stage.server, TW_KIND_BOAT, name);
}

static bool sees(uint32_t player, const char *name) {
    return tw_client_get_boat(story_player(player)->client, boat_named(name), &(tw_boat_view){0},
                              sizeof(tw_boat_view)) == TW_OK;
}

Test(continuity, what_was_hidden_stays_hidden_and_a_goal_stays_set) {
    const stage_desc desc = {
        .level = TWO_BOATS,
        "function on.join(e) game.set_sight(e.person, 'Near', 'hidden')"
        " game.set_sight(e.person, 'Far', 'pinned')"
        " game.set_goal(e.person, { type = 'ram', boat = 'Far', range = 7 }) end",
        .bed.clients = 1};
    restart_open(desc);
    restart_with(desc);
    testbed_run(story.bed, SECONDS(2));
    cr_expect(!sees(0, "Near") && sees(0, "Far"));
    cr_expect_eq(tw_client_count_map_boats(story_player(0)->client), 2);
    tw_goal goal;
    cr_assert(tw_client_get_goal(story_player(0)->client, &goal, sizeof goal) == TW_OK);
    cr_expect(goal.type == TW_GOAL_RAM && goal.boat == boat_named("Far") && goal.range == 7);
}

Test(continuity, whoever_set_a_boat_alight_is_still_to_blame) {
    const stage_desc desc = {.level = TWO_BOATS, .bed.clients = 1};
    restart_open(desc);
    const tw_person_id culprit = story_status(story_player(0)).person;
    char command[128];
    snprintf(command, sizeof command, "{'do': 'fire', 'boat': 'Near', 'amount': 1, 'by': %u}",
             culprit);
    stage_command(command);
    testbed_tick(story.bed);
    restart_with(desc);
    stage_command("{'do': 'damage', 'boat': 'Near', 'amount': 1}");
    testbed_run(story.bed, SECONDS(1));
    cr_expect_eq(stage_event(TW_EVENT_WRECKED, 0)->by, culprit);
}

Test(continuity, the_events_of_the_last_step_are_heard_once_and_after_the_resume) {
    const stage_desc desc = {
        .level = SEA(", 'boats': [{'name': 'Near', 'class': 'launch', 'at': [0, 60]}], 'triggers':"
                     " [{'name': 'bay', 'center': [300, 0], 'size': [40, 40]}]"),
        "function on.event(e) print(e.type, e.name or '') end"};
    restart_open(desc);
    tw_server_tick(stage.server);
    stage_command("{'do': 'place', 'boat': 'Near', 'position': [300, 0]}");
    stage_command("{'do': 'damage', 'boat': 'Near', 'amount': 1}");
    tw_server_tick(stage.server);
    cr_assert(stage_count(TW_EVENT_WRECKED) == 0 && stage_count(TW_EVENT_ENTER) == 0);
    restart_with(desc);
    restart_with(desc); /* Before any tick, so they are still to be heard. */
    testbed_run(story.bed, 100);
    cr_expect_eq(stage.events[0].type, TW_EVENT_RESUME);
    cr_expect(stage_count(TW_EVENT_WRECKED) == 1 && stage_count(TW_EVENT_ENTER) == 1);
    expect_text(stage.log, "enter bay");
    restart_with(desc);
    testbed_run(story.bed, 100);
    cr_expect(stage_count(TW_EVENT_WRECKED) == 0 && stage_count(TW_EVENT_ENTER) == 0);
}

Test(continuity, stopping_is_not_heard_as_players_leaving) {
    const stage_desc desc = {.level = SEA(""), .bed.clients = 2};
    restart_open(desc);
    restart_with(desc);
    testbed_run(story.bed, SECONDS(1));
    cr_expect(stage_count(TW_EVENT_LEAVE) == 0 && stage_count(TW_EVENT_DROP) == 0);
    cr_expect_eq(stage_count(TW_EVENT_REJOIN), 2);
}

Test(continuity, what_is_done_between_the_last_tick_and_the_stop_is_kept) {
    const stage_desc desc = {.level = TWO_BOATS};
    /* The recording takes a chunk every 30 ticks, so one of these stops comes right after one. */
    for (int ticks = 29; ticks <= 31; ticks++) {
        restart_open(desc);
        for (int i = 0; i < ticks; i++) {
            tw_server_tick(stage.server);
        }
        const tw_boat_id late =
            stage_command("{'do': 'spawn', 'name': 'Late', 'class': 'dinghy', 'at': [90, 0]}");
        tw_server_set_value(stage.server, TW_KIND_BOAT, late, 0, ticks, 0);
        const uint64_t hash = tw_server_hash(stage.server);
        restart_with(desc);
        int32_t value = 0;
        tw_server_get_value(stage.server, TW_KIND_BOAT, late, 0, &value);
        cr_assert(boat_named("Late") == late && value == ticks, "after %d ticks", ticks);
        cr_assert_eq(tw_server_hash(stage.server), hash);
        stage_command("{'do': 'remove', 'boat': 'Late'}");
        stage_end();
    }
}

Test(continuity, projectiles_go_on_being_numbered) {
    const stage_desc desc = {.level = SEA("")};
    const tw_shot shot = {sizeof shot, .from = {0, 9, 0}, .velocity = {1, 0, 0}, .seconds = 0.1};
    uint32_t first = 0, second = 0;
    restart_open(desc);
    tw_server_launch(stage.server, &shot, &first);
    testbed_run(story.bed, SECONDS(1));
    restart_with(desc);
    tw_server_launch(stage.server, &shot, &second);
    cr_expect(first != 0 && second == first + 1);
}

/* ---- The end ---- */

#define QUICK_GAME(on_resume)                                            \
    "state.rounds = 0 function on.tick() if game.tick() % 60 == 59 then" \
    " state.rounds = state.rounds + 1 game.finish { rounds = state.rounds } end end " on_resume

static void play_to_the_end(void) {
    for (int ticks = 0; tw_server_tick(stage.server); ticks++) {
        cr_assert(ticks < 600);
    }
}

Test(continuity, a_finished_game_stops_again_at_once_with_the_same_result) {
    const stage_desc desc = {.level = SEA(""),
                             QUICK_GAME("function on.resume(e) print('finished', e.finished) end")};
    restart_open(desc);
    play_to_the_end();
    const uint64_t hash = tw_server_hash(stage.server);
    for (int round = 0; round < 2; round++) {
        restart_with(desc);
        cr_assert(round == 0 ? tw_server_tick(stage.server) == 0
                             : tw_server_run(stage.server, 5, 0) == TW_OK);
        cr_expect(stage_status().tick == 60 && tw_server_hash(stage.server) == hash);
        cr_expect_str_eq(stage_status().result, "{\"rounds\":1}");
        expect_text(stage.log, "finished true");
    }
}

Test(continuity, the_rules_may_start_another_round_as_a_finished_game_resumes) {
    const stage_desc desc = {.level = SEA(""),
                             QUICK_GAME("function on.resume() game.play_on() end")};
    restart_open(desc);
    play_to_the_end();
    restart_with(desc);
    cr_assert(tw_server_tick(stage.server) && stage_status().result == NULL);
    restart_with((stage_desc){.level = SEA(""), QUICK_GAME("")});
    play_to_the_end();
    cr_expect_eq(stage_status().tick, 120);
    cr_expect_str_eq(stage_status().result, "{\"rounds\":2}");
}

Test(continuity, a_match_that_ended_for_want_of_players_is_not_finished) {
    const stage_desc desc = {.level = SEA(""), .server.idle = 0.1, .bed.clients = 1};
    restart_open(desc);
    tw_client_leave(story_player(0)->client);
    testbed_run(story.bed, SECONDS(1));
    cr_assert(!tw_server_tick(stage.server));
    stage_end();
    restart_open(desc);
    cr_expect(tw_server_tick(stage.server) && stage_count(TW_EVENT_JOIN) == 1);
}

/* The map is gathered every half second of the match's ticks, and a resume may fall between. */
Test(continuity, a_player_who_is_back_at_once_is_sent_no_map_before_there_is_one) {
    const stage_desc desc = {.level = SEA(""), .bed.clients = 8};
    restart_open(desc);
    for (uint64_t phase = 0; phase < 3; phase++) {
        while (stage_status().tick % 30 != phase) {
            testbed_tick(story.bed);
        }
        restart_with(desc);
        testbed_run(story.bed, SECONDS(1));
        cr_expect_eq(testbed_totals(story.bed).malformed, 0);
    }
}
