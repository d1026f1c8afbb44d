/* A boat with wheels. */
#include "tests/sim/support/pond.h"

/* A 1:10 beach through z = 0, between a plain at 3 m to the north and a bed at -3 m. */
static pond *open_shore(double z, double heading) {
    return pond_open(JSON({"size": [8000, 8000], "water": [{"name": "sea"}], "terrain": {"heights": [[3, 3], [-3, -3]], "cell": 60},
        "boats": [{"name": "a", "class": "amphibian", "at": [0, %g], "heading": %g}]}),
                                                    z, heading);
}

static bool is_ashore(const pond *p) {
    return (pond_boat(p, "a").state.flags & BOAT_ASHORE) != 0;
}

Test(amphibian, one_helm_reaches_each_profiles_top_speed) {
    for (int ashore = 0; ashore < 2; ashore++) {
        pond *p = open_shore(ashore ? -100 : 100, 90);
        pond_helm(p, "a", 1, 0);
        pond_play(p, 40);
        cr_assert_eq(is_ashore(p), ashore);
        ASSERT_NEAR(pond_boat(p, "a").speed, ashore ? 26 : 18, 0.3);
        ASSERT_NEAR(pond_boat(p, "a").propeller_wetness, !ashore, 0.15);
        pond_close(p);
    }
}

Test(amphibian, the_land_profile_sets_acceleration_braking_drag_and_steering) {
    pond *p = pond_open(
        JSON({"water": [], "classes": {"car": {"extends": "amphibian", "throttle_rate": 0,
        "wheels": {"top_speed": 20, "acceleration": 5, "braking": 10, "drag": 0.5, "steering_rate": 40}}},
        "boats": [{"name": "a", "class": "car", "at": [0, 0]}]}));
    pond_play(p, 0.2);
    pond_helm(p, "a", 1, 0);
    pond_play(p, 2);
    ASSERT_NEAR(pond_boat(p, "a").speed, 10, 0.2);
    pond_play(p, 4);
    pond_helm(p, "a", -1, 0);
    pond_play(p, 1);
    ASSERT_NEAR(pond_boat(p, "a").speed, 10, 0.2);
    pond_helm(p, "a", 0, 0);
    pond_play(p, 1);
    ASSERT_NEAR(pond_boat(p, "a").speed, 10 * exp(-0.5), 0.2);
    pond_helm(p, "a", 0.5, 1);
    pond_play(p, 3);
    ASSERT_NEAR(pond_boat(p, "a").spin.y, -40, 1);
    pond_close(p);
}

Test(amphibian, it_slides_through_turns_afloat_more_than_ashore) {
    double slip[2];
    for (int ashore = 0; ashore < 2; ashore++) {
        pond *p = open_shore(ashore ? -500 : 500, 90);
        pond_helm(p, "a", 1, 1);
        pond_play(p, 20);
        slip[ashore] = fabs(pond_boat(p, "a").slide) / pond_boat(p, "a").speed;
        pond_close(p);
    }
    ASSERT_WITHIN(slip[1], 0.05, 0.25);
    ASSERT_ABOVE(slip[0], 2 * slip[1]);
}

Test(amphibian, the_mode_changes_once_for_each_crossing_at_any_speed) {
    const double throttles[] = {0.04, 0.15, 0.5, 1};
    for (int i = 0; i < 8; i++) {
        const bool inward = i % 2 == 0;
        assert_context("throttle %g, inward %d", throttles[i / 2], inward);
        pond *p = open_shore(inward ? 40 : -40, inward ? 20 : 200);
        pond_helm(p, "a", throttles[i / 2], 0);
        while (pond_boat(p, "a").position.z * (inward ? 1 : -1) > -40) {
            cr_assert(pond_step_to(p, 200), "stuck at z = %g", pond_boat(p, "a").position.z);
        }
        cr_assert_eq(pond_count(p, EVENT_LEFT_WATER, "a"), inward, "case %d", i);
        cr_assert_eq(pond_count(p, EVENT_ENTERED_WATER, "a"), !inward, "case %d", i);
        ASSERT_NEAR(pond_boat(p, "a").health, 1, 0);
        pond_close(p);
    }
}

