/* Each kind of goal, what ends one, and the calls that give them. */
#include "tests/server/helm/fixture.h"

TestSuite(boat_goals, .init = folder_enter, .fini = stage_close);

#define TERN_AND_AUK                                                                      \
    SEA(", 'boats': [{'name': 'Tern', 'class': 'launch', 'at': [0, 100], 'heading': 90}," \
        "{'name': 'Auk', 'class': 'launch', 'at': [-100, 200]}]")

#define PRINT_EVENTS                                                         \
    "local function tell(e) print(e.type, e.place or e.reason or '-') end\n" \
    "on.arrive, on.stuck, on.give_up = tell, tell, tell\n"

static tw_boat_id tern, auk;

static void open_with(const char *lua, uint32_t clients) {
    stage_open((stage_desc){.level = TERN_AND_AUK, .lua = lua, .bed.clients = clients});
    tern = tw_server_find(stage.server, TW_KIND_BOAT, "Tern");
    auk = tw_server_find(stage.server, TW_KIND_BOAT, "Auk");
}

static double apart(void) {
    const tw_boat_view other = stage_boat(auk);
    return helm_distance(tern, other.position[0], other.position[2]);
}

static bool is_driven(tw_boat_id boat) {
    return (stage_boat(boat).flags & TW_BOAT_DRIVEN) != 0;
}

Test(boat_goals, after_a_pass_it_comes_to_rest_and_moors) {
    open_with(NULL, 0);
    helm_give(tern, (tw_boat_goal){.type = TW_GOAL_PASS, .at = {200, 100}});
    helm_run_until(TW_EVENT_ARRIVE, 1, 35);
    cr_expect(stage_boat(tern).speed > 7.5 && helm_voyage(tern).type == TW_GOAL_NONE);
    helm_run_until(TW_EVENT_MOORED, 1, 30);
    cr_expect(helm_distance(tern, 200, 100) < 20 && !is_driven(tern));
    cr_expect_eq(stage_count(TW_EVENT_ARRIVE), 1);
}

Test(boat_goals, a_patrol_goes_round_and_giving_it_again_changes_nothing) {
    open_with(PRINT_EVENTS
              "function on.tick()\n"
              "  game.set_boat_goal('Tern', { places = { {100, 100}, {100, 0, 200}, {0, 100} } })\n"
              "  state.next = game.voyage('Tern').place\n"
              "end",
              0);
    helm_run_until(TW_EVENT_ARRIVE, 4, 80);
    expect_text(stage.log, "arrive 1\narrive 2\narrive 3\narrive 1\n");
    cr_expect(helm_voyage(tern).place == 2 && stage_status().rules_errors == 0);
}

Test(boat_goals, a_follower_keeps_station_and_stops_when_its_leader_does) {
    open_with(NULL, 0);
    helm_give(tern, (tw_boat_goal){.type = TW_GOAL_STOP, .at = {500, 100}, .speed = 5});
    helm_give(auk, (tw_boat_goal){.type = TW_GOAL_FOLLOW, .boat = tern, .range = 30});
    helm_run_until(TW_EVENT_ARRIVE, 1, 70);
    cr_expect(stage_event(TW_EVENT_ARRIVE, 0)->other == tern);
    for (int i = 0; i < 70; i++) {
        helm_run(1);
        cr_expect(apart() > 12 && apart() < 32, "%g", apart());
    }
    cr_expect(fabs(stage_boat(auk).speed) < 0.2 && helm_voyage(auk).type == TW_GOAL_FOLLOW);
    helm_expect_no_mishap();
}

Test(boat_goals, a_ram_meets_a_boat_that_is_under_way) {
    open_with(NULL, 0);
    helm_give(tern, (tw_boat_goal){.type = TW_GOAL_PASS, .at = {900, 100}, .speed = 3});
    helm_give(auk, (tw_boat_goal){.type = TW_GOAL_RAM, .boat = tern});
    helm_run_until(TW_EVENT_ARRIVE, 1, 90);
    cr_expect(stage_event(TW_EVENT_ARRIVE, 0)->boat == auk && stage_count(TW_EVENT_IMPACT) > 0);
}

