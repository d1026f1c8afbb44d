/* The sea as a game sees it. */
#include "sim/query/sea.h"
#include "tests/net/library/views/readers.h"

#include <math.h>

TestSuite(sea_views, .fini = story_close);

#define GALE                                                                                      \
    "{\"water\": [{\"current\": [0.2, 0], \"waves\": [{\"height\": 1, \"length\": 25, "           \
    "\"heading\": 90}, {\"height\": 0.3, \"length\": 9, \"heading\": 130}]}], \"wind\": "         \
    "{\"speed\": 8, \"from\": 270, \"gusts\": 0.4}, \"spawns\": [{\"class\": \"sloop\", \"at\": " \
    "[0, 0]}]}"

static tw_sea_sample sample(const testbed_player *player, double x, double z, double seconds) {
    tw_sea_sample found;
    cr_assert(tw_client_sample_sea(player->client, x, z, seconds, &found, sizeof found) == TW_OK);
    return found;
}

static const testbed_player *start(const char *level) {
    story_open(level, (testbed_desc){.clients = 1, .weather.lag_ms = 150});
    story_settle();
    return story_player(0);
}

Test(sea_views, a_lone_sailor_in_waves_and_gusts_at_150_ms_is_never_corrected) {
    const testbed_player *player = start(GALE);
    double fastest = 0, lowest = 0, highest = 0;
    for (int i = 0; i < 240; i++) {
        story_hold(player, (tw_input){.throttle = 1,
                                      .rudder = i % 8 < 2   ? 0.6
                                                : i % 8 < 4 ? -0.5
                                                            : 0});
        testbed_run(story.bed, 250);
        const tw_boat_view boat = story_view(player, story_status(player).boat);
        fastest = fmax(fastest, boat.speed);
        lowest = fmin(lowest, boat.position[1]);
        highest = fmax(highest, boat.position[1]);
    }
    cr_assert(fastest > 2 && highest - lowest > 0.5, "%g m/s, %g m", fastest, highest - lowest);
    cr_assert(story_stats(player).snapshots >= 1800 && story_stats(player).corrections == 0);
    story_expect_harmony();
}

Test(sea_views, clients_that_join_before_during_and_after_a_change_have_the_servers_surface) {
    start(GALE);
    sim_command change = command_make(COMMAND_WAVES);
    change.as.waves.waves.count = 1;
    change.as.waves.waves.items[0] = (wave_desc){UNITS(2), UNITS(40), UNITS(200)};
    story_apply(&change);
    for (int joins = 0; joins < 3; joins++) {
        testbed_run(story.bed, 1700);
        testbed_join(story.bed, NULL);
        story_settle();
        const sim_moment when = {story_tick(), ONE(14)};
        const sea_sample truth =
            world_sample_sea(match_world(story.match), 37 * ONE(16), -11 * ONE(16), when);
        cr_assert(truth.height != 0);
        for (uint32_t i = 0; i < testbed_player_count(story.bed); i++) {
            const tw_sea_sample seen =
                sample(story_player(i), 37, -11, ((double)when.tick + 0.25) / 60);
            cr_assert(seen.height == ldexp(truth.height, -16));
            cr_assert(seen.wind[0] == ldexp((double)truth.wind.x, -20));
        }
    }
}

Test(sea_views, a_wave_has_its_height_slope_and_period_at_any_time) {
    const testbed_player *player =
        start("{\"water\": [{\"surface\": 3, \"current\": [0.5, -1], \"waves\": [{\"height\": 1, "
              "\"length\": 32, \"heading\": 90}]}], \"wind\": {\"speed\": 6, \"from\": 270}}");
    const double turn = 2 * acos(-1), period = sqrt(turn * 32 / 9.81);
    for (int i = 0; i < 300; i++) {
        const double seconds = i * 0.0071, phase = turn * (5.0 / 32 - seconds / period);
        const tw_sea_sample here = sample(player, 5, 70, seconds);
        cr_assert_float_eq(here.height, 3 + 0.5 * sin(phase), 0.001);
        cr_assert_float_eq(here.slope[0], 0.5 * turn / 32 * cos(phase), 0.001);
        cr_assert(here.slope[1] == 0 && here.current[0] == 0.5 && here.current[1] == -1);
        cr_assert(here.wind[0] == 6 && here.wind[1] == 0);
    }
    tw_sea_sample none;
    cr_assert(tw_client_sample_sea(player->client, 0, 0, NAN, &none, sizeof none) ==
              TW_ERROR_ARGUMENT);
    cr_assert(tw_client_sample_sea(player->client, 0, 0, 1e30, &none, sizeof none) ==
              TW_ERROR_ARGUMENT);
}

