/* Building during play, from Lua. */
#include "tests/server/fixture.h"

#include <stdlib.h>

static char *manual;

static void set_up(void) {
    manual = folder_read("docs/shipyard.md", NULL);
    folder_enter();
}

static void tear_down(void) {
    free(manual);
    stage_close();
}

TestSuite(script_building, .init = set_up, .fini = tear_down);

/* The raft `a` heads north, so its starboard side is to the east. */
#define YARD                                                                                     \
    "{'water': [{}], 'classes': {'raft': {'top_speed': 4, 'blocks': {'layers': [['###', '###', " \
    "'###', '###', '###']]}}}, 'boats': [{'name': 'a', 'class': 'raft', 'at': [0, 30]},"         \
    "{'name': 'tug', 'class': 'launch', 'at': [20, 30]}]}"

/* The script prints "done" once it has made its last assertion. */
static void expect_to_finish(const char *lua) {
    stage_open((stage_desc){YARD, lua, .server.rules_budget_ms = 5000});
    testbed_run(story.bed, 100);
    cr_expect(stage_status().rules_errors == 0 && strstr(stage.log, "done\n"), "%s", stage.log);
}

Test(script_building, it_reads_a_hull_as_it_changes) {
    expect_to_finish(
        "local json = game.encode\n"
        "function on.start()\n"
        "  assert(not game.hull('a').built and #game.blocks 'a' == 15)\n"
        "  assert(command.build { boat = 'a', add = { { -1, 0, 0, 2 } }, remove = {} } == nil)\n"
        "  local hull = game.hull 'a'\n"
        "  assert(hull.built and hull.block_count == 16 and hull.mass == 17 * 615)\n"
        "  assert(json { hull.low, hull.high } == '[[-1,0,0],[2,0,4]]')\n"
        "  assert(game.boat('a').beam == 4 and game.class('raft').beam == 3)\n"
        "  assert(json(game.blocks('a')[1]) == '[-1,0,0,2]')\n"
        "  assert(json(game.block_at('a', { 2, 0, 32 })) == '[3,0,4,0]')\n"
        "  assert(json(game.nearest_block('a', { 9, 5, 32 })) == '[2,0,4,1]')\n"
        "  assert(game.hull('tug').block_count == 0 and not game.hull('tug').low)\n"
        "  for _, boat in ipairs { 'tug', 'nothing' } do\n"
        "    assert(#game.blocks(boat) == 0 and not game.blueprint(boat))\n"
        "    assert(not game.block_at(boat, { 0, 0, 0 }))\n"
        "    assert(not game.nearest_block(boat, { 0, 0, 0 }))\n"
        "  end\n"
        "  assert(select(2, pcall(game.block_at, 'a', { 1, 2 })):find 'point: ')\n"
        "  print 'done'\n"
        "end");
}

Test(script_building, a_blueprint_from_the_store_spawns_the_same_hull) {
    expect_to_finish(
        "function on.start()\n"
        "  assert(not game.class 'punt')\n"
        "  command.define_class { name = 'punt', class = { extends = 'raft', drive = 'oars',\n"
        "    top_speed = 2 } }\n"
        "  assert(game.class('punt').drive == 'oars')\n"
        "  command.build { boat = 'a', class = 'punt', add = { { 1, 0, -1 }, { 1, 1, 4, 3 } } }\n"
        "  game.store('plan', game.blueprint 'a')\n"
        "  local copy = command.spawn { at = { 50, 0 }, blueprint = game.load 'plan' }\n"
        "  assert(game.boat(copy).class == 'punt')\n"
        "  assert(game.encode(game.blocks(copy)) == game.encode(game.blocks 'a'))\n"
        "  assert(game.encode(game.hull(copy)) == game.encode(game.hull 'a'))\n"
        "  print 'done'\n"
        "end");
}

Test(script_building, it_hears_of_a_split_and_its_solids_stop_rays) {
    expect_to_finish(
        "local ray = { from = { 0, 1, 0 }, to = { 0, 1, -50 } }\n"
        "function on.start()\n"
        "  command.add_solid { name = 'wall', center = { 0, 0, -20 }, size = { 9, 9, 2 } }\n"
        "  assert(game.cast(ray).hit == 'solid')\n"
        "  command.remove_solid { solid = 'wall' }\n"
        "  assert(not game.cast(ray))\n"
        "  state.bow = command.build { boat = 'a', remove = { { 0, 0, 1 }, { 1, 0, 1 }, { 2, 0, 1 "
        "} } }\n"
        "end\n"
        "function on.split(e)\n"
        "  assert(e.boat == game.boat('a').id and e.other == state.bow)\n"
        "  assert(#game.blocks(e.boat) == 9 and #game.blocks(e.other) == 3)\n"
        "  print 'done'\n"
        "end");
}

Test(script_building, one_edit_may_have_all_the_blocks_that_a_hull_can) {
    expect_to_finish(
        "function on.start()\n"
        "  local all = {}\n"
        "  for i = 0, 16383 do all[i + 1] = { i % 32, i // 4096, i // 32 % 128, 1 } end\n"
        "  command.place { boat = 'a', position = { 500, 0 } }\n"
        "  command.build { boat = 'a', add = all }\n"
        "  command.build { boat = 'a', remove = game.blocks 'a', add = all }\n"
        "  assert(#game.blocks 'a' == 16384)\n"
        "  local endless = { all, all, all }\n"
        "  assert(select(2, pcall(command.build, { add = endless })) == 'add: is too large')\n"
        "  print 'done'\n"
        "end");
}

Test(script_building, the_manuals_example_builds_two_punts) {
    char *example = strstr(manual, "```lua\n") + strlen("```lua\n");
    *strstr(example, "```") = '\0';
    stage_open((stage_desc){.level = SEA(""), .lua = example});
    testbed_run(story.bed, 100);
    tw_additions_view built;
    tw_client_get_additions(tw_server_world(stage.server), &built, sizeof built);
    cr_expect(stage_status().rules_errors == 0 && built.built_boat_count == 2, "%s", stage.log);
}