Test(boat_goals, an_attacker_circles_within_range) {
    open_with(NULL, 0);
    helm_give(auk, (tw_boat_goal){.type = TW_GOAL_ATTACK, .boat = tern, .range = 60});
    helm_run_until(TW_EVENT_ARRIVE, 1, 30);
    for (int i = 0; i < 60; i++) {
        helm_run(1);
        cr_expect(apart() > 20 && apart() < 60 && stage_boat(auk).speed > 5, "%g", apart());
    }
    helm_expect_no_mishap();
}

Test(boat_goals, it_gives_up_when_either_boat_is_lost) {
    open_with(PRINT_EVENTS, 0);
    const tw_boat_id third = helm_spawn("launch", 300, 300, 0);
    helm_give(tern, (tw_boat_goal){.type = TW_GOAL_PASS, .at = {900, 100}});
    helm_give(auk, (tw_boat_goal){.type = TW_GOAL_PASS, .at = {900, 200}});
    helm_give(third, (tw_boat_goal){.type = TW_GOAL_FOLLOW, .boat = auk});
    stage_command("{'do': 'damage', 'boat': 'Tern'}");
    helm_run(3);
    expect_text(stage.log, "give_up wrecked\n");
    stage_command("{'do': 'remove', 'boat': 'Auk'}");
    helm_run(15);
    expect_text(stage.log, "give_up removed\n");
    expect_text(stage.log, "give_up other_gone\n");
    cr_expect(stage_count(TW_EVENT_GIVE_UP) == 3 && !is_driven(third) && !is_driven(tern));
}

Test(boat_goals, a_player_who_sits_down_at_the_helm_takes_it) {
    open_with(PRINT_EVENTS, 1);
    const sim_person player = story_person(story_player(0));
    helm_give((tw_boat_id)player.boat, (tw_boat_goal){.type = TW_GOAL_PASS, .at = {900, 0}});
    helm_give(tern, (tw_boat_goal){.type = TW_GOAL_PASS, .at = {900, 100}});
    helm_run(10);
    cr_expect(stage_boat((tw_boat_id)player.boat).speed > 7, "one who sat there first is carried");
    story_expect_harmony();

    story_seat(player.id, (sim_id)tern);
    helm_run(10);
    expect_text(stage.log, "give_up taken\n");
    cr_expect(stage_boat(tern).throttle == 0 && helm_voyage(tern).type == TW_GOAL_NONE);
    cr_expect(helm_voyage((tw_boat_id)player.boat).type == TW_GOAL_PASS);
    story_expect_harmony();
}

Test(boat_goals, a_boat_that_is_sent_home_as_its_owner_leaves_is_put_away_there) {
    stage_open((stage_desc){.level = SEA(", 'persistent': true"),
                            .lua = "function on.leave(e) game.set_boat_goal(e.boat, { type = "
                                   "'stop', at = { 80, 0 } }) end",
                            .bed.clients = 1});
    tw_client_leave(story_player(0)->client);
    helm_run_until(TW_EVENT_ARRIVE, 1, 30);
    helm_run_until(TW_EVENT_REMOVE, 1, 5);
}

Test(boat_goals, the_rules_take_the_helm_back_by_nil_or_by_a_command) {
    open_with(NULL, 0);
    helm_give(tern, (tw_boat_goal){.type = TW_GOAL_PASS, .at = {900, 100}});
    helm_give(auk, (tw_boat_goal){.type = TW_GOAL_PASS, .at = {900, 200}});
    helm_run(2);
    cr_assert(tw_server_set_boat_goal(stage.server, tern, NULL) == TW_OK);
    stage_command("{'do': 'helm', 'boat': 'Auk', 'throttle': -1}");
    helm_run(3);
    cr_expect(!is_driven(tern) && stage_boat(auk).throttle == -1);
    cr_expect(helm_voyage(auk).type == TW_GOAL_NONE && stage_count(TW_EVENT_GIVE_UP) == 0);
}