Test(sea_views, bodies_have_their_outlines_and_lava_shows) {
    const testbed_player *player = start(
        "{\"size\": [600, 400], \"water\": [{}, {\"name\": \"pit\", \"kind\": \"lava\", \"shape\": "
        "\"box\", \"center\": [50, 0], \"size\": [20, 40], \"heading\": 30, \"surface\": 1}, "
        "{\"shape\": \"disc\", \"center\": [-80, 9], \"radius\": 7}, {\"shape\": \"polygon\", "
        "\"center\": [0, 100], \"heading\": 70, \"points\": [[-9, -5], [30, -5], [0, 8]]}], "
        "\"spawns\": [{\"class\": \"launch\", \"at\": [50, 0]}]}");
    const tw_client *client = player->client;
    static const uint32_t counts[] = {4, 4, 64, 3};
    static const double middles[][2] = {{0, 0}, {50, 0}, {-80, 9}, {0, 100}};
    cr_assert(tw_client_count_waters(client) == 4);
    for (uint32_t i = 0; i < 4; i++) {
        tw_water_view water;
        double corners[64][2];
        cr_assert(tw_client_get_water(client, i, &water, sizeof water) == TW_OK);
        cr_assert(water.lava == (i == 1));
        cr_assert(tw_client_get_water_outline(client, i, *corners, 64) == counts[i]);
        cr_assert(i > 0 || (corners[0][0] == -300 && corners[2][1] == 200));
        for (uint32_t c = 0; i > 0 && c < counts[i]; c++) {
            const double x = corners[c][0] - middles[i][0], z = corners[c][1] - middles[i][1];
            cr_assert(sample(player, corners[c][0] - x / 50, corners[c][1] - z / 50, 0).water ==
                      water.id);
            cr_assert(sample(player, corners[c][0] + x / 50, corners[c][1] + z / 50, 0).water !=
                      water.id);
        }
    }
    const tw_boat_id doomed = (tw_boat_id)story_spawn("launch", 50, 0, 0);
    testbed_run(story.bed, SECONDS(1));
    cr_assert(sample(player, 50, 0, 0).lava &&
              (story_view(player, doomed).flags & TW_BOAT_IN_LAVA));
    cr_assert_not(story_view(player, story_status(player).boat).flags & TW_BOAT_IN_LAVA);
}

/* From crest to trough over ten seconds, and how often it passed upward through rest. */
static double watch_bobbing(const testbed_player *player, int *rises) {
    double lowest = INFINITY, highest = -INFINITY,
           last = story_view(player, story_status(player).boat).position[1];
    for (int tick = 0; tick < 600; tick++) {
        testbed_tick(story.bed);
        const double y = story_view(player, story_status(player).boat).position[1];
        *rises += last < 0 && y >= 0;
        lowest = fmin(lowest, y);
        highest = fmax(highest, y);
        last = y;
    }
    return highest - lowest;
}

Test(sea_views, the_swell_is_drawn_at_its_full_height_and_never_simulated) {
    const testbed_player *player = start(OPEN_SEA(", \"person_mass\": 0"));
    int rises = 0;
    cr_assert(tw_client_set_swell(player->client, &(tw_swell){sizeof(tw_swell), .height = NAN}) ==
              TW_ERROR_ARGUMENT);
    cr_assert(tw_client_set_swell(player->client, &(tw_swell){.size = sizeof(tw_swell)}) == TW_OK);
    const double height = watch_bobbing(player, &rises);
    cr_assert_float_eq(height, 0.12, 0.002);
    cr_assert(rises == 7, "%d", rises);
    cr_assert(story_stats(player).corrections == 0);
    cr_assert(tw_client_set_swell(player->client, NULL) == TW_OK);
    cr_assert(watch_bobbing(player, &rises) < 0.001);
}

Test(sea_views, the_swell_keeps_its_height_while_corrections_are_smoothed) {
    const testbed_player *player = start(OPEN_SEA(""));
    const tw_boat_id id = story_status(player).boat;
    testbed_run(story.bed, SECONDS(1));
    for (int tick = 0; tick < 120; tick++) {
        story_drive((sim_id)id, tick % 2 == 0 ? UNITS(1) : MILLI(500), 0);
        testbed_tick(story.bed);
        tw_client_set_swell(player->client, NULL);
        const double calm = story_view(player, id).position[1];
        tw_client_set_swell(player->client, &(tw_swell){.size = sizeof(tw_swell)});
        const double turns = 0.7 * tw_client_match_time(player->client);
        cr_assert_float_eq(story_view(player, id).position[1] - calm,
                           0.06 * sin(2 * acos(-1) * turns), 1e-6);
    }
    cr_assert(story_stats(player).corrections > 30);
}

Test(sea_views, the_swell_leaves_alone_a_boat_that_is_aground_or_in_real_waves) {
    static const char *const levels[] = {
        GALE, OPEN_SEA(", \"terrain\": {\"heights\": [[-9, -9, 0, 0], [-9, -9, 0, 0]], \"cell\": "
                       "50}, \"boats\": [{\"class\": \"launch\", \"at\": [24.5, 0]}]")};
    for (int i = 0; i < 2; i++) {
        const testbed_player *player = start(levels[i]);
        tw_boat_id boat = 0;
        cr_assert(tw_client_list_boats(player->client, &boat, 1) > 0);
        const double y = story_view(player, boat).position[1];
        tw_client_set_swell(player->client, &(tw_swell){.size = sizeof(tw_swell)});
        cr_assert(story_view(player, boat).position[1] == y);
        story_close();
    }
}

