/* Helmed boats, stopped and resumed again and again, against the same match played straight
 * through. */
#include "server/library/server_state.h"
#include "tests/server/helm/fixture.h"
#include "tests/server/restart_fixture.h"

enum {
    TICKS = 100 * 60
};

TestSuite(unbroken_helms, .init = folder_enter, .fini = stage_close);

/* With the boom shut there is no way through, and the shores are so long that only a long search
 * finds that out. Each event moves a boat, so one that is lost or repeated shows in the hash. */
#define BOOM                                                                                    \
    ", 'wind': {'speed': 8, 'from': 10, 'gusts': 0.2},"                                         \
    "'solids': [{'name': 'boom', 'center': [0, 0, 0], 'size': [3, 9, 120], 'enabled': false}]," \
    "'boats': [{'name': 'Tally', 'class': 'launch', 'at': [-380, -380]}]"

static const char rules[] =
    "local function add(class, x, z, goal)\n"
    "  local boat = command.spawn { class = class, at = { x, z } }\n"
    "  game.set_boat_goal(boat, goal)\n"
    "  return boat\n"
    "end\n"
    "function on.start()\n"
    "  local ship = add('ship', -260, 0, { type = 'stop', at = { 300, 0 } })\n"
    "  add('speedboat', 300, 100, { places = { { -300, -200 }, { 300, 200 } } })\n"
    "  add('launch', -300, 200, { type = 'follow', boat = ship })\n"
    "  add('sloop', -300, 300, { places = { { -300, 250 }, { -330, 330 } } })\n"
    "  add('launch', -350, -100, { type = 'attack', boat = 'Tally' })\n"
    "  add('dinghy', 350, 300, { at = { -300, 0 } })\n"
    "end\n"
    "function on.tick()\n"
    "  if game.tick() % 1500 == 700 then\n"
    "    command.solid { solid = 'boom', enabled = game.tick() % 3000 == 700 }\n"
    "    command.move_water { water = 1, surface = -math.random() / 2, seconds = 10 }\n"
    "  end\n"
    "end\n"
    "local function tally(e)\n"
    "  state.heard = (state.heard or 0) + 1 + (e.place or 0)\n"
    "  command.cargo { boat = 'Tally', mass = state.heard }\n"
    "end\n"
    "on.arrive, on.stuck = tally, tally";

Test(unbroken_helms, give_the_same_hashes) {
    static uint64_t hashes[TICKS];
    static bool searches[TICKS], eventful[TICKS];
    stage_desc desc = {
        .level = helm_terrain(winding_river, BOOM), .lua = rules, .server.rules_seed = 3};
    stage_open(desc);
    const uint64_t first = story_tick();
    for (uint64_t tick = first; tick < TICKS; tick++) {
        testbed_tick(story.bed);
        hashes[tick] = tw_server_hash(stage.server);
        searches[tick] = stage.server->game.helms.planner.searches[0].boat != 0;
        eventful[tick] = events_first(stage.server) != NULL;
    }
    cr_assert(stage_status().rules_errors == 0, "%s", stage.log);
    cr_assert(stage_count(TW_EVENT_ARRIVE) >= 3 && stage_count(TW_EVENT_STUCK) >= 2);
    stage_end();

    restart_open(desc);
    uint32_t amid_searches = 0;
    for (uint64_t tick = story_tick(); tick < TICKS; tick = story_tick()) {
        testbed_tick(story.bed);
        cr_assert(tw_server_hash(stage.server) == hashes[tick], "at tick %d", (int)tick);
        const bool is_amid_search =
            tick >= 3 && searches[tick] && searches[tick - 3] && amid_searches < 4;
        amid_searches += is_amid_search;
        if (is_amid_search || tick % 997 == 0 || (eventful[tick] && tick % 2 == 0)) {
            restart_with(desc);
        }
    }
    cr_expect_eq(amid_searches, 4);
}

Test(unbroken_helms, find_a_new_way_in_an_edited_level) {
    restart_open((stage_desc){.level = SEA("")});
    const tw_boat_id launch = helm_spawn("launch", 0, 100, 90);
    helm_give(launch, (tw_boat_goal){.type = TW_GOAL_STOP, .at = {300, 100}});
    helm_run(5);
    restart_with(
        (stage_desc){.level = SEA(", 'solids': [{'center': [200, 0, 100], 'size': [4, 9, 300]}]")});
    helm_run_until(TW_EVENT_ARRIVE, 1, 120);
    helm_expect_no_mishap();
}