Test(boat_goals, a_place_that_a_boat_fills_is_told_as_blocked) {
    open_with(PRINT_EVENTS, 0);
    helm_spawn("ship", 100, 100, 0);
    helm_give(tern, (tw_boat_goal){.type = TW_GOAL_STOP, .at = {100, 100}, .range = 3});
    helm_run_until(TW_EVENT_STUCK, 1, 120);
    expect_text(stage.log, "stuck blocked\n");
    cr_expect_eq(stage_count(TW_EVENT_IMPACT), 0);
}

Test(boat_goals, hundreds_are_helmed_and_take_no_person) {
    stage_open((stage_desc){.level = SEA(", 'max_boats': 400")});
    for (int i = 0; i < 400; i++) {
        const int column = i % 20, row = i / 20;
        helm_give(helm_spawn("launch", 40 * column - 400, 40 * row - 400, 90),
                  (tw_boat_goal){.type = TW_GOAL_PASS, .at = {40 * column - 370, 40 * row - 400}});
    }
    helm_run_until(TW_EVENT_ARRIVE, 400, 8);
    cr_expect_eq(world_count(match_world(story.match), ENTITY_PERSON), 0);
}

Test(boat_goals, a_bad_call_says_what_is_wrong) {
    stage_open((stage_desc){
        .level = SEA(", 'classes': {'raft': {'drive': 'none'}}, 'boats': [{'name': 'Tern', "
                     "'class': 'launch', 'at': [0, 100]}, {'name': 'Raft', 'class': 'raft', "
                     "'at': [0, 200]}]"),
        .lua = "local function try(...) print(select(2, pcall(...))) end\n"
               "for _, goal in ipairs { {}, { at = { 5000, 0 } }, { type = 'folow' },\n"
               "  { type = 'follow', at = { 0, 0 } }, { boat = 'Tern' }, { type = 'patrol' },\n"
               "  { places = { { 0, 0 }, 7 } }, { at = { 0, 0 }, speed = -1 },\n"
               "  { type = 'stop', at = { 0, 0 }, places = { { 0, 0 }, { 1, 1 } } } } do\n"
               "  try(game.set_boat_goal, 'Tern', goal)\n"
               "end\n"
               "try(game.set_boat_goal, 'Raft', { at = { 0, 0 } })\n"
               "try(game.route, { 0, 0 }, { 9, 9 }, 'shipp')\n"
               "try(game.route, { 0, 0 }, nil, 'ship')\n"
               "print('voyage', game.voyage('Tern'))"});
    static const char *const errors[] = {"a goal needs `at` or `boat`",
                                         "at: (5000, 0) is outside the level",
                                         "did you mean \"follow\"?",
                                         "boat: is required",
                                         "boat: must be another boat",
                                         "places: a patrol needs from 2 to 256",
                                         "a place: must be {x, z}",
                                         "speed: must be from 0.1 to 100",
                                         "places: are only for a patrol",
                                         "\"raft\" has no drive",
                                         "did you mean \"ship\"?",
                                         "to: must be {x, z}",
                                         "voyage nil"};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++) {
        expect_text(stage.log, errors[i]);
    }
}

Test(boat_goals, a_script_is_given_a_route_or_why_there_is_none) {
    stage_open((stage_desc){.level = helm_terrain(winding_river, ""),
                            .lua = "local route = game.route({ -300, 0 }, { 300, 0, 10 }, 'ship')\n"
                                   "print(#route > 4, game.encode { route[1], route[#route] })\n"
                                   "print(game.route({ -300, 0 }, { 0, 300 }, 'ship'))"});
    expect_text(stage.log, "true [[-300.0,0.0],[300.0,10.0]]\nnil no_route\n");
}
