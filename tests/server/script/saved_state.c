/* What a script finds after a resume. Nothing here goes behind the public headers. */
#include "tests/server/fixture.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char *old_save, *old_script;
static size_t old_save_size;

static void set_up(void) {
    old_save = folder_read("tests/golden/rules/ledger.twr", &old_save_size);
    old_script = folder_read("tests/golden/rules/ledger.lua", NULL);
    folder_enter();
}

static void tear_down(void) {
    free(old_save);
    free(old_script);
    stage_close();
}

TestSuite(script_state, .init = set_up, .fini = tear_down);

static void play(stage_desc desc, int ticks) {
    stage_open(desc);
    for (int i = 0; i < ticks; i++) {
        tw_server_tick(stage.server);
    }
    cr_expect(stage_status().rules_errors == 0, "%s", stage.log);
    stage_end();
}

static void begin(const char *lua) {
    play((stage_desc){.level = SEA(", 'triggers': [{'name': 'gate', 'size': [4, 4]}]"),
                      lua,
                      .server = {.record_dir = "saves", .rules_budget_ms = 5000}},
         3);
}

/* With a null script it runs the same one. Its `on.resume` prints "done" last. */
static void resume(const char *lua) {
    play(
        (stage_desc){.lua = lua,
                     .server = {.resume = "saves", .record_dir = "saves", .rules_budget_ms = 5000}},
        3);
    expect_text(stage.log, "done\n");
}

Test(script_state, a_local_still_names_its_part_of_the_state) {
    begin("state.teams = { red = { score = 0 } }\n"
          "local teams, red = state.teams, state.teams.red\n"
          "local log = {}\n"
          "function on.start() red.score, state.log, log[1] = 5, log, 'began' end\n"
          "function on.resume()\n"
          "  assert(teams == state.teams and red == teams.red and red.score == 5)\n"
          "  assert(log == state.log and log[1] == 'began')\n"
          "  print('done')\n"
          "end");
    resume(NULL);
    resume(NULL);
}

Test(script_state, a_local_follows_a_table_that_was_moved_or_that_it_replaced) {
    begin("state.seats, state.scores = { { name = 'a' }, { name = 'b' } }, { 1 }\n"
          "local first, scores = state.seats[1], state.scores\n"
          "function on.start()\n"
          "  state.seats[1], state.seats[2] = state.seats[2], first\n"
          "  state.last, scores = scores, { 2 }\n"
          "  state.scores = scores\n"
          "end\n"
          "function on.resume()\n"
          "  assert(first == state.seats[2] and first.name == 'a' and state.seats[1].name == 'b')\n"
          "  assert(scores == state.scores and scores[1] == 2 and state.last[1] == 1)\n"
          "  print('done')\n"
          "end");
    resume(NULL);
    resume(NULL);
}

Test(script_state, a_table_in_two_places_is_one_and_may_hold_itself_at_any_depth) {
    begin("function on.start()\n"
          "  local auk = { name = 'Auk', all = state }\n"
          "  auk.self, state.fleet, state.leader, state.seen = auk, { auk }, auk, { [auk] = auk }\n"
          "  for i = 1, 5000 do state.chain = { i, state.chain } end\n"
          "end\n"
          "function on.resume()\n"
          "  local auk, link, length = state.leader, state.chain, 0\n"
          "  assert(auk == state.fleet[1] and auk.self == auk and auk.all == state)\n"
          "  while link do link, length = link[2], length + 1 end\n"
          "  assert(state.seen[auk] == auk and length == 5000)\n"
          "  print('done')\n"
          "end");
    resume(NULL);
}

#define MODES(hard_speed)                                                                   \
    "local MODES = { easy = { speed = 1 }, hard = { speed = " hard_speed " } }\n"           \
    "local HOME = { 0, 0 }\n"                                                               \
    "local Ship = {} Ship.__index = Ship function Ship:worth() return 2 * self.cargo end\n" \
    "state.mode, state.at = MODES.easy, HOME\n"                                             \
    "function on.start()\n"                                                                 \
    "  state.mode, state.at, state.mark = MODES.hard, { 7, 8 }, game.triggers[1]\n"         \
    "  state.ship = setmetatable({ cargo = 4 }, Ship)\n"                                    \
    "end\n"                                                                                 \
    "function on.resume()\n"                                                                \
    "  assert(MODES.easy.speed == 1 and HOME[1] == 0 and state.at[1] == 7)\n"               \
    "  assert(state.mode == MODES.hard and MODES.hard.speed == " hard_speed ")\n"           \
    "  assert(state.mark == game.triggers[1] and state.ship:worth() == 8)\n"                \
    "  print('done')\n"                                                                     \
    "end"

