#include "tests/net/story.h"

#include <stdio.h>

TestSuite(timing, .fini = story_close);

Test(timing, drifting_clocks_keep_a_small_margin) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 2, .weather.lag_ms = 150, .drift_ppm = 500});
    story_settle();
    /* Left alone, each clock would be 0.3 s out by the end. */
    for (int round = 0; round < 60; round++) {
        testbed_run(story.bed, SECONDS(10));
        for (uint32_t i = 0; i < 2; i++) {
            const tw_client_stats stats = story_stats(story_player(i));
            cr_assert(stats.input_margin > 0.015 && stats.input_margin < 0.07, "%f",
                      stats.input_margin);
            cr_assert_float_eq(stats.round_trip, 0.15, 0.03);
        }
    }
    cr_assert(session_count(story.session).late_inputs == 0);
    story_expect_harmony();
}

Test(timing, and_still_do_after_two_hours) {
    story_open(OPEN_SEA(", \"tick_rate\": 20"),
               (testbed_desc){.weather.lag_ms = 150, .drift_ppm = 500});
    const tw_client_desc light = {sizeof light, .flags = TW_CLIENT_LIGHT};
    const testbed_player *players[] = {testbed_join(story.bed, &light),
                                       testbed_join(story.bed, &light)};
    for (int minute = 0; minute < 120; minute++) {
        testbed_run(story.bed, SECONDS(60));
        for (int i = 0; i < 2; i++) {
            const double margin_ticks = story_stats(players[i]).input_margin * 20;
            cr_assert(margin_ticks > 0.9 && margin_ticks < 4.2, "%f", margin_ticks);
        }
    }
    cr_assert(session_count(story.session).late_inputs == 0);
}

Test(timing, the_clock_follows_the_lag_both_ways) {
    story_open(OPEN_SEA(""),
               (testbed_desc){.clients = 1, .weather.lag_ms = 40, .habit = HABIT_KEYS});
    testbed_player *player = story_player(0);
    testbed_run(story.bed, SECONDS(2));

    player->weather.lag_ms = 400;
    testbed_run(story.bed, SECONDS(2));
    const uint64_t late = session_count(story.session).late_inputs;
    testbed_run(story.bed, SECONDS(2));
    cr_assert(late > 0 && session_count(story.session).late_inputs == late);

    player->weather.lag_ms = 40;
    for (uint64_t shown = 0, end = story_tick() + 6 * 60; story_tick() < end;) {
        testbed_tick(story.bed);
        cr_assert(story_status(player).tick >= shown, "time never runs backward");
        shown = story_status(player).tick;
    }
    cr_assert(story_stats(player).input_margin < 0.07);
    story_expect_harmony();
}

Test(timing, a_frozen_client_has_control_again_within_a_second) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 2, .weather.lag_ms = 150});
    testbed_player *player = story_player(0);
    story_hold(player, (tw_input){.throttle = 1});
    testbed_run(story.bed, SECONDS(2));

    player->frozen = true;
    testbed_run(story.bed, SECONDS(3));
    cr_assert(story_person(player).input_y == 0);

    player->frozen = false;
    story_hold(player, (tw_input){.rudder = 1});
    testbed_run(story.bed, SECONDS(1));
    cr_assert(story_person(player).input_x == INPUT_FULL);
    const uint64_t corrections = story_stats(player).corrections;
    player->helmsman.habit = HABIT_KEYS;
    testbed_run(story.bed, SECONDS(2));
    cr_assert(story_stats(player).corrections == corrections);
    story_expect_harmony();
}

Test(timing, a_vanished_client_goes_neutral_and_both_sides_give_up) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 1, .weather.lag_ms = 150});
    testbed_player *player = story_player(0);
    story_hold(player, (tw_input){.throttle = 1});
    testbed_run(story.bed, SECONDS(2));

    player->vanished = true;
    testbed_run(story.bed, 250);
    cr_assert(story_boat(player).helm_throttle > 0);
    testbed_run(story.bed, 250);
    cr_assert(story_boat(player).helm_throttle == 0);

    testbed_run(story.bed, SECONDS(5));
    cr_assert(story_status(player).state == TW_STATE_RECONNECTING);
    testbed_run(story.bed, SECONDS(10));
    cr_assert(story_status(player).close_reason == TW_CLOSE_LOST);
    testbed_run(story.bed, SECONDS(5));
    cr_assert(story_count_events(MATCH_LEFT) == 1);
    cr_assert(world_count(match_world(story.match), ENTITY_BOAT) == 0);
}

Test(timing, play_carries_on_where_the_tick_overflows_a_word) {
    static const int widths[] = {16, 31, 32, 48};
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        story_open(OPEN_SEA(""), (testbed_desc){.match.tick = (UINT64_C(1) << widths[i]) - 150,
                                                .clients = 1,
                                                .weather.lag_ms = 150,
                                                .habit = HABIT_KEYS});
        testbed_run(story.bed, SECONDS(5));
        const tw_client_stats stats = story_stats(story_player(0));
        cr_assert(story_status(story_player(0)).confirmed_tick >> widths[i] == 1);
        cr_assert(stats.corrections == 0 && stats.snapshots_lost == 0, "at 2^%d", widths[i]);
        story_expect_harmony();
        story_close();
    }
}

Test(timing, every_tick_rate_has_20_to_44_snapshots_a_second) {
    static const int rates[] = {20, 30, 44, 45, 75, 120};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        char level[200];
        snprintf(level, sizeof level, OPEN_SEA(", \"tick_rate\": %d"), rates[i]);
        story_open(level,
                   (testbed_desc){.clients = 3, .weather.lag_ms = 150, .habit = HABIT_STICK});
        testbed_run(story.bed, SECONDS(2));
        const uint64_t before = story_stats(story_player(0)).snapshots;
        testbed_run(story.bed, SECONDS(2));
        const uint64_t per_second = (story_stats(story_player(0)).snapshots - before) / 2;
        cr_assert(per_second >= 20 && per_second <= 44, "at %d Hz", rates[i]);
        cr_assert(session_count(story.session).late_inputs == 0, "at %d Hz", rates[i]);
        story_expect_harmony();
        story_close();
    }
}