Test(amphibian, it_parks_on_a_slope) {
    pond *p = open_shore(-15, 30);
    pond_helm(p, "a", 0, 0);
    pond_play(p, 10);
    cr_assert(pond_boat(p, "a").asleep);
    ASSERT_NEAR(pond_boat(p, "a").position.z, -15, 0.3);
    pond_close(p);
}

Test(amphibian, off_a_bank_it_settles_in_about_a_second_and_names_the_water) {
    pond *p = pond_open(JSON({"water": [{"name": "lake", "surface": 4}], "solids": [{"center": [0, 0, 0], "size": [20, 10, 60]}],
        "boats": [{"name": "a", "class": "amphibian", "at": [0, 5.25, 0]}]}));
    pond_helm(p, "a", 0.5, 0);
    while (pond_count(p, EVENT_ENTERED_WATER, "a") == 0) {
        cr_assert(pond_step_to(p, 20));
    }
    const sim_event entered = pond_event(p, EVENT_ENTERED_WATER, "a", 0).event;
    cr_assert(entered.water == pond_id(p, TARGET_WATER, "lake") && entered.surface == 4 * 65536);
    pond_play(p, 1.2);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 4, 0.05);
    pond_do(p, JSON({"do": "remove_water", "water": "lake"}));
    pond_step(p);
    cr_assert_eq(pond_count(p, EVENT_LEFT_WATER, "a"), 1);
    pond_close(p);
}

Test(amphibian, a_command_forces_either_mode_for_one_or_all_and_hands_it_back) {
    pond *p = open_shore(-100, 90);
    pond_do(
        p, JSON({"do": "spawn", "name": "b", "class": "amphibian", "at": [0, 100], "heading": 90}));
    pond_do(p, JSON({"do": "mode", "boat": "a", "mode": "afloat"}));
    pond_helm(p, "a", 1, 0);
    pond_helm(p, "b", 1, 0);
    pond_play(p, 30);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 3.25, 0.1);
    ASSERT_NEAR(pond_boat(p, "a").speed, 18, 1);
    pond_do(p, JSON({"do": "mode", "mode": "afloat", "surface": 4}));
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").position.y, 4, 0.02);
    ASSERT_NEAR(pond_boat(p, "b").position.y, 4, 0.02);
    pond_do(p, JSON({"do": "mode", "mode": "ashore"}));
    pond_play(p, 30);
    ASSERT_NEAR(pond_boat(p, "a").speed, 26, 0.3);
    ASSERT_BELOW(pond_boat(p, "b").speed, 0.5);
    pond_do(p, JSON({"do": "mode", "mode": "auto"}));
    pond_play(p, 20);
    cr_assert(is_ashore(p) && pond_count(p, EVENT_ENTERED_WATER, "a") == 1);
    ASSERT_NEAR(pond_boat(p, "b").speed, 18, 0.3);
    pond_close(p);
}

Test(amphibian, handling_multipliers_apply_to_both_profiles_and_survive_the_change) {
    pond *p = open_shore(-400, 180);
    pond_do(p, JSON({"do": "handling", "boat": "a", "speed": 0.5}));
    pond_helm(p, "a", 1, 0);
    pond_play(p, 20);
    ASSERT_NEAR(pond_boat(p, "a").speed, 13, 0.2);
    pond_play(p, 40);
    cr_assert_not(is_ashore(p));
    ASSERT_NEAR(pond_boat(p, "a").speed, 9, 0.2);
    pond_do(p, JSON({"do": "handling", "boat": "a", "steering": 0, "grip": 0}));
    pond_helm(p, "a", 1, 1);
    pond_do(p, JSON({"do": "impulse", "boat": "a", "impulse": [3000, 0, 0]}));
    pond_play(p, 2);
    ASSERT_NEAR(pond_boat(p, "a").heading, 180, 0.1);
    ASSERT_NEAR(pond_boat(p, "a").velocity.x, 2, 0.2);
    pond_do(p, JSON({"do": "handling", "boat": "a", "thrust": 0}));
    pond_play(p, 30);
    ASSERT_BELOW(pond_boat(p, "a").speed, 0.1);
    pond_close(p);
}

Test(amphibian, its_wheels_do_not_spare_it_a_hard_landing) {
    pond *p = open_shore(-100, 0);
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, -19, 0]}));
    pond_play(p, 1);
    ASSERT_NEAR(pond_boat(p, "a").health, 1 - (19.0 - 8) / (30 - 8), 0.01);
    pond_close(p);
}
