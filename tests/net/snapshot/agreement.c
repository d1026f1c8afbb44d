#include "net/library/library.h"
#include "tests/net/story.h"

TestSuite(snapshots, .fini = story_close);

static const link_weather storm = {
    .lag_ms = 300, .jitter_ms = 60, .loss_percent = 20, .duplicate_percent = 10};

Test(snapshots, clients_agree_after_a_storm) {
    net_testbed *bed = story_open(
        "cove", (testbed_desc){.seed = 7, .clients = 12, .weather = storm, .habit = HABIT_STICK});
    story_settle();
    testbed_run(bed, SECONDS(20));
    testbed_heal(bed);
    testbed_run(bed, SECONDS(2));
    story_expect_harmony();
    cr_assert(session_count(story.session).players == 12);
    cr_assert(story_exact_view(story_player(0))->count[ENTITY_PERSON] == 12);
    cr_assert(testbed_totals(bed).snapshots_lost > 1000);
}

Test(snapshots, a_full_view_of_key_players_costs_under_10_bits_a_boat) {
    story_open("{\"water\": [{}], \"size\": [9000, 9000], \"view_distance\": 20000, \"spawns\": ["
               "{\"class\": \"launch\", \"at\": [0, 0]}]}",
               (testbed_desc){.clients = 1,
                              .weather = {.lag_ms = 150, .loss_percent = 5},
                              .habit = HABIT_KEYS});
    for (int i = 1; i < 64; i++) {
        testbed_join(story.bed,
                     &(tw_client_desc){sizeof(tw_client_desc), .flags = TW_CLIENT_LIGHT});
    }
    story_settle();
    testbed_run(story.bed, SECONDS(3));
    const double bits = story_bytes_per_snapshot(SECONDS(5)) * 8 / 64;
    cr_assert(story_exact_view(story_player(0))->count[ENTITY_BOAT] == 64);
    cr_assert(bits < 10, "%f", bits);
    story_expect_harmony();
}

Test(snapshots, a_client_holds_the_nearest_64_boats_within_the_view_distance) {
    story_open(OPEN_SEA(", \"max_boats\": 200, \"size\": [9000, 9000], \"view_distance\": 2000"),
               (testbed_desc){.clients = 1, .weather.lag_ms = 100});
    sim_id line[100];
    for (int i = 99; i >= 0; i--) {
        line[i] = story_spawn("launch", 0, 30 * (i + 1), 90);
    }
    testbed_run(story.bed, SECONDS(3));
    const entity_set *view = story_exact_view(story_player(0));
    for (int i = 0; i < 100; i++) {
        cr_assert((entity_set_find(view, ENTITY_BOAT, line[i]) >= 0) == (i < 63), "boat %d", i);
    }

    for (int i = 0; i < 50; i++) {
        story_remove(line[i]);
    }
    testbed_run(story.bed, SECONDS(1));
    const uint32_t in_view = tw_client_list_boats(story_player(0)->client, NULL, 0);
    cr_assert(in_view == 1 + 14, "those from 1530 to 1920 m, not %u", in_view);
    cr_assert(story_bytes_per_snapshot(SECONDS(1)) <= 12, "moored boats cost nothing");
    story_expect_harmony();
}

Test(snapshots, what_a_full_packet_leaves_out_coasts_and_does_not_flicker) {
    story_open(OPEN_SEA(", \"max_boats\": 64"),
               (testbed_desc){.clients = 1, .weather.lag_ms = 150});
    const testbed_player *player = story_player(0);
    sim_id farthest = 0;
    for (int i = 1; i < 64; i++) {
        farthest = story_spawn("launch", 0, 12 * i, 90);
        story_drive(farthest, UNITS(1), 0);
    }
    testbed_run(story.bed, SECONDS(5));

    player->client->core->wants_reset = true;
    int coasting_frames = 0;
    for (int frame = 0; frame < 2 * 60; frame++) {
        const double x = story_view(player, (tw_boat_id)farthest).position[0];
        testbed_tick(story.bed);
        const tw_boat_view view = story_view(player, (tw_boat_id)farthest);
        cr_assert(tw_client_list_boats(player->client, NULL, 0) == 64);
        cr_assert_float_eq(view.position[0] - x, view.speed / 60, 0.02);
        coasting_frames += (view.flags & TW_BOAT_COASTING) != 0;
    }
    cr_assert(coasting_frames > 10 && coasting_frames < 100, "%d", coasting_frames);
    cr_assert(story_exact_view(player)->count[ENTITY_BOAT] == 64);
    story_expect_harmony();
}

Test(snapshots, two_hundred_boats_on_one_spot_fit_the_smallest_link) {
    story_open(OPEN_SEA(", \"max_boats\": 210"), (testbed_desc){.clients = 2,
                                                                .weather.lag_ms = 150,
                                                                .habit = HABIT_KEYS,
                                                                .max_message_bytes = 512});
    story_settle();
    story_pile_up(200);
    testbed_run(story.bed, SECONDS(3));
    cr_assert(story_exact_view(story_player(0))->count[ENTITY_BOAT] > 4);
    cr_assert(entity_set_find(story_exact_view(story_player(1)), ENTITY_BOAT,
                              story_boat(story_player(1)).id) >= 0);
    story_expect_harmony();
}

Test(snapshots, a_tick_with_too_many_commands_to_replay_starts_clients_afresh) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 1, .weather.lag_ms = 100});
    story_settle();
    for (int i = 0; i < 2000; i++) {
        story_amount(COMMAND_DAMAGE, story_boat(story_player(0)).id, 250);
    }
    testbed_run(story.bed, SECONDS(1));
    cr_assert_float_eq(story_view(story_player(0), story_status(story_player(0)).boat).health, 0.5,
                       0.01);
    story_expect_harmony();
}
