/* What an operator does to a running script: reloads and messages. And the script's own kicks. */
#include "tests/server/fixture.h"

TestSuite(script_reload, .init = folder_enter, .fini = stage_close);

static const char *ask(const char *json) {
    const char *reply = NULL;
    return tw_server_admin_message(stage.server, json, &reply) == TW_OK
               ? reply
               : tw_server_error(stage.server);
}

static tw_result reload(const char *lua) {
    folder_write("rules.lua", lua);
    return tw_server_reload(stage.server);
}

#define COUNTER                                         \
    "state.tally = { n = 0 }\n"                         \
    "local tally, step = state.tally, require 'step'\n" \
    "function on.admin() tally.n = tally.n + step return state.tally.n end\n"

Test(script_reload, new_code_and_modules_go_on_with_the_old_state) {
    folder_write("step.lua", "return 1");
    stage_open((stage_desc){.level = SEA(""), COUNTER "function on.tick() error('bug') end"});
    testbed_run(story.bed, 50);
    cr_expect_str_eq(ask("{}"), "1");
    const uint64_t errors = stage_status().rules_errors;
    folder_write("step.lua", "state.added = 'new' return 10");
    cr_assert_eq(reload(COUNTER
                        "function on.reload(e)\n"
                        "  print(e.type, state.added, tally.n)\n"
                        "  command.spawn { name = 'Gift', class = 'skiff', at = { 50, 0 } }\n"
                        "end"),
                 TW_OK);
    expect_text(stage.log, "reload new 1\n");
    cr_expect_str_eq(ask("{}"), "11");
    testbed_run(story.bed, 50);
    cr_expect(errors > 0 && stage_status().rules_errors == errors && stage_status().reloads == 1);
    cr_expect(tw_server_find(stage.server, TW_KIND_BOAT, "Gift") != 0);
}

Test(script_reload, it_leaves_no_trace_in_a_seeded_game) {
    static const char lua[] = "state.seen = {}\n"
                              "function on.tick() state.seen[{ math.random(1000) }] = true end\n"
                              "function on.admin() local all = {}\n"
                              "  for each in pairs(state.seen) do all[#all + 1] = each[1] end\n"
                              "  return all end";
    char results[2][512];
    for (int reloads = 0; reloads < 2; reloads++) {
        stage_open((stage_desc){.level = SEA(""), lua, .server.rules_seed = 5});
        for (int tick = 0; tick < 10; tick++) {
            cr_assert(!reloads || tw_server_reload(stage.server) == TW_OK);
            tw_server_tick(stage.server);
        }
        snprintf(results[reloads], sizeof *results, "%s", ask("{}"));
        stage_end();
    }
    cr_expect(results[0][0] == '[' && strlen(results[0]) > 20, "%s", results[0]);
    cr_expect_str_eq(results[0], results[1]);
}

#define MEDDLE                                                                 \
    "state.tally, state.extra = nil, 1 game.broadcast('hello') game.finish() " \
    "game.set_value('person', game.players()[1], 0, 9) game.kick(game.players()[1])\n"

Test(script_reload, a_script_that_fails_changes_nothing) {
    static const char *const cases[][2] = {
        {MEDDLE "function (", "rules.lua:2: <name> expected"},
        {MEDDLE "error('no')", "rules.lua:2: no"},
        {MEDDLE "require 'broken'", "broken.lua:2: attempt to index a nil value"},
        {MEDDLE "while true do end", "rules.lua:2: still running"},
        {MEDDLE "function on.tock() end", "rules.lua:2: no hook \"tock\""},
        {MEDDLE "command.wind { speed = 9 }", "rules.lua:2: commands may be given only"},
        {MEDDLE "state = 5", "rules.lua: `state` cannot be restored"},
    };
    folder_write("step.lua", "return 1");
    folder_write("broken.lua", "\nreturn nothing.here");
    stage_open(
        (stage_desc){.level = SEA(""), COUNTER, .server.rules_budget_ms = 5, .bed.clients = 1});
    const size_t count = sizeof cases / sizeof *cases;
    for (size_t i = 0; i < count; i++) {
        const uint64_t hash = tw_server_hash(stage.server);
        cr_expect_eq(reload(cases[i][0]), TW_ERROR_FILE, "%s", cases[i][0]);
        expect_text(tw_server_error(stage.server), cases[i][1]);
        cr_expect(tw_server_hash(stage.server) == hash && ask("{}")[0] == (char)('1' + i));
    }
    cr_assert(remove("rules.lua") == 0 && tw_server_reload(stage.server) == TW_ERROR_FILE);
    expect_text(tw_server_error(stage.server), "rules.lua: cannot read the rules");
    testbed_run(story.bed, 200);
    const tw_client_status player = story_status(story_player(0));
    cr_expect(player.state == TW_STATE_PLAYING && stage_status().failed_reloads == count + 1);
    cr_expect_str_eq(stage_message(story_player(0)->client), "");
    cr_expect_eq(stage_value(story_player(0)->client, TW_KIND_PERSON, player.person, 0), 0);
}