Test(script_state, the_scripts_own_constants_and_classes_keep_their_identity_and_may_be_edited) {
    begin(MODES("2"));
    resume(NULL);
    resume(MODES("3"));
}

Test(script_state, a_metatable_that_is_made_shared_or_removed_in_play_stays_so) {
    begin("local Ship = {} function Ship:worth() return 2 * self.cargo end\n"
          "state.prices, state.plain = { rum = 1 }, setmetatable({}, { __index = { x = 1 } })\n"
          "state.tally = setmetatable({}, { __index = function() return 0 end })\n"
          "function on.start()\n"
          "  local kind = { __index = Ship }\n"
          "  state.a, state.b = setmetatable({ cargo = 4 }, kind), setmetatable({}, kind)\n"
          "  state.port, state.prices.rum = setmetatable({}, { __index = state.prices }), 3\n"
          "  state.second = setmetatable({}, getmetatable(state.tally))\n"
          "  state.seen = setmetatable({ [state.a] = 1 }, { __mode = 'k' })\n"
          "  setmetatable(state.plain, nil)\n"
          "  for i = 1, 5000 do state.chain = setmetatable({ i }, state.chain) end\n"
          "end\n"
          "function on.resume()\n"
          "  assert(state.a:worth() == 8 and getmetatable(state.a) == getmetatable(state.b))\n"
          "  assert(state.port.rum == 3 and getmetatable(state.port).__index == state.prices)\n"
          "  assert(state.tally.any == 0 and state.second.any == 0 and state.plain.x == nil)\n"
          "  assert(getmetatable(state.seen).__mode == 'k' and state.seen[state.a] == 1)\n"
          "  local link, length = state.chain, 0\n"
          "  while link do link, length = getmetatable(link), length + 1 end\n"
          "  assert(length == 5000)\n"
          "  print('done')\n"
          "end");
    resume(NULL);
    resume(NULL);
}

Test(script_state, a_resume_warns_of_a_class_that_an_edit_took_away) {
    begin("local Ship = {} Ship.__index = Ship\n"
          "function on.start()\n"
          "  state.a, state.b = setmetatable({}, Ship), setmetatable({}, { __index = Ship })\n"
          "end");
    resume("function on.resume() print('done') end");
    expect_text(stage.log, "no longer makes a metatable or class that `state` used in 2 places");
}

Test(script_state, a_resume_gives_no_table_a_finalizer) {
    begin("local Ship = {}\n"
          "state.ship = setmetatable({}, Ship)\n"
          "Ship.__gc = function() print('finalized') end\n"
          "function on.resume() assert(getmetatable(state.ship) == Ship) print('done') end");
    resume(NULL);
    cr_expect(strstr(stage.log, "finalized") == NULL);
}

Test(script_state, a_newer_script_adds_keys_and_what_the_game_deleted_stays_deleted) {
    begin("state.gold, state.bonus, state.port = 1, true, { tax = 1, fee = 2, dock = { 1 } }\n"
          "state.rules = { laps = 1 }\n"
          "function on.start()\n"
          "  state.gold, state.bonus, state.port.fee, state.port.dock = 9, nil, nil, nil\n"
          "  state.rules, state.made = { laps = 2 }, { early = 1 }\n"
          "end");
    static const char newer[] =
        "state.gold, state.bonus, state.port = 2, true, { tax = 3, fee = 2, dock = { 1, 2 } }\n"
        "state.port.toll, state.bank, state.rules = { rate = 4 }, {}, { laps = 1, wind = 5 }\n"
        "state.made, state.once, state.home = { early = 0, late = 6 }, true, state.port\n"
        "local bank, port = state.bank, state.port\n"
        "function on.resume()\n"
        "  assert(state.gold == 9 and not state.bonus and not port.fee and not port.dock)\n"
        "  assert(port.tax == 1 and port.toll.rate == 4 and state.bank == bank)\n"
        "  assert(state.rules.laps == 2 and state.rules.wind == 5 and state.home == state.port)\n"
        "  assert(state.made.early == 1 and state.made.late == 6)\n"
        "  assert(state.once ~= state.seen)\n"
        "  state.once, state.seen = nil, true\n"
        "  print('done')\n"
        "end\n";
    resume(newer);
    char edited[sizeof newer + 16];
    snprintf(edited, sizeof edited, "%s-- Again.", newer);
    resume(edited);
}

