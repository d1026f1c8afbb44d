/* Commands that name no boat, person or rope, which every client needs. */
#include "net/library/library.h"
#include "sim/step/decide.h"
#include "tests/net/story.h"

#include <math.h>

TestSuite(weather, .fini = story_close);

static const link_weather poor_link = {.lag_ms = 150, .jitter_ms = 40, .loss_percent = 10};

static uint32_t transfers_of(uint32_t client) {
    return story_player(client)->client->core->environment.number;
}

static void set_wind(int speed) {
    sim_command command = command_make(COMMAND_WIND);
    command.as.wind.speed = UNITS(speed);
    story_apply(&command);
}

/* Of over 1 KB, so that no snapshot can carry it. */
static void add_intricate_lake(decimal surface) {
    sim_command command = command_make(COMMAND_ADD_WATER);
    add_water_command *lake = &command.as.add_water;
    lake->water = decide_water_id(match_world(story.match));
    lake->shape = WATER_POLYGON;
    lake->surface = surface;
    lake->points.count = WATER_MAX_POINTS;
    for (int i = 0; i < WATER_MAX_POINTS; i++) {
        lake->points.items[i].at[0] = llround(cos(i / 21.0) * UNITS(400));
        lake->points.items[i].at[1] = llround(sin(i / 21.0) * UNITS(400));
    }
    story_apply(&command);
}

Test(weather, a_change_travels_as_its_command) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 1, .weather = poor_link});
    for (int i = 1; i < 20; i++) {
        story_spawn("sloop", 30 * i, 50, 0);
    }
    testbed_run(story.bed, SECONDS(3));
    sim_command waves = command_make(COMMAND_WAVES);
    waves.as.waves.waves.count = 1;
    waves.as.waves.waves.items[0] = (wave_desc){.height = UNITS(1), .length = UNITS(30)};
    story_apply(&waves);
    set_wind(9);
    cr_assert(story_bytes_per_snapshot(SECONDS(1)) < 25);
    cr_assert(story_bytes_per_snapshot(SECONDS(1)) <= 12);
    cr_assert(story_boat(story_player(0)).vy != 0 && transfers_of(0) == 0);
    story_expect_harmony();
}

Test(weather, a_mode_for_all_amphibians_reaches_those_in_view) {
    story_open(OPEN_SEA(", \"view_distance\": 100"),
               (testbed_desc){.clients = 1, .weather = poor_link});
    const sim_id near = story_spawn("amphibian", 0, 30, 0);
    story_spawn("amphibian", 0, 500, 0);
    testbed_run(story.bed, SECONDS(3));
    sim_command command = command_make(COMMAND_MODE);
    command.as.mode.mode = MODE_ASHORE;
    story_apply(&command);
    cr_assert(story_bytes_per_snapshot(SECONDS(1)) < 16);
    const entity_set *view = story_exact_view(story_player(0));
    cr_assert(((const sim_boat *)entity_set_get(view, ENTITY_BOAT, near))->flags & BOAT_FORCED);
    story_expect_harmony();
}

Test(weather, commands_too_large_for_a_snapshot_go_as_a_transfer) {
    story_open(OPEN_SEA(""),
               (testbed_desc){.clients = 2, .weather = poor_link, .max_message_bytes = 512});
    story_settle();
    for (int i = 1; i <= 3; i++) {
        add_intricate_lake(MILLI(100) * i);
        testbed_run(story.bed, 100);
    }
    testbed_run(story.bed, SECONDS(3));
    tw_probe probe;
    cr_assert(tw_client_probe(story_player(1)->client, 0, 0, &probe, sizeof probe) == TW_OK);
    cr_assert_float_eq(probe.surface, 0.3, 0.001);
    cr_assert(transfers_of(1) > 0 && story_bytes_per_snapshot(SECONDS(1)) <= 12);
    story_expect_harmony();
}

Test(weather, one_can_join_while_it_changes_on_every_tick) {
    story_open(OPEN_SEA(""), (testbed_desc){.weather = poor_link});
    for (int tick = 0; tick < 6 * 60; tick++) {
        if (tick == 2 * 60) {
            testbed_join(story.bed, NULL);
        }
        set_wind(tick % 20);
        testbed_tick(story.bed);
    }
    cr_assert(story_stats(story_player(0)).snapshots > 40 && transfers_of(0) > 0);
    testbed_heal(story.bed);
    testbed_run(story.bed, SECONDS(1));
    story_expect_harmony();
}
