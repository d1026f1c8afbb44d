/* The rest of what a frame loop reads. */
#include "sim/step/decide.h"
#include "tests/net/library/views/readers.h"

#include <math.h>

TestSuite(frame_views, .fini = story_close);

#define YARD                                                                                      \
    "{\"water\": [{}], \"terrain\": {\"heights\": [[-9, -8, -7], [-6, -5, -4]], \"cell\": 200}, " \
    "\"solids\": [{\"name\": \"gate\", \"center\": [50, 1, 0], \"size\": [2, 6, 10], "            \
    "\"heading\": "                                                                               \
    "90}, {\"shape\": \"polygon\", \"center\": [-50, 0, 0], \"height\": 2, \"pitch\": 20, "       \
    "\"points\": [[0, 0], [4, 0], [4, 1], [1, 1], [1, 3], [0, 3]]}], \"classes\": {\"crate\": "   \
    "{\"boxes\": [{\"center\": [0, 0.2, 0], \"size\": [2, 1, 5]}], \"seats\": [{\"role\": "       \
    "\"helm\"}, {\"role\": \"passenger\", \"position\": [0.5, 0.25, 1]}]}}, \"spawns\": "         \
    "[{\"class\": "                                                                               \
    "\"crate\", \"at\": [0, 0], \"heading\": 90}]}"

static testbed_player *start(const char *level) {
    story_open(level, (testbed_desc){.clients = 1, .weather.lag_ms = 100});
    story_settle();
    testbed_run(story.bed, SECONDS(1));
    return story_player(0);
}

/* Positive if every triangle faces outward. */
static double volume_of(double triangles[][9], uint32_t count) {
    double sum = 0;
    for (uint32_t t = 0; t < count; t++) {
        const double *a = triangles[t], *b = a + 3, *c = a + 6;
        for (int i = 0; i < 3; i++) {
            sum += a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]) / 6;
        }
    }
    return sum;
}

Test(frame_views, the_terrain_grid_is_the_ground) {
    const tw_client *client = start(YARD)->client;
    tw_level_view level;
    double heights[3];
    cr_assert(tw_client_get_level(client, &level, sizeof level) == TW_OK);
    cr_assert(level.terrain_columns == 3 && level.terrain_rows == 2 && level.terrain_cell == 200);
    cr_assert(level.terrain_corner[0] == -200 && level.terrain_corner[1] == -100);
    cr_assert(tw_client_get_terrain_row(client, 1, heights, 3) == TW_OK);
    cr_assert(heights[0] == -6 && heights[2] == -4);
    cr_assert(tw_client_get_terrain_row(client, 2, heights, 3) == TW_ERROR_NOT_FOUND);
    cr_assert(tw_client_get_terrain_row(client, 0, heights, 2) == TW_ERROR_ARGUMENT);
}

Test(frame_views, meshes_enclose_their_shapes_where_they_lie) {
    const testbed_player *player = start(YARD);
    const tw_client *client = player->client;
    double mesh[64][9] = {{0}};
    cr_assert(tw_client_get_solid_mesh(client, 0, NULL, 0) == 12);
    cr_assert(tw_client_get_solid_mesh(client, 0, *mesh, 1) == 12 && mesh[1][0] == 0);
    cr_assert_float_eq(volume_of(mesh, tw_client_get_solid_mesh(client, 0, *mesh, 64)), 120, 0.01);
    cr_assert_float_eq(fabs(mesh[0][0] - 50), 5, 0.001);
    cr_assert_float_eq(volume_of(mesh, tw_client_get_solid_mesh(client, 1, *mesh, 64)), 12, 0.01);
    cr_assert(tw_client_get_solid_mesh(client, 2, *mesh, 64) == 0);

    const uint32_t class = story_view(player, story_status(player).boat).class_index;
    cr_assert_float_eq(volume_of(mesh, tw_client_get_hull_mesh(client, class, *mesh, 64)), 10,
                       0.01);
    cr_assert_float_eq(fabs(mesh[0][1] - 0.2), 0.5, 0.001);
    tw_seat_view seat;
    cr_assert(tw_client_get_seat(client, class, 1, &seat, sizeof seat) == TW_OK);
    cr_assert(seat.role == TW_SEAT_PASSENGER && seat.position[1] == 0.25);
    cr_assert(tw_client_get_seat(client, class, 2, &seat, sizeof seat) == TW_ERROR_NOT_FOUND);
}

static tw_hit cast(const tw_client *client, tw_ray ray) {
    tw_hit hit;
    ray.size = sizeof ray;
    cr_assert(tw_client_cast(client, &ray, &hit, sizeof hit) == TW_OK);
    return hit;
}