Test(sea_views, a_driver_who_crosses_a_hollowed_river_is_never_corrected_and_sees_its_depth) {
    const testbed_player *player =
        start("{\"terrain\": {\"height\": 0}, \"water\": [{\"shape\": \"box\", \"size\": [600, "
              "30], \"surface\": -0.5, \"depth\": 2}], "
              "\"classes\": {\"car\": {\"extends\": \"amphibian\", \"bounce\": 0.25}}, \"spawns\": "
              "[{\"class\": \"car\", \"at\": [0, 30]}]}");
    for (int i = 0; i < 100; i++) {
        story_hold(player, (tw_input){.throttle = 0.3});
        testbed_run(story.bed, 100);
    }
    uint32_t fired[TW_EVENT_REFLOATED + 1] = {0};
    for (tw_event event; tw_client_poll_event(player->client, &event, sizeof event) == TW_OK;) {
        fired[event.type <= TW_EVENT_REFLOATED ? event.type : TW_EVENT_IMPACT]++;
    }
    cr_assert(fired[TW_EVENT_REFLOATED] == 1 && fired[TW_EVENT_AGROUND] >= 1,
              "%u refloated, %u aground", fired[TW_EVENT_REFLOATED], fired[TW_EVENT_AGROUND]);
    cr_assert(story_stats(player).corrections == 0);
    story_expect_harmony();

    tw_water_view water;
    tw_probe probe;
    tw_class_view car;
    cr_assert(tw_client_get_water(player->client, 0, &water, sizeof water) == TW_OK &&
              water.depth == 2);
    cr_assert(tw_client_probe(player->client, 0, 0, &probe, sizeof probe) == TW_OK &&
              probe.ground == -2.5);
    cr_assert(tw_client_get_class(player->client, (uint32_t)level_find_class(story.level, "car"),
                                  &car, sizeof car) == TW_OK &&
              car.bounce == 0.25);
}

static double ground_at(const testbed_player *player, double x) {
    double height = NAN;
    cr_assert(tw_client_get_ground_row(player->client, x, 0, 1, &height, 1) == TW_OK);
    return height;
}

Test(sea_views, the_ground_has_each_hollow_as_it_comes_moves_and_goes) {
    const testbed_player *player =
        start("{\"terrain\": {\"heights\": [[1, 1, 1], [1, 1, 1], [1, 1, 1]], \"cell\": 200}, "
              "\"water\": [], \"spawns\": [{\"at\": [150, 150]}]}");
    cr_assert(tw_client_ground_revision(player->client) == 0 && ground_at(player, 0) == 1);
    sim_command add = command_make(COMMAND_ADD_WATER);
    add.as.add_water.water = 7;
    add.as.add_water.shape = WATER_BOX;
    add.as.add_water.center[0] = add.as.add_water.center[1] = 0;
    add.as.add_water.size[0] = add.as.add_water.size[1] = UNITS(60);
    add.as.add_water.depth = UNITS(2);
    story_apply(&add);
    testbed_run(story.bed, SECONDS(1));
    const uint32_t dug = tw_client_ground_revision(player->client);
    double heights[24];
    cr_assert(dug != 0 &&
              tw_client_get_ground_row(player->client, -33, 0, 1.5, heights, 24) == TW_OK);
    for (int i = 0; i < 24; i++) { /* The bank falls 1 in 3 from the outline to the floor. */
        cr_expect_float_eq(heights[i], fmax(1 - fmax(1.5 * i - 3, 0) / 3, -2), 0.01, "%d", i);
    }
    cr_assert(tw_client_get_terrain_row(player->client, 1, heights, 3) == TW_OK);
    cr_expect(heights[0] == 1 && heights[1] == -2 && heights[2] == 1);
    cr_expect_eq(tw_client_get_ground_row(player->client, NAN, 0, 1, heights, 1),
                 TW_ERROR_ARGUMENT);
    testbed_run(story.bed, SECONDS(1));
    cr_expect_eq(tw_client_ground_revision(player->client), dug);

    story_apply(&(sim_command){COMMAND_MOVE_WATER,
                               .as.move_water = {7, {UNITS(-100), 0}, UNSET, UNSET, 0}});
    testbed_run(story.bed, SECONDS(1));
    cr_expect(tw_client_ground_revision(player->client) != dug && ground_at(player, 0) == 1 &&
              ground_at(player, -100) == -2);
    story_apply(&(sim_command){COMMAND_REMOVE_WATER, .as.remove_water = {7}});
    testbed_run(story.bed, SECONDS(1));
    cr_expect(tw_client_ground_revision(player->client) == 0 && ground_at(player, -100) == 1);
}
