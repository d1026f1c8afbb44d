/* A hook that fails lets nobody in. */
#include "tests/server/fixture.h"

TestSuite(script_failures, .init = folder_enter, .fini = stage_close);

static void expect_turned_away(void) {
    const testbed_player *player = testbed_join(story.bed, NULL);
    testbed_run(story.bed, 500);
    cr_expect_eq(story_status(player).close_reason, TW_CLOSE_TURNED_AWAY, "%s", stage.log);
    cr_expect_eq(tw_server_list_players(stage.server, NULL, 0), 0);
}

Test(script_failures, a_spawn_hook_that_fails_turns_the_player_away) {
    static const char *const cases[][2] = {
        {"error('no')", "on.spawn failed: rules.lua:1: no"},
        {"while true do end", "still running"},
        {"local s = 'x' while true do s = s .. s end", "out of memory"},
        {"spawn.class = 'lanch'", "on.spawn failed: rules.lua: class: no class \"lanch\""},
        {"spawn.at = {1e6, 0}", "at: must be within"},
        {"spawn.heading = 1e9", "heading: must be"},
        {"return { heading = 5 }", "must change `spawn`"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char lua[256];
        snprintf(lua, sizeof lua, "function on.spawn(player, spawn) %s end", cases[i][0]);
        stage_open((stage_desc){.level = SEA(""), lua, .server.rules_memory_mb = 1});
        expect_turned_away();
        expect_text(stage.log, cases[i][1]);
        stage_end();
    }
}

Test(script_failures, so_does_one_that_is_left_out) {
    stage_open((stage_desc){.level = SEA(""),
                            "local calls = 0\n"
                            "function on.spawn() calls = calls + 1 while calls <= 3 do end end",
                            .server.rules_budget_ms = 2});
    for (int i = 0; i < 4; i++) {
        expect_turned_away();
    }
    cr_expect_eq(stage_status().rules_errors, 3);
    testbed_run(story.bed, SECONDS(5));
    testbed_join(story.bed, NULL);
    testbed_run(story.bed, 500);
    cr_expect_eq(tw_server_list_players(stage.server, NULL, 0), 1);
}

static uint32_t choose_no_class(void *context, tw_server *server, const tw_player *player,
                                tw_spawn *spawn) {
    (void)context, (void)server, (void)player;
    snprintf(spawn->class_name, sizeof spawn->class_name, "lanch");
    return 1;
}

Test(script_failures, so_does_a_bad_spawn_from_c) {
    stage_open((stage_desc){.level = SEA(""), .hooks.spawn = choose_no_class});
    expect_turned_away();
    expect_text(stage.log, "no class \"lanch\"");
}

Test(script_failures, a_board_hook_that_fails_or_is_left_out_forbids_the_seat) {
    static const char *const bodies[] = {"error('no')", "while true do end"};
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        char lua[128];
        snprintf(lua, sizeof lua, "function on.board() %s end", bodies[i]);
        stage_open((stage_desc){.level = "{'water': [{}], 'spawns': [{'at': [1.5, 0]}],"
                                         " 'boats': [{'class': 'dinghy', 'at': [0, 0]}]}",
                                lua,
                                .server.rules_budget_ms = 2,
                                .bed.clients = 1});
        for (int press = 0; press < 4; press++) {
            story_hold(story_player(0), (tw_input){.buttons = TW_BUTTON_USE});
            story_hold(story_player(0), (tw_input){0});
            testbed_run(story.bed, 700);
            cr_expect_eq(story_status(story_player(0)).boat, 0, "%s", bodies[i]);
        }
        cr_expect(stage_count(TW_EVENT_USE) == 4 && stage_status().rules_errors == 4 - i);
        stage_end();
    }
}