Test(frame_views, a_ray_meets_boats_solids_water_and_ground) {
    const testbed_player *player = start(YARD);
    const tw_client *client = player->client;
    tw_ray east = {.from = {-10, 0.5, 0}, .to = {29000, 0.5, 0}};
    tw_hit hit = cast(client, east);
    cr_assert(hit.kind == TW_HIT_BOAT && hit.target == story_status(player).boat);
    cr_assert_float_eq(hit.distance, 7.5, 0.01);
    east.boat = hit.target;
    hit = cast(client, east);
    cr_assert(hit.kind == TW_HIT_SOLID && hit.target == 0 && fabs(hit.point[0] - 45) < 0.01);
    cr_assert_float_eq(hit.normal[0], -1, 1e-6);

    tw_ray down = {.from = {0, 10, 50}, .to = {0, -30, 50}};
    cr_assert(cast(client, down).kind == TW_HIT_WATER);
    down.passes = TW_HIT_WATER;
    cr_assert_float_eq(cast(client, down).point[1], -5.75, 0.01);

    sim_command open = command_make(COMMAND_SOLID);
    open.as.solid = (solid_command){0, 0};
    story_apply(&open);
    testbed_run(story.bed, 300);
    tw_solid_view gate;
    cr_assert(tw_client_get_solid(client, 0, &gate, sizeof gate) == TW_OK);
    cr_assert(!gate.enabled && fabs(gate.high[1] - 4) < 0.01 && cast(client, east).kind == 0);
    const tw_ray endless = {sizeof endless, .to = {INFINITY}};
    cr_assert(tw_client_cast(client, &endless, &hit, sizeof hit) == TW_ERROR_ARGUMENT);
}

Test(frame_views, a_pose_asked_for_ahead_of_time_is_where_the_boat_then_is) {
    const testbed_player *player = start(OPEN_SEA(""));
    const tw_boat_id id = story_status(player).boat;
    story_hold(player, (tw_input){.throttle = 1, .rudder = 0.3});
    testbed_run(story.bed, SECONDS(10));
    const tw_boat_view before = story_view(player, id);
    cr_assert(tw_client_set_draw_time(player->client, player->now_seconds + 0.05) == TW_OK);
    const tw_boat_view foreseen = story_view(player, id);
    const double seconds = tw_client_match_time(player->client);
    testbed_run(story.bed, 50);
    cr_assert(watch_distance(before.position, foreseen.position) > 0.3);
    cr_assert(watch_distance(story_view(player, id).position, foreseen.position) < 0.01);
    cr_assert_float_eq(tw_client_match_time(player->client), seconds, 0.001);
}

static void expect_presence(const testbed_player *player, uint32_t change, uint32_t kind,
                            sim_id id) {
    tw_presence told;
    cr_assert(tw_client_poll_presence(player->client, &told, sizeof told) == TW_OK);
    cr_assert(told.change == change && told.kind == kind && told.id == (uint32_t)id,
              "change %u of kind %u", told.change, told.kind);
}

Test(frame_views, leaving_view_differs_from_removal) {
    const testbed_player *player = start(OPEN_SEA(", \"view_distance\": 60"));
    expect_presence(player, TW_PRESENCE_ENTERED_VIEW, TW_KIND_BOAT, story_boat(player).id);
    expect_presence(player, TW_PRESENCE_ENTERED_VIEW, TW_KIND_PERSON, story_person(player).id);
    const sim_id rover = story_spawn("launch", 0, -40, 0), doomed = story_spawn("launch", 0, 40, 0);
    testbed_run(story.bed, SECONDS(1));
    expect_presence(player, TW_PRESENCE_ENTERED_VIEW, TW_KIND_BOAT, rover);
    expect_presence(player, TW_PRESENCE_ENTERED_VIEW, TW_KIND_BOAT, doomed);
    story_drive(rover, UNITS(1), 0);
    story_remove(doomed);
    testbed_run(story.bed, SECONDS(8));
    expect_presence(player, TW_PRESENCE_LEFT_VIEW, TW_KIND_BOAT, rover);
    expect_presence(player, TW_PRESENCE_REMOVED, TW_KIND_BOAT, doomed);
    tw_presence none;
    cr_assert(tw_client_poll_presence(player->client, &none, sizeof none) == TW_ERROR_EMPTY);
}

Test(frame_views, a_tow_is_drawn_from_stern_to_bow_until_it_breaks) {
    const testbed_player *player = start(OPEN_SEA(""));
    sim_command tie = command_make(COMMAND_ROPE);
    const sim_id id = decide_id(match_world(story.match), ENTITY_ROPE);
    tie.as.rope.rope = id;
    tie.as.rope.boat = story_boat(player).id;
    tie.as.rope.other = story_spawn("ship", -30, 0, 90);
    tie.as.rope.breaking_load = UNITS(2500);
    story_apply(&tie);
    testbed_run(story.bed, SECONDS(1));
    story_hold(player, (tw_input){.throttle = 0.3});
    testbed_run(story.bed, SECONDS(4));

    tw_rope_id listed = 0;
    tw_rope_view rope;
    cr_assert(tw_client_list_ropes(player->client, &listed, 1) == 1 && listed == (tw_rope_id)id);
    cr_assert(tw_client_get_rope(player->client, listed, &rope, sizeof rope) == TW_OK);
    const tw_boat_view tug = story_view(player, rope.boat), tow = story_view(player, rope.other);
    cr_assert(watch_offset_on(&tug, (double[]){0, 0, -2.5}, rope.ends[0]) < 1e-6);
    cr_assert(watch_offset_on(&tow, (double[]){0, 0, 15}, rope.ends[1]) < 1e-6);
    cr_assert_float_eq(watch_distance(rope.ends[0], rope.ends[1]), rope.length, 0.05);
    cr_assert_float_eq(rope.tension, 0.3 * 3000, 100, "%g N", rope.tension);

    story_hold(player, (tw_input){.throttle = 1});
    testbed_run(story.bed, SECONDS(3));
    cr_assert(watch_next(player, tw_client_poll_event, TW_EVENT_ROPE_BROKE).rope == listed);
    cr_assert(watch_next(player, tw_client_poll_verdict, TW_EVENT_ROPE_BROKE).status ==
              TW_STATUS_CONFIRMED);
    cr_assert(tw_client_list_ropes(player->client, NULL, 0) == 0);
    story_expect_harmony();
}

