/* What `require` finds, what it refuses, and what a resume keeps of modules. */
#include "tests/server/fixture.h"

#include <sys/stat.h>
#include <unistd.h>

TestSuite(script_modules, .init = folder_enter, .fini = stage_close);

static stage_desc game(const char *lua) {
    if (lua != NULL) {
        folder_write("game/rules.lua", lua);
    }
    return (stage_desc){.level = SEA(""), .server.rules = "game/rules.lua"};
}

/* Starts or resumes. The script prints "done" last. */
static void play(const char *lua) {
    stage_desc desc = game(lua);
    desc.server.resume = desc.server.record_dir = "saves";
    stage_open(desc);
    testbed_run(story.bed, 100);
    cr_expect(stage_status().rules_errors == 0 && !strstr(stage.log, "no longer"), "%s", stage.log);
    expect_text(stage.log, "done\n");
    stage_end();
}

Test(script_modules, each_runs_once_however_it_is_named_or_saved) {
    static const char utf16[] = "\xff\xfer\0e\0t\0u\0r\0n\0 \0\x37\0\r\0\n\0";
    folder_write("game/ports/prices.lua", "runs = (runs or 0) + 1 return { name = ... }");
    folder_write("game/ports/init.lua", "\xef\xbb\xbf#!lua\r\nreturn require 'ports.prices'\r\n");
    folder_write("game/silent.lua", "");
    folder_write_bytes("game/wide.lua", utf16, sizeof utf16 - 1);
    cr_assert(symlink("wide.lua", "game/linked.lua") == 0);
    play("local prices = require 'ports.prices'\n"
         "assert(prices == require 'ports/prices' and prices == require 'ports' and runs == 1)\n"
         "assert(prices.name == 'ports.prices' and require 'silent' == true)\n"
         "assert(require 'wide' == 7 and require 'linked' == 7)\n"
         "function on.start() assert(require 'ports' == prices) print('done') end");
}

Test(script_modules, nothing_outside_the_folder_is_reached) {
    char folder[256], absolute[512];
    snprintf(absolute, sizeof absolute, "require '%s/outside'", getcwd(folder, sizeof folder));
    folder_write("outside.lua", "print('escaped')");
    folder_write("game-2/near.lua", "print('escaped')");
    folder_write("game/sub/x.lua", "");
    cr_assert(symlink("../outside.lua", "game/file.lua") == 0 && symlink("..", "game/up") == 0);
    cr_assert(symlink("../game-2", "game/twin") == 0 && mkfifo("game/pipe.lua", 0600) == 0);
    const char *const cases[][2] = {
        {"require '../outside'", "from the script's folder down"},
        {"require 'sub/../../outside'", "from the script's folder down"},
        {"require '..outside'", "from the script's folder down"},
        {"require 'sub\\\\x'", "from the script's folder down"},
        {"require ''", "from the script's folder down"},
        {absolute, "from the script's folder down"},
        {"require 'sub/x\\0'", "plain text"},
        {"require 'outside'", "there is no file game/outside.lua"},
        {"require 'file'", "game/file.lua is a link that leads out"},
        {"require 'up.outside'", "game/up/outside.lua is a link that leads out"},
        {"require 'twin.near'", "leads out"},
        {"require 'pipe'", "game/pipe.lua is not a plain file"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *error = stage_refuse(game(cases[i][0]));
        expect_text(error, "game/rules.lua:1: ");
        expect_text(error, cases[i][1]);
        cr_expect(!strstr(stage.log, "escaped"), "%s", cases[i][0]);
    }
}

Test(script_modules, an_error_names_the_module_and_its_line) {
    static const char *const cases[][2] = {
        {"\nlocal = 1", "game/part.lua:2: <name> expected"},
        {"\n\nerror('no')", "game/part.lua:3: no"},
        {"require 'part'", "game/part.lua:1: require \"part\": it is still loading"},
        {"require 'part.lua'", "game/part.lua:1: require \"part.lua\": there is no file"},
        {"\nwhile true do end", "game/part.lua:2: still running"},
        {"local t\nwhile true do t = { t } end", "game/part.lua:2: out of memory"},
        {"-- \xff", "game/rules.lua:1: cannot read game/part.lua: line 1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        folder_write("game/part.lua", cases[i][0]);
        stage_desc desc = game("require 'part'");
        desc.server.rules_budget_ms = 5;
        desc.server.rules_memory_mb = 1;
        const char *error = stage_refuse(desc);
        cr_expect(strstr(error, cases[i][1]) == error, "%s", error);
    }
}

Test(script_modules, a_hook_loads_no_new_module) {
    folder_write("game/late.lua", "state.reset = true");
    stage_open(game("function on.start() require 'late' end"));
    testbed_run(story.bed, 100);
    expect_text(stage.log, "game/rules.lua:1: require \"late\": must first be done as");
}

#define KEEPER(key)                                                                  \
    "state." key " = {}\n"                                                           \
    "local M, held = { fixed = state." key " }, nil\n"                               \
    "function M.begin() held = { '" key "' } M.last = {} state." key "[1] = held "   \
    "state." key "[2] = M.last end\n"                                                \
    "function M.check() assert(M.fixed == state." key " and held == M.fixed[1] and " \
    "M.last == M.fixed[2] and held[1] == '" key "') end\n"                           \
    "return M"

Test(script_modules, their_aliases_of_the_state_outlast_a_resume_and_an_edit) {
    folder_write("game/gold.lua", KEEPER("gold"));
    folder_write("game/ships.lua", KEEPER("ships"));
    play("local gold, ships = require 'gold', require 'ships'\n"
         "function on.start() gold.begin() ships.begin() print('done') end\n"
         "function on.resume() gold.check() ships.check() print('done') end");
    play(NULL);
    folder_write("game/added.lua", KEEPER("added"));
    play("local held, added, s, g = nil, require 'added', require 'ships', require 'gold'\n"
         "function on.resume() assert(not held and added) g.check() s.check() print('done') end");
}

Test(script_modules, an_edit_of_a_module_alone_is_an_edit) {
    folder_write("game/setup.lua", "state.old = 1");
    play("require 'setup'\n"
         "function on.start() state.old = 2 print('done') end\n"
         "function on.resume() assert(state.old == 2 and state.new == 3) print('done') end");
    folder_write("game/setup.lua", "state.old, state.new = 1, 3");
    play(NULL);
}

#define SHIP_CLASS "local Ship = {} Ship.__index = Ship function Ship:hail() return self.name end\n"

Test(script_modules, a_class_may_move_into_a_module) {
    play(SHIP_CLASS "function on.start() state.ship = setmetatable({ name = 'done' }, Ship)\n"
                    "  print(state.ship:hail()) end");
    folder_write("game/ships.lua",
                 SHIP_CLASS "return { new = function() return setmetatable({}, Ship) end }");
    play("require 'ships' function on.resume() print(state.ship:hail()) end");
    play(NULL);
}