Test(script_reload, an_action_that_the_top_level_kept_works_in_a_hook) {
    stage_open((stage_desc){.level = SEA(""), "function on.tick() end", .bed.clients = 1});
    cr_assert_eq(reload("local tell = game.broadcast tell('early')\n"
                        "function on.reload() tell('in time') end"),
                 TW_OK);
    testbed_run(story.bed, 100);
    cr_expect_str_eq(stage_message(story_player(0)->client), "in time");
}

Test(script_reload, it_mends_a_failing_save_hook_but_never_drops_state) {
    stage_open((stage_desc){.level = SEA(""),
                            "function on.start() state.gold = 5 end\n"
                            "function on.save() error('bug') end"});
    cr_assert_eq(reload("function on.admin() state.hook = print return state.gold end"), TW_OK);
    cr_expect_str_eq(ask("{}"), "5");
    cr_expect_eq(reload("function on.tick() end"), TW_ERROR_FILE);
    expect_text(tw_server_error(stage.server), "state.hook is a function");
    cr_expect_str_eq(ask("{}"), "5");
}

Test(script_reload, a_stock_game_reloads_and_a_match_without_rules_says_so) {
    stage_open((stage_desc){.server.level = "duel"});
    cr_expect_eq(tw_server_reload(stage.server), TW_OK, "%s", stage.log);
    stage_end();
    stage_open((stage_desc){.level = SEA("")});
    cr_expect_eq(tw_server_reload(stage.server), TW_ERROR_NOT_FOUND);
    cr_expect_str_eq(ask("{}"), "the rules have no on.admin");
}

static const char *answer_pings(void *context, tw_server *server, const char *json) {
    (void)context;
    cr_expect_eq(tw_server_reload(server), TW_ERROR_ARGUMENT);
    return strcmp(json, "\"ping\"") == 0 ? "\"pong\"" : NULL;
}

Test(script_reload, a_message_goes_to_c_and_then_to_the_script) {
    stage_open(
        (stage_desc){.level = SEA(""),
                     "function on.admin(e) return e.body.give and { gave = e.body.give + 1 } end",
                     .hooks.admin = answer_pings});
    cr_expect_str_eq(ask(" \"ping\""), "\"pong\"");
    cr_expect_str_eq(ask("{\"give\": 4}"), "{\"gave\":5}");
    cr_expect_str_eq(ask("{}"), "{}");
    expect_text(ask("{\"give\": {}}"), "on.admin failed: rules.lua:1: attempt to perform");
    expect_text(ask("{\"give\""), "the message: line 1");
}

Test(script_reload, a_kick_shows_its_reason_and_leaves_no_grace) {
    stage_open((stage_desc){.level = SEA(""),
                            "function on.message(e)\n"
                            "  print(pcall(game.kick, e.person, 'a\\nb'))\n"
                            "  game.kick(e.person, 'No ' .. e.text) game.kick(e.person, 'Twice')\n"
                            "end\n"
                            "function on.leave(e) game.kick(e.person) print('left:', e.reason) end",
                            .bed.clients = 2});
    tw_client *client = story_player(0)->client;
    tw_client_send_game_message(client, "ramming", 7);
    testbed_run(story.bed, 300);
    cr_expect_eq(story_status(story_player(0)).close_reason, TW_CLOSE_KICKED);
    cr_expect_str_eq(tw_client_close_text(client), "No ramming");
    expect_text(stage.log, "false reason: must be under 200 bytes");
    expect_text(stage.log, "left: No ramming\n");
    cr_expect(tw_server_list_players(stage.server, NULL, 0) == 1 &&
              stage_status().rules_errors == 0);
    cr_expect_eq(tw_server_kick(stage.server, 12345, NULL), TW_ERROR_NOT_FOUND);
}