Test(frame_views, an_amphibian_shows_its_mode_cargo_and_handling) {
    const testbed_player *player =
        start("{\"water\": [{}], \"spawns\": [{\"class\": \"amphibian\", \"at\": [0, 0]}]}");
    const sim_id id = story_boat(player).id;
    const tw_boat_view plain = story_view(player, (tw_boat_id)id);
    cr_assert(!(plain.flags & TW_BOAT_ASHORE) && plain.cargo == 0 && plain.handling_speed == 1);
    story_apply(&(sim_command){COMMAND_CARGO, .as.cargo = {id, UNITS(300), {UNSET, UNSET, UNSET}}});
    story_apply(
        &(sim_command){COMMAND_HANDLING, .as.handling = {id, UNITS(2), UNITS(3), UNSET, 0}});
    story_apply(&(sim_command){COMMAND_MODE, .as.mode = {id, MODE_ASHORE, UNSET}});
    testbed_run(story.bed, 300);
    const tw_boat_view boat = story_view(player, (tw_boat_id)id);
    cr_assert((boat.flags & TW_BOAT_ASHORE) && (boat.flags & TW_BOAT_FORCED) && boat.cargo == 300);
    cr_assert(boat.handling_speed == 2 && boat.handling_thrust == 3);
    cr_assert(boat.handling_steering == 1 && boat.handling_grip == 0);
}

Test(frame_views, a_holed_ship_shows_its_compartments_and_floods_alike_on_both_sides) {
    const testbed_player *player =
        start("{\"water\": [{}], \"spawns\": [{\"class\": \"ship\", \"at\": [0, 0]}]}");
    const sim_id id = story_boat(player).id;
    story_apply(&(sim_command){COMMAND_CARGO,
                               .as.cargo = {id, UNITS(300), {UNITS(1), UNITS(2), UNITS(3)}}});
    story_apply(
        &(sim_command){COMMAND_HOLE, .as.hole = {id, {UNITS(4), UNITS(-3), UNITS(2)}, UNITS(1)}});
    testbed_run(story.bed, SECONDS(3));
    const tw_boat_view boat = story_view(player, (tw_boat_id)id);
    cr_assert(boat.cargo_at[0] == 1 && boat.cargo_at[1] == 2 && boat.cargo_at[2] == 3);
    cr_assert(boat.compartment_count == 6 && boat.hole_count == 1);
    tw_hole_view hole;
    tw_compartment_view space;
    cr_assert(tw_client_get_hole(player->client, boat.id, 0, &hole, sizeof hole) == TW_OK);
    cr_assert(hole.area == 1 && hole.point[0] == 4 && hole.point[1] == -3 && hole.compartment == 2);
    cr_assert(tw_client_get_compartment(player->client, boat.id, 2, &space, sizeof space) == TW_OK);
    cr_assert(space.aft == 0 && space.fore == 5 && space.flood > 0.02);
    cr_assert_float_eq(space.volume, 5 * 8 * 8, 0.01);
    cr_assert(tw_client_get_hole(player->client, boat.id, 1, &hole, sizeof hole) ==
              TW_ERROR_NOT_FOUND);
    story_expect_harmony();
}

Test(frame_views, the_statistics_follow_the_link) {
    testbed_player *player = start(OPEN_SEA(""));
    testbed_run(story.bed, SECONDS(2));
    const tw_client_stats before = story_stats(player);
    testbed_run(story.bed, SECONDS(4));
    const tw_client_stats clean = story_stats(player);
    cr_assert(clean.loss == 0);
    cr_assert_float_eq(
        clean.receive_rate * 4 / (double)(clean.bytes_received - before.bytes_received), 1, 0.1);
    cr_assert_float_eq(clean.send_rate * 4 / (double)(clean.bytes_sent - before.bytes_sent), 1,
                       0.1);
    player->weather.loss_percent = 40;
    testbed_run(story.bed, SECONDS(3));
    cr_assert_float_eq(story_stats(player).loss, 0.4, 0.2);
    player->vanished = true;
    testbed_run(story.bed, SECONDS(3));
    cr_assert(story_stats(player).loss == 1 && story_stats(player).receive_rate == 0);
}
