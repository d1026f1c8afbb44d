/* Rules in Lua: what they are given, and what becomes of those that go wrong. */
#include "tests/server/fixture.h"

#include <unistd.h>

TestSuite(script, .init = folder_enter, .fini = stage_close);

#define HARBOUR                                                                                \
    SEA(", 'properties': {'laps': [1, 2.5]}, 'triggers': [{'name': 'gate', 'center': [20, 0]," \
        " 'size': [1, 30], 'properties': {'toll': 3}}], 'boats': [{'name': 'Auk', 'class':"    \
        " 'ship', 'at': [0, 90], 'properties': {'flag': 'red'}}]")

/* The script prints "done" once it has made its last assertion. */
static void expect_done(void) {
    cr_expect(stage_status().rules_errors == 0 && strstr(stage.log, "done\n"), "%s", stage.log);
}

Test(script, a_file_that_fails_or_never_ends_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"\n\nif then", "rules.lua:3: unexpected symbol"},
        {"\nlocal x = nil + 1", "rules.lua:2: attempt to perform arithmetic"},
        {"\n\n\nwhile true do end", "rules.lua:4: still running after its budget"},
        {"\nlocal function f() return 1 + f() end f()", "rules.lua:2: "},
        {"\nlocal t = {} while true do t[#t + 1] = ('x'):rep(9999) end",
         "rules.lua:2: out of memory"},
        {"\nfunction on.jion() end", "rules.lua:2: no hook \"jion\"; did you mean \"join\"?"},
        {"on = { jion = print }", "no hook \"jion\""},
        {"command.wind { speed = 3 }", "rules.lua:1: commands may be given only"},
        {"error {}", "rules.lua: an error was raised with a table"},
        {"\x1bLua", "rules.lua: attempt to load a binary chunk"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *error =
            stage_refuse((stage_desc){.level = SEA(""),
                                      cases[i][0],
                                      .server = {.rules_budget_ms = 10, .rules_memory_mb = 2}});
        expect_text(error, cases[i][1]);
    }
}

Test(script, a_file_may_come_from_any_editor) {
    stage_open((stage_desc){
        .level = SEA(""),
        "\xef\xbb\xbf#!/usr/bin/lua\r\nfunction on.start()\r\nerror('caf\xc3\xa9')\r\nend"});
    testbed_tick(story.bed);
    expect_text(stage.log, "rules.lua:3: caf\xc3\xa9");
}

Test(script, a_hook_that_fails_is_logged_with_a_traceback_and_the_match_goes_on) {
    stage_open((stage_desc){.level = SEA(""),
                            "local function score(t) return t.points end\n"
                            "function on.tick()\n"
                            "  score(nil)\n"
                            "end\n"
                            "function on.spawned() error('no') end\n"
                            "function on.join(e) game.send(e.person, 'welcome') end",
                            .bed.clients = 1});
    testbed_run(story.bed, SECONDS(11));
    expect_text(stage.log, "on.tick failed: rules.lua:1: attempt to index a nil value");
    expect_text(stage.log, "\n    rules.lua:3: in function <rules.lua:2>\n");
    expect_text(stage.log, "more failures)");
    cr_expect(stage_status().rules_errors == stage_status().ticks + 1 && strlen(stage.log) < 2000);
    cr_expect_str_eq(stage_message(story_player(0)->client), "welcome");
    story_expect_harmony();
}