Test(script_state, a_variable_that_a_hook_points_into_the_state_still_does) {
    begin("local round, outside\n"
          "function on.start()\n"
          "  state = { rounds = { {} } }\n"
          "  round, current, outside = state.rounds[1], state.rounds, {}\n"
          "end\n"
          "function on.resume()\n"
          "  assert(round and round == state.rounds[1] and current == state.rounds)\n"
          "  assert(outside == nil)\n"
          "  print('done')\n"
          "end");
    resume(NULL);
    resume(NULL);
}

Test(script_state, an_edit_may_repoint_a_local_or_a_default_and_reorder_named_constants) {
    begin("local EASY, HARD = { speed = 1 }, { speed = 2 }\n"
          "local KINDS = { { name = 'cog', hold = 1 } }\n"
          "state.mode, state.red, state.blue, state.log = EASY, { 1 }, { 2 }, {}\n"
          "local team = state.red\n"
          "function on.start() state.kind, state.log, team[1] = KINDS[1], { HARD.speed }, 5 end\n"
          "function on.tick() assert(EASY) end");
    resume("local EASY, HARD = { speed = 1 }, { speed = 2 }\n"
           "local KINDS = { { name = 'junk' }, { name = 'cog', hold = 3 } }\n"
           "state.mode, state.red, state.blue, state.log = HARD, { 1 }, { 2 }, {}\n"
           "local team, log = state.blue, state.log\n"
           "function on.resume()\n"
           "  assert(state.mode == EASY and HARD.speed == 2)\n"
           "  assert(state.kind == KINDS[2] and state.kind.hold == 3)\n"
           "  assert(team == state.blue and team[1] == 2 and state.red[1] == 5)\n"
           "  assert(log == state.log and log[1] == 2)\n"
           "  print('done')\n"
           "end");
}

Test(script_state, an_edited_level_adds_the_keys_that_follow_from_it) {
    begin("for _, trigger in ipairs(game.triggers) do state[trigger.name] = 1 end\n"
          "function on.start() state.gate, state.mark = 2, game.triggers[1] end\n"
          "function on.resume()\n"
          "  assert(state.gate == 2 and state.port == 1 and state.mark == game.triggers[2])\n"
          "  print('done')\n"
          "end");
    play((stage_desc){.level = SEA(", 'triggers': [{'name': 'port', 'size': [4, 4]}, "
                                   "{'name': 'gate', 'size': [4, 4]}]"),
                      .server.resume = "saves"},
         3);
    expect_text(stage.log, "done\n");
}

Test(script_state, the_same_script_adds_no_key_for_what_it_sees_of_the_world_as_it_loads) {
    begin("state.fleet = {} for _, boat in ipairs(game.boats()) do state.fleet[boat] = true end\n"
          "function on.start() command.spawn { class = 'dinghy', at = {0, 50} } end\n"
          "function on.resume() assert(next(state.fleet) == nil) print('done') end");
    resume(NULL);
}

Test(script_state, random_numbers_carry_on_and_other_variables_start_afresh) {
    static const char lua[] =
        "local secret, ticks = math.random(1 << 40), 0\n"
        "state.drawn = {}\n"
        "function on.start() state.secret = secret end\n"
        "function on.resume() assert(ticks == 0 and secret == state.secret) print('done') end\n"
        "function on.tick()\n"
        "  ticks = ticks + 1\n"
        "  if #state.drawn == 4 then math.randomseed() end\n"
        "  table.insert(state.drawn, math.random(1 << 40))\n"
        "  if #state.drawn == 6 then print('drew', table.unpack(state.drawn)) end\n"
        "end";
    play((stage_desc){.level = SEA(""), lua, .server.rules_seed = 7}, 6);
    cr_assert(strstr(stage.log, "drew "), "%s", stage.log);
    char unbroken[200];
    snprintf(unbroken, sizeof unbroken, "%s", strstr(stage.log, "drew "));
    play((stage_desc){.level = SEA(""), lua, .server = {.rules_seed = 7, .record_dir = "saves"}},
         3);
    resume(NULL);
    expect_text(stage.log, unbroken);
}

