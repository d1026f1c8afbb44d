/* Helmed boats of every drive find their way, and touch nothing on it. */
#include "tests/server/helm/fixture.h"

TestSuite(passages, .init = folder_enter, .fini = stage_close);

static void sail_to(tw_boat_id boat, double x, double z, double seconds) {
    helm_give(boat, (tw_boat_goal){.type = TW_GOAL_STOP, .at = {x, z}, .range = 20});
    helm_run_until(TW_EVENT_ARRIVE, stage_count(TW_EVENT_ARRIVE) + 1, seconds);
    cr_expect(helm_distance(boat, x, z) <= 20 && fabs(stage_boat(boat).speed) < 0.5);
    helm_expect_no_mishap();
}

Test(passages, a_ship_takes_the_coves_narrows_under_the_bridge_and_goes_into_the_harbour) {
    stage_open((stage_desc){.server.level = "cove"});
    helm_run(3);
    stage.event_count = 0; /* The level's amphibian has dropped onto its slipway. */
    const tw_boat_id ship = helm_spawn("ship", 420, -150, 0);
    sail_to(ship, 120, -150, 150); /* Round the island would be 900 m, at 7 m/s at best. */
    sail_to(ship, -290, -280, 250);
}

Test(passages, the_coves_boats_leave_their_berths) {
    static const char *const names[] = {"Tern", "Auk", "Skua", "Petrel"};
    stage_open((stage_desc){.server.level = "cove"});
    helm_run(3);
    stage.event_count = 0;
    for (int i = 0; i < 4; i++) {
        sail_to(tw_server_find(stage.server, TW_KIND_BOAT, names[i]), -370 + 40 * i, -260, 150);
    }
}

Test(passages, an_amphibian_drives_down_the_slipway) {
    stage_open((stage_desc){.server.level = "cove"});
    helm_give(tw_server_find(stage.server, TW_KIND_BOAT, "Newt"),
              (tw_boat_goal){.type = TW_GOAL_PASS, .at = {0, 100}});
    testbed_run(story.bed, 70000);
    cr_expect(stage_count(TW_EVENT_ARRIVE) == 1 && stage_count(TW_EVENT_STUCK) == 0);
}

Test(passages, every_drive_gets_up_a_winding_river) {
    stage_open(
        (stage_desc){.level = helm_terrain(winding_river, ", 'wind': {'speed': 8, 'from': 80}")});
    static const struct {
        const char *class;
        double seconds;
    } trips[] = {{"ship", 400}, {"speedboat", 120}, {"dinghy", 300}, {"sloop", 900}};
    for (size_t i = 0; i < sizeof trips / sizeof *trips; i++) {
        sail_to(helm_spawn(trips[i].class, -300, 100, 270), 300, 150 - 100.0 * (double)i,
                trips[i].seconds);
    }
}

Test(passages, a_ship_leaves_a_quay_turns_in_a_basin_and_rounds_the_moles) {
    stage_open((stage_desc){
        .level =
            SEA(", 'solids': [{'center': [0, 0, -50], 'size': [110, 9, 10]},"
                "{'center': [55, 0, 0], 'size': [4, 9, 100]},"
                "{'center': [-55, 0, 0], 'size': [4, 9, 100]},"
                "{'center': [20, 0, 50], 'size': [70, 9, 4]},"
                "{'center': [-40, 0, 130], 'shape': 'cylinder', 'radius': 12, 'height': 9}]")});
    sail_to(helm_spawn("ship", 0, -40, 90), 0, -200, 700);
}

Test(passages, a_sloop_beats_to_windward_and_waits_out_a_calm) {
    stage_open((stage_desc){.level = SEA("")});
    const tw_boat_id sloop = helm_spawn("sloop", 0, 0, 0);
    helm_give(sloop, (tw_boat_goal){.type = TW_GOAL_PASS, .at = {0, -300}});
    helm_run_until(TW_EVENT_STUCK, 1, 400);
    stage_command("{'do': 'wind', 'speed': 7, 'from': 0}");
    helm_run_until(TW_EVENT_ARRIVE, 1, 260); /* It makes about 1.5 m/s to windward. */
}

Test(passages, a_yacht_beats_at_the_angle_and_speed_of_its_polar) {
    stage_open((stage_desc){
        .level =
            "{'water': [{}], 'wind': {'speed': 7, 'from': 0}, 'classes': {'yacht': {'extends': "
            "'sloop', 'sail': {'polar': {'wind_knots': [12], 'rows': [{'angle': 55, 'knots': "
            "[0]}, {'angle': 65, 'knots': [12]}]}}}}}"});
    const tw_boat_id yacht = helm_spawn("yacht", 0, 0, 70);
    helm_give(yacht, (tw_boat_goal){.type = TW_GOAL_PASS, .at = {0, -300}});
    /* On the sloop's course it would not move. On its own it makes 2 m/s to windward. */
    helm_run_until(TW_EVENT_ARRIVE, 1, 220);
}