Test(script, no_hook_can_run_for_ever) {
    static const char *const cases[][2] = {
        {"while true do end", "still running"},
        {"while true do pcall(function() while true do end end) end", "still running"},
        {"local function f() while true do pcall(f) end end f()", "still running"},
        {"local x <close> = setmetatable({}, {__close = function() while true do end end}) while "
         "true do end",
         "still running"},
        {"table.sort({3, 2, 1}, function() while true do end end)", "still running"},
        {"setmetatable({}, {__gc = function() while true do end end})", "__gc is not allowed"},
        {"string.rep('', math.maxinteger)", "items at once"},
        {"table.move({}, 1, math.maxinteger - 1, 2)", "items at once"},
        {"table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)", "__len"},
        {"string.find(('a'):rep(500), '.*.*.*.*.*.*b')", "could take too long"},
        {"string.find(('a'):rep(500), '%a+%s*%w+[^ ]+%d?a+%l+b')", "could take too long"},
        {"local s = 'x' while true do s = s .. s end", "out of memory"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char lua[256];
        snprintf(lua, sizeof lua, "function on.start() %s end function on.tick() print('done') end",
                 cases[i][0]);
        stage_open((stage_desc){
            .level = SEA(""), lua, .server = {.rules_budget_ms = 20, .rules_memory_mb = 1}});
        testbed_tick(story.bed);
        expect_text(stage.log, cases[i][1]);
        expect_text(stage.log, "\ndone\n");
        stage_end();
    }
}

Test(script, a_hook_that_always_overruns_is_rested) {
    stage_open((stage_desc){
        .level = SEA(""), "function on.tick() while true do end end", .server.rules_budget_ms = 2});
    testbed_run(story.bed, SECONDS(6));
    cr_expect_eq(stage_status().rules_errors, 4);
    expect_text(stage.log, "left out for 5 s");
}

Test(script, it_has_no_way_to_files_or_processes_and_keeps_the_rest_of_lua) {
    stage_open((stage_desc){.level = SEA(""),
                            "for _, name in ipairs {'io', 'os', 'package', 'debug', "
                            "'dofile', 'load', 'loadfile'} do\n"
                            "  assert(_G[name] == nil, name)\n"
                            "end\n"
                            "assert(('move 12 -7'):match('^(%a+) (%-?%d+) (%-?%d+)$') == 'move')\n"
                            "local words = {} for word in ('ab '):rep(20000):gmatch('[^ ]+') do "
                            "table.insert(words, word) end\n"
                            "assert(#table.concat(words, ',') == 59999 and utf8.len('é') == 1 and "
                            "('a.b'):find('.', 1, true) == 2)\n"
                            "print('done')"});
    expect_done();
    expect_text(stage.log, "defines no hook");
}

Test(script, patterns_that_cannot_backtrack_take_the_longest_message) {
    stage_open((stage_desc){.level = SEA(""),
                            "local text = '/go 1 2 ' .. ('x'):rep(492)\n"
                            "assert(select(3, text:match('(%S+)%s+(%S+)%s+(%S+)')) == '2')\n"
                            "assert(text:match('^(%S+)%s+(%S+)%s+(%S+)%s+(%S+)$') == '/go')\n"
                            "assert(text:match('^/(%w+)%s+([^]%s]+)%s+(.*)$') == 'go')\n"
                            "assert(not text:match(('(%d+)%s*,%s*'):rep(5)))\n"
                            "print('done')"});
    expect_done();
}

Test(script, a_whole_number_keeps_all_its_digits_through_json) {
    stage_open((stage_desc){
        .level = SEA(""),
        "function on.start()\n"
        "  local got = game.decode [=[[1.5e1, \"2\\\"3\", {\"4\": -76561198012345679}]]=]\n"
        "  game.finish { got[1], got[3]['4'] }\n"
        "end"});
    testbed_tick(story.bed);
    cr_assert(stage_status().result != NULL, "%s", stage.log);
    cr_expect_str_eq(stage_status().result, "[15,-76561198012345679]");
}

Test(script, it_can_ask_about_the_world_and_change_it) {
    stage_open((stage_desc){
        .level = HARBOUR,
        "assert(game.properties().laps[2] == 2.5 and game.properties('boats', 'Auk').flag == "
        "'red')\n"
        "assert(game.properties('boats', game.boat('Auk').id).flag == 'red')\n"
        "assert(game.triggers[1].properties.toll == 3 and game.tick_rate == 60)\n"
        "function on.spawn(player, spawn) spawn.class = game.decode(player.join_data).class end\n"
        "function on.join(e)\n"
        "  local boat, person = game.boat(e.boat), game.person(e.person)\n"
        "  assert(boat.class == 'speedboat' and boat.helmsman == e.person and boat.crew[1] == "
        "e.person)\n"
        "  assert(person.stance == 'seated' and game.players()[1] == e.person and #game.boats() == "
        "2)\n"
        "  assert(game.probe(5, 5).depth == 20 and game.boat('Nobody') == nil and game.boat(nil) "
        "== nil)\n"
        "  local hit = game.cast { from = {0, 1, 30}, to = {0, 1, 200} }\n"
        "  assert(hit.boat == game.boat('Auk').id and math.abs(hit.distance - 45) < 0.5)\n"
        "  assert(#game.overlap(0, 0, 10) == 1)\n"
        "  command.helm { boat = e.boat, throttle = 1 }\n"
        "  state.mine = command.spawn { class = 'dinghy', at = {0, -40} }\n"
        "  game.set_value('boat', e.boat, 2, -5)\n"
        "end\n"
        "function on.enter(e)\n"
        "  assert(e.trigger == game.triggers[1] and game.inside(e.trigger)[1] == e.boat)\n"
        "  assert(game.inside('gate')[1] == e.boat)\n"
        "  game.launch { from = {0, 9, -40}, velocity = {0, 0, 0}, damage = 1, person = "
        "game.players()[1] }\n"
        "end\n"
        "function on.message(e) game.send(e.person, { heard = game.decode(e.text) }) end\n"
        "function on.event(e) state[e.type] = true end\n"
        "function on.wrecked(e)\n"
        "  assert(e.boat == state.mine and e.by == game.players()[1] and state.hit and "
        "state.exit)\n"
        "  print('done')\n"
        "  game.finish { 1, 2.5, 'a\\n\\\"', true, {} }\n"
        "end"});
    const testbed_player *player =
        testbed_join(story.bed, &(tw_client_desc){.size = sizeof(tw_client_desc),
                                                  .join_data = "{\"class\": \"speedboat\"}"});
    story_settle();
    tw_client_send_game_message(player->client, "[7]", 3);
    testbed_run(story.bed, SECONDS(8));
    expect_done();
    cr_expect_str_eq(stage_message(player->client), "{\"heard\":[7]}");
    cr_expect_eq(stage_value(player->client, TW_KIND_BOAT, story_status(player).boat, 2), -5);
    cr_expect_str_eq(stage_status().result, "[1,2.5,\"a\\n\\\"\",true,[]]");
}

Test(script, a_bad_argument_is_an_error_that_names_it) {
    static const char *const cases[][2] = {
        {"command.damage { boat = 'Auk', amount = 2 }", "rules.lua:1: amount: must be from 0 to 1"},
        {"command.damage { boat = 'Auk', amount = 0/0 }", "amount: cannot be"},
        {"command.damage { boat = 'Auk', amont = 1 }",
         "amont: unknown key; did you mean \"amount\""},
        {"command.damage { boat = 'Awk' }", "boat: no boat \"Awk\"; did you mean \"Auk\"?"},
        {"command.damage { 'Auk' }", "rules.lua:1: 1: unknown key"},
        {"command.damage { [true] = 1 }", "a boolean cannot be a key"},
        {"command.damage { boat = 'Auk', amount = print }", "amount: cannot be a function"},
        {"command.waves { waves = { { height = 'big' } } }", "waves[0].height: must be a number"},
        {"local t = {} t[1] = t command.waves { waves = t }", "waves: holds itself"},
        {"command.spawn { name = ('x'):rep(1 << 20) }", "name: is too large"},
        {"command.spawn { name = 'a\\0b' }", "rules.lua:1: name: text cannot hold a zero byte"},
        {"command.spawn { name = 'caf\\xe9' }", "rules.lua:1: name: must be UTF-8 text"},
        {"command.explode {}", "no command \"explode\""},
        {"local t = {} t.t = t game.broadcast(t)", "t: holds itself"},
        {"game.broadcast(('x'):rep(501))", "1 to 500 bytes, not 501"},
        {"game.send(5, 'hello')", "no player has the id 5"},
        {"game.send(nil, 'a secret')", "person expected"},
        {"game.launch { from = {0, 1, 0}, velocty = {1, 0, 0} }", "did you mean \"velocity\""},
        {"game.launch { from = {0, 1}, velocity = {1, 0, 0} }", "from: must be {x, y, z}"},
        {"game.set_value('boat', 'Auk', 8, 1)", "index: must be from 0 to 7"},
        {"game.set_value('boat', 'Awk', 0, 1)", "nothing is called \"Awk\""},
        {"game.launch { from = {0, 1, 0}, velocity = {1, 0, 0}, boat = 77 }",
         "no boat has the id 77"},
        {"game.inside('gaet')", "one of game.triggers, or its name"},
        {"game.boat(game.boat('Auk'))", "must be an id or a name, not a table"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char lua[256];
        snprintf(lua, sizeof lua, "function on.start() %s end", cases[i][0]);
        stage_open((stage_desc){.level = HARBOUR, lua});
        testbed_tick(story.bed);
        expect_text(stage.log, cases[i][1]);
        stage_end();
    }
}

Test(script, no_argument_to_any_call_harms_the_match) {
    stage_open((stage_desc){
        .level = HARBOUR,
        "local ring = {} ring[1] = ring\n"
        "local values = { false, true, -1, 0, 1, 0.5, 7, 1e9, -1e300, 0/0, math.huge, "
        "math.mininteger, '', 'Auk', 'boat',\n"
        "  'person', 'hidden', 'pinned', 'launch', '\\xff\\0', {}, ring, print, {3, 4}, {1, 2, 3}, "
        "{1e5, 0/0, {}}, {{}} }\n"
        "local keys = { 'boat', 'person', 'at', 'from', 'to', 'velocity', 'class', 'amount', "
        "'other', 'rope', 'seat',\n"
        "  'water', 'solid', 'length', 'by', 'name', 'type', 'index', 'passes', 'seconds', "
        "'position', 'mass' }\n"
        "local calls = {}\n"
        "for name, f in pairs(game) do calls[#calls + 1] = type(f) == 'function' and name ~= "
        "'finish' and name or nil end\n"
        "table.sort(calls)\n"
        "for i, name in ipairs(calls) do calls[i] = game[name] end\n"
        "for verb in ('spawn remove helm place damage fire add_person remove_person seat leave "
        "stand recall cargo\\z\n"
        "  \\32solid add_water remove_water anchor rope cut input use jump'):gmatch('%S+') do "
        "calls[#calls + 1] = command[verb] end\n"
        "local function pick(list) return list[math.random(#list)] end\n"
        "local function value() return math.random(3) == 1 and (game.boats()[math.random(3)] or "
        "game.people()[1]) or pick(values) end\n"
        "local function argument()\n"
        "  if math.random(2) == 1 then return value() end\n"
        "  local t = {} for _ = 1, math.random(3) do t[pick(keys)] = value() end return t\n"
        "end\n"
        "local taken = 0\n"
        "function on.tick()\n"
        "  for _ = 1, 100 do taken = taken + (pcall(pick(calls), argument(), value(), value(), "
        "value()) and 1 or 0) end\n"
        "  if game.tick() == 300 and taken > 1000 then print('done') end\n"
        "end",
        .server = {.rules_seed = 5, .rules_budget_ms = 5000},
        .bed.clients = 2});
    testbed_run(story.bed, SECONDS(6));
    expect_done();
    story_expect_harmony();
}

Test(script, its_state_survives_a_resume_which_finds_the_script_again) {
    stage_open((stage_desc){
        .level = SEA(""),
        "local own = state\n"
        "state.default = true\n"
        "function on.start()\n"
        "  state.default = nil\n"
        "  state.odd = { [70000] = 'id', [0.5] = 1.0, text = 'a\\0b', no = false, big = "
        "math.mininteger }\n"
        "  command.spawn { name = 'Auk', class = 'ship', at = {0, 90} }\n"
        "  command.anchor { name = 'bower', boat = 'Auk', length = 30 }\n"
        "end\n"
        "function on.save() own.ticks = game.tick() end\n"
        "function on.resume()\n"
        "  local odd = own.odd\n"
        "  assert(own.ticks == game.tick() and own.default == nil and game.boat('Auk').class == "
        "'ship')\n"
        "  assert(odd[70000] == 'id' and math.type(odd[0.5]) == 'float' and odd.text == 'a\\0b')\n"
        "  assert(odd.no == false and odd.big == math.mininteger and game.rope('bower').length == "
        "30)\n"
        "  print('done')\n"
        "end",
        .server.record = "a.twr"});
    testbed_run(story.bed, 1234);
    stage_end();
    stage_open((stage_desc){.server.resume = "a.twr"});
    testbed_tick(story.bed);
    expect_done();
    stage_end();
    cr_assert(unlink("rules.lua") == 0);
    expect_text(stage_refuse((stage_desc){.server.resume = "a.twr"}), "rules.lua: cannot read");
}

Test(script, a_state_that_cannot_be_saved_is_logged_and_the_last_good_one_kept) {
    stage_open((stage_desc){
        .level = SEA(""),
        "function on.tick() state.score = 5 state.later = game.time() > 1 and print end\n"
        "function on.resume() assert(state.score == 5) print('done') end",
        .server.record = "a.twr"});
    testbed_run(story.bed, SECONDS(2));
    expect_text(stage.log, "cannot be saved, and a resume would have that of tick 60: rules.lua: "
                           "state.later is a function");
    stage_end_with(TW_ERROR_FILE);
    stage_open((stage_desc){.server.resume = "a.twr"});
    testbed_tick(story.bed);
    expect_done();
}

Test(script, it_can_forbid_a_seat_and_start_a_player_again_on_foot) {
    stage_open((stage_desc){
        .level = SEA(""),
        "function on.spawn(player, spawn)\n"
        "  if not spawn.joining then spawn.class, spawn.at = nil, {0, 50} end\n"
        "end\n"
        "function on.board(e)\n"
        "  assert(e.person == game.players()[1] and e.boat == state.boat and e.seat == 0)\n"
        "  print('done') return false\n"
        "end\n"
        "function on.join(e) game.respawn(e.person, 1) end\n"
        "function on.spawned(e)\n"
        "  if not e.boat then state.boat = command.spawn { class = 'dinghy', at = {1.5, 50} } end\n"
        "end",
        .bed.clients = 1});
    testbed_run(story.bed, SECONDS(3));
    cr_assert(story_person(story_player(0)).z == 50 * ONE(16), "%s", stage.log);
    story_hold(story_player(0), (tw_input){.buttons = TW_BUTTON_USE});
    testbed_run(story.bed, SECONDS(1));
    expect_done();
    cr_expect(story_person(story_player(0)).boat == 0 && story_status(story_player(0)).boat == 0);
}

Test(script, it_hears_how_hard_a_boat_struck_and_what) {
    stage_open(
        (stage_desc){.level = SEA(", 'solids': [{'center': [0, 0, -10], 'size': [9, 4, 1]}]"),
                     "function on.start()\n"
                     "  assert(game.probe(0, -10).solid == 0 and not game.cast { from = {0, 9, 0}, "
                     "to = {0, 9, -20} })\n"
                     "  local boat = command.spawn { class = 'launch', at = {0, -5} }\n"
                     "  command.place { boat = boat, velocity = {0, 0, -5} }\n"
                     "end\n"
                     "function on.impact(e)\n"
                     "  assert(e.solid == 0 and e.speed > 3 and e.impulse > 1000 and "
                     "math.abs(e.point[3] + 9.5) < 0.1)\n"
                     "  print('done')\n"
                     "end"});
    testbed_run(story.bed, SECONDS(1));
    expect_done();
}

Test(script, rules_lay_a_shoal_and_hear_a_boat_ground_in_it_and_refloat) {
    stage_open(
        (stage_desc){.level = HARBOUR,
                     "local shoal\n"
                     "function on.start()\n"
                     "  shoal = command.add_water { shape = 'disc', center = { 0, 90 }, radius = "
                     "40, depth = 2.9 }\n"
                     "end\n"
                     "function on.aground(e)\n"
                     "  assert(game.boat(e.boat).name == 'Auk')\n"
                     "  command.remove_water { water = shoal }\n"
                     "end\n"
                     "function on.refloated(e) print(game.boat(e.boat).aground or 'done') end"});
    testbed_run(story.bed, SECONDS(3));
    expect_done();
}

Test(script, a_shot_at_the_waterline_holes_a_ship_and_the_rules_see_it_flood) {
    stage_open((stage_desc){
        .level = HARBOUR,
        "local function shoot(y, z)\n"
        "  game.launch { from = {-20, y, z}, velocity = {200, 0, 0}, gravity = 0, damage = 0.2 }\n"
        "end\n"
        "function on.start()\n"
        "  command.cargo { boat = 'Auk', mass = 100, at = {1, 2, 3} }\n"
        "  shoot(2, 90)\n"
        "  shoot(0.1, 97)\n"
        "end\n"
        "function on.holed(e)\n"
        "  local ship = game.boat(e.boat)\n"
        "  assert(#ship.holes == 1 and #ship.compartments == 6 and ship.cargo_at[3] == 3)\n"
        "  assert(e.point[2] < 0 and math.abs(ship.holes[1].area - 0.2 * 8 * 3 / 10) < 0.01)\n"
        "  state.wound = ship.holes[1].compartment\n"
        "end\n"
        "function on.tick()\n"
        "  local space = game.boat('Auk').compartments[state.wound or 1]\n"
        "  if space.flood > 0.002 and state.wound then\n"
        "    assert(space.aft == -10 and space.fore == -5 and #game.boat('Auk').holes == 1)\n"
        "    command.repair { boat = 'Auk' }\n"
        "    state.wound = nil\n"
        "    print(#game.boat('Auk').holes == 0 and 'done')\n"
        "  end\n"
        "end"});
    testbed_run(story.bed, SECONDS(4));
    expect_done();
}