Test(script_state, a_hook_that_is_left_out_stays_so_until_its_time_or_an_edit) {
    static const char lua[] = "function on.tick() while true do end end";
    stage_open(
        (stage_desc){.level = SEA(""), lua, .server = {.rules_budget_ms = 2, .record = "a.twr"}});
    testbed_run(story.bed, SECONDS(1));
    stage_end();
    stage_open((stage_desc){.server = {.rules_budget_ms = 2, .resume = "a.twr"}});
    testbed_run(story.bed, SECONDS(3));
    cr_expect_eq(stage_status().rules_errors, 0);
    testbed_run(story.bed, SECONDS(2));
    cr_expect_eq(stage_status().rules_errors, 1);
    stage_end();
    play((stage_desc){.lua = "function on.tick() print('done') end", .server.resume = "a.twr"}, 1);
    expect_text(stage.log, "done\n");
}

Test(script_state, tables_as_keys_keep_their_order) {
    begin("function on.start()\n"
          "  state.all, state.set = {}, {}\n"
          "  for i = 50, 1, -1 do state.all[i] = {} state.set[state.all[i]] = i end\n"
          "end\n"
          "function on.resume()\n"
          "  local due = 50\n"
          "  state.set[{}] = 0\n"
          "  for _, i in pairs(state.set) do assert(i == due) due = due - 1 end\n"
          "  print('done')\n"
          "end");
    resume(NULL);
}

Test(script_state, megabytes_of_it_are_kept) {
    begin("function on.start()\n"
          "  state.chart = ('x'):rep(5000000):rep(4)\n"
          "  for i = 1, 30000 do state[i] = { name = 'captain ' .. i, gold = i } end\n"
          "end\n"
          "function on.resume()\n"
          "  assert(#state.chart == 20000000 and state[30000].name == 'captain 30000')\n"
          "  print('done')\n"
          "end");
    expect_text(stage_refuse((stage_desc){.server = {.resume = "saves", .rules_memory_mb = 9}}),
                "its budget of memory is 9 MB");
    resume(NULL);
}

Test(script_state, a_save_of_the_first_release_resumes_whole) {
    folder_write_bytes("old.twr", old_save, old_save_size);
    folder_write("ledger.lua", old_script);
    play((stage_desc){.server = {.resume = "old.twr", .record_dir = "saves"}}, 3);
    expect_text(stage.log, "done\n");
    resume(NULL);
}

Test(script_state, a_relative_path_is_found_from_any_folder_and_after_a_move) {
    static const char lua[] = "function on.resume() print('done') end";
    static const char *const folders[] = {"game", "caf\xe9"}; /* The second is not UTF-8. */
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        char saves[32];
        snprintf(saves, sizeof saves, "%s/saves", folders[i]);
        cr_assert(mkdir(folders[i], 0777) == 0 && chdir(folders[i]) == 0);
        begin(lua);
        cr_assert(chdir("..") == 0);
        folder_write("rules.lua", "error('another script of the same name')");
        for (int round = 0; round < 2; round++) {
            play((stage_desc){.server = {.resume = saves, .record_dir = saves}}, 3);
            expect_text(stage.log, "done\n");
        }
    }
    cr_assert(rename("game", "moved") == 0 && chdir("moved") == 0);
    resume(NULL);
    cr_assert(chdir("..") == 0);
}

Test(script_state, a_path_that_is_not_utf_8_is_kept_too) {
    folder_write("caf\xe9.lua", "function on.resume() print('done') end");
    play((stage_desc){.level = SEA(""), .server = {.rules = "caf\xe9.lua", .record_dir = "saves"}},
         3);
    resume(NULL);
}