Test(passages, a_laden_boat_makes_good_its_course_across_a_current) {
    stage_open((stage_desc){.level = "{'water': [{'current': [2, 0], 'waves': [{'height': 0.4, "
                                     "'length': 30}]}]}"});
    const tw_boat_id launch = helm_spawn("launch", 0, 0, 0);
    char cargo[100];
    snprintf(cargo, sizeof cargo, "{'do': 'cargo', 'boat': %u, 'mass': 400}", launch);
    stage_command(cargo);
    helm_give(launch, (tw_boat_goal){.type = TW_GOAL_PASS, .at = {0, -300}, .speed = 4});
    helm_run(40);
    const tw_boat_view view = stage_boat(launch);
    cr_expect(fabs(view.position[0]) < 3, "%g", view.position[0]);
    cr_expect(fabs(view.velocity[2] + 4) < 0.6, "%g", view.velocity[2]);
    helm_run_until(TW_EVENT_ARRIVE, 1, 60);
}

Test(passages, boats_that_all_cross_one_point_keep_clear_of_each_other) {
    static const char *const classes[] = {"launch", "ship", "dinghy", "speedboat"};
    enum {
        BOATS = 12
    };
    stage_open((stage_desc){.level = SEA(", 'boats': [{'class': 'ship', 'at': [10, 20]}]")});
    for (int i = 0; i < BOATS; i++) {
        const double turn = 2 * acos(-1) * i / BOATS, x = 250 * sin(turn), z = -250 * cos(turn);
        helm_give(helm_spawn(classes[i % 4], x, z, -180 + 360.0 * i / BOATS),
                  (tw_boat_goal){.type = TW_GOAL_STOP, .at = {-1.4 * x, -1.4 * z}});
    }
    helm_run_until(TW_EVENT_ARRIVE, BOATS, 300);
    helm_expect_no_mishap();
}

Test(passages, two_ships_pass_in_a_river) {
    stage_open((stage_desc){.level = helm_terrain(winding_river, "")});
    for (int side = -1; side <= 1; side += 2) {
        helm_give(helm_spawn("ship", 280 * side, 0, -90 * side),
                  (tw_boat_goal){.type = TW_GOAL_PASS, .at = {-320 * side, 100}});
    }
    helm_run_until(TW_EVENT_ARRIVE, 2, 600);
    cr_expect_eq(stage_count(TW_EVENT_IMPACT), 0);
}

#define TWO_GATES                                                                         \
    SEA(", 'size': [600, 600], 'solids': [{'center': [-160, 0, 0], 'size': [280, 9, 4]}," \
        "{'center': [110, 0, 0], 'size': [180, 9, 4]},"                                   \
        "{'center': [270, 0, 0], 'size': [60, 9, 4]},"                                    \
        "{'name': 'near', 'center': [0, 0, 0], 'size': [40, 9, 4], 'enabled': false},"    \
        "{'name': 'far', 'center': [220, 0, 0], 'size': [40, 9, 4]}]")

Test(passages, a_gate_that_shuts_stops_a_boat_and_one_that_opens_lets_it_on) {
    stage_open((stage_desc){.level = TWO_GATES});
    const tw_boat_id launch = helm_spawn("launch", 0, 200, 0);
    helm_give(launch, (tw_boat_goal){.type = TW_GOAL_STOP, .at = {0, -100}});
    helm_run(20);
    cr_expect(helm_voyage(launch).distance < 200);
    stage_command("{'do': 'solid', 'solid': 'near', 'enabled': true}");
    helm_run_until(TW_EVENT_STUCK, 1, 10);
    helm_run(20);
    cr_expect(helm_voyage(launch).stuck && fabs(stage_boat(launch).speed) < 0.2);
    stage_command("{'do': 'solid', 'solid': 'far', 'enabled': false}");
    helm_run(2);
    cr_expect(helm_voyage(launch).distance > 440);
    helm_run_until(TW_EVENT_ARRIVE, 1, 100);
    cr_expect(stage_count(TW_EVENT_STUCK) == 1 && stage_count(TW_EVENT_IMPACT) == 0);
}

Test(passages, a_boat_that_is_hard_aground_says_so_and_goes_on_with_the_tide) {
    stage_open((stage_desc){.level = "{'water': [{}], 'size': [400, 400], 'terrain': {'cell': 400, "
                                     "'heights': [[-10, 10], [-10, 10]]}}"});
    const tw_boat_id launch = helm_spawn("launch", -20, 0, 90);
    story_drive((sim_id)launch, MILLI(150), 0);
    testbed_run(story.bed, 20000);
    cr_assert(stage_boat(launch).flags & TW_BOAT_AGROUND);
    helm_give(launch, (tw_boat_goal){.type = TW_GOAL_STOP, .at = {-100, 50}});
    testbed_run(story.bed, 30000);
    cr_expect(stage_count(TW_EVENT_STUCK) == 1 && stage_boat(launch).throttle == -1);
    stage_command("{'do': 'move_water', 'water': 1, 'surface': 0.5, 'seconds': 10}");
    testbed_run(story.bed, 60000);
    cr_expect_eq(stage_count(TW_EVENT_ARRIVE), 1);
}

Test(passages, a_bot_finds_the_gap_in_a_wall) {
    stage_open((stage_desc){
        .level =
            SEA(", 'size': [900, 900], 'solids': [{'center': [60, 0, -80], 'size': [4, 9, 740]},"
                "{'center': [-40, 0, 120], 'size': [200, 9, 4]}],"
                "'triggers': [{'shape': 'disc', 'center': [150, 0], 'radius': 25}]"),
        .lua = "function on.join(e) game.set_goal(e.person, { at = { 150, 0 } }) end",
        .server.bots = 1});
    helm_run_until(TW_EVENT_ENTER, 1, 200);
}
