/* Hull against hull. The boats float in lava with the least drag allowed, so that the water takes
 * next to no momentum from them. */
#include "tests/sim/support/dice.h"

/* "a" heads north at the side of "b", which lies across its path. */
static pond *open_ramming(double mass_a, double mass_b, bool moored, double speed,
                          const char *switches) {
    pond *p = pond_open(JSON({%s "water": [{"kind": "lava"}],
        "classes": {"slick": {"linear_drag": 0.02, "square_drag": 0},
                    "a": {"extends": "slick", "mass": %.0f}, "b": {"extends": "slick", "mass": %.0f}},
        "boats": [{"name": "a", "class": "a", "at": [0, 0], "auto_moor": false},
                  {"name": "b", "class": "b", "at": [0, -3.6], "heading": 90, "auto_moor": false, "moored": %s}]}),
                                           switches, mass_a, mass_b, moored ? "true" : "false");
    pond_play(p, 2);
    cr_assert(pond_boat(p, "b").asleep);
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, %g]}), -speed);
    return p;
}

static void play_until_impact(pond *p) {
    while (pond_count(p, EVENT_IMPACT, NULL) == 0) {
        cr_assert(pond_step_to(p, 30), "no impact");
    }
}

Test(boats, the_push_splits_by_inverse_mass_and_momentum_is_kept) {
    const double ratios[] = {1, 3, 0.1, 1e3, 1e6, 1e-6};
    for (int i = 0; i < 6; i++) {
        assert_context("a ratio of %g", ratios[i]);
        const double a = 1000 * fmax(ratios[i], 1), b = a / ratios[i];
        pond *p = open_ramming(a, b, false, 4, "");
        play_until_impact(p);
        const double together = -4 * a / (a + b);
        ASSERT_NEAR(pond_boat(p, "a").velocity.z, together, 0.03);
        ASSERT_NEAR(pond_boat(p, "b").velocity.z, together, 0.03);
        ASSERT_NEAR(a * pond_boat(p, "a").velocity.z + b * pond_boat(p, "b").velocity.z, -4 * a,
                    0.002 * 4 * a + b * 2e-6);
        pond_close(p);
    }
}

Test(boats, the_order_of_ids_does_not_matter) {
    double speeds[2];
    for (int first = 0; first < 2; first++) {
        pond *p = pond_open(
            JSON({"water": [{}], "boats": [
            {"name": "%s", "class": "launch", "at": [0, %d], "heading": %d, "moored": false},
            {"name": "%s", "class": "launch", "at": [0, %d], "heading": %d, "moored": false}]}),
                                             first ? "a" : "b", first ? 0 : -5, first ? 0 : 90,
                                             first ? "b" : "a", first ? -5 : 0, first ? 90 : 0);
        pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, -6]}));
        play_until_impact(p);
        speeds[first] = pond_boat(p, "b").velocity.z;
        pond_close(p);
    }
    ASSERT_BELOW(speeds[0], -2);
    ASSERT_NEAR(speeds[1], speeds[0], 0.01);
}

Test(boats, a_moored_boat_takes_three_tenths_of_its_share) {
    pond *p = open_ramming(1000, 1000, true, 2, "");
    play_until_impact(p);
    ASSERT_NEAR(pond_boat(p, "b").velocity.z, -0.3 * 1, 0.02);
    pond_play(p, 1);
    cr_assert(pond_boat(p, "b").moored, "a shove under mooring_strength leaves it moored");
    pond_close(p);

    p = open_ramming(1000, 1000, true, 8, "");
    pond_play(p, 1);
    cr_assert_not(pond_boat(p, "b").moored);
    ASSERT_BELOW(pond_boat(p, "b").position.z, -4.5);
    pond_close(p);
}

Test(boats, a_ship_barely_notices_a_moored_dinghy) {
    pond *p = open_ramming(300000, 200, true, 5, "");
    pond_play(p, 0.5);
    ASSERT_NEAR(pond_boat(p, "a").speed, 5, 0.15);
    pond_close(p);
}

Test(boats, an_impact_gives_both_parties_the_point_the_speed_and_the_impulse) {
    pond *p = open_ramming(1000, 3000, false, 4, "");
    play_until_impact(p);
    const real_event hit = pond_event(p, EVENT_IMPACT, "b", 0);
    cr_assert(hit.event.boat == pond_id(p, TARGET_BOAT, "a") &&
              hit.event.other == pond_id(p, TARGET_BOAT, "b"));
    ASSERT_BELOW(real3_distance(hit.point, (real3){0, -0.15, -2.6}), 0.05);
    ASSERT_NEAR(hit.speed, 4, 0.02);
    ASSERT_NEAR(hit.impulse, 4 * 1000 * 3000 / 4000.0, 30);
    pond_close(p);
}

Test(boats, a_pair_gives_one_impact_in_three_quarters_of_a_second) {
    pond *p = open_ramming(1000, 1e6, false, 1, "");
    play_until_impact(p);
    const double start = pond_time(p);
    do {
        pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, -1]}));
    } while (pond_step_to(p, start + 2));
    cr_assert_eq(pond_count(p, EVENT_IMPACT, "a"), 3);
    ASSERT_NEAR(pond_event(p, EVENT_IMPACT, "a", 1).t - pond_event(p, EVENT_IMPACT, "a", 0).t, 0.75,
                1e-9);
    pond_close(p);
}

Test(boats, a_bump_does_no_damage_and_a_hard_hit_harms_the_lighter_boat) {
    pond *p = open_ramming(1000, 1000, false, 4, "");
    pond_play(p, 2);
    ASSERT_NEAR(pond_boat(p, "a").health + pond_boat(p, "b").health, 2, 0);
    pond_close(p);

    p = open_ramming(1e6, 1000, false, 16.5, "");
    play_until_impact(p);
    ASSERT_NEAR(pond_boat(p, "a").health, 1, 0);
    ASSERT_NEAR(pond_boat(p, "b").health, 0.5, 0.01);
    pond_close(p);
}

Test(boats, two_boats_at_top_speed_do_not_pass_through_each_other) {
    for (int offset = 0; offset < 20; offset++) {
        assert_context("offset %d", offset);
        pond *p = open_ramming(1000, 1000, false, 100, "");
        pond_do(p, JSON({"do": "place", "boat": "b", "position": [0, %g], "velocity": [0, 0, 100]}),
                         -10 - offset * 0.17);
        while (pond_step_to(p, 2.2)) {
            ASSERT_ABOVE(pond_boat(p, "a").position.z - pond_boat(p, "b").position.z, 2.5);
        }
        cr_assert_eq(pond_count(p, EVENT_IMPACT, "b"), 1);
        pond_close(p);
    }
}

Test(boats, two_sharp_bows_that_meet_stem_to_stem_do_not_slip_past_each_other) {
    for (int offset = 0; offset < 40; offset++) {
        assert_context("offset %d", offset);
        pond *p = pond_open(
            JSON({"tick_rate": %d, "water": [{}], "boats": [
            {"name": "a", "class": "dinghy", "at": [0, 0]},
            {"name": "b", "class": "dinghy", "at": [0, %g], "heading": 180}]}),
                                             offset % 2 == 0 ? 60 : 20, -10 - offset * 0.27);
        pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, -100]}));
        pond_do(p, JSON({"do": "place", "boat": "b", "velocity": [0, 0, 100]}));
        pond_play(p, 0.5);
        ASSERT_ABOVE(pond_count(p, EVENT_IMPACT, "b"), 0);
        pond_close(p);
    }
}

Test(boats, a_level_can_turn_contact_off) {
    pond *p = open_ramming(1000, 1000, false, 4, JSON("boat_contact": false,));
    pond_play(p, 3);
    ASSERT_BELOW(pond_boat(p, "a").position.z, -10);
    cr_assert(pond_boat(p, "b").asleep);
    pond_close(p);
}

Test(boats, a_level_can_cap_the_points_of_contact) {
    double spins[2];
    for (int capped = 0; capped < 2; capped++) {
        /* Side to side, one point cannot keep the hulls from twisting. */
        pond *p = open_ramming(1000, 1000, false, 0, capped ? JSON("max_contacts": 1,) : "");
        pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, -1], "heading": 90, "velocity": [0, 0, -3]}));
        play_until_impact(p);
        spins[capped] = real3_length(pond_boat(p, "b").spin);
        pond_close(p);
    }
    ASSERT_BELOW(spins[0], 3);
    ASSERT_ABOVE(spins[1], 20);
}

Test(boats, a_glancing_blow_drags_the_other_hull_along) {
    pond *p = open_ramming(1000, 1000, false, 0, "");
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [-0.5, -1.5], "heading": 90, "velocity": [5, 0, -2]}));
    play_until_impact(p);
    /* Wet hulls have a friction of 0.25, and the push across is 1 m/s. */
    ASSERT_NEAR(pond_boat(p, "b").velocity.x, 0.25, 0.05);
    pond_close(p);
}

Test(boats, eight_launches_on_one_point_drift_apart_unharmed) {
    pond *p = pond_open(JSON({"water": [{}]}));
    const char *const names[] = {"0", "1", "2", "3", "4", "5", "6", "7"};
    real3 was[8] = {0}, centers[8] = {0};
    for (int i = 0; i < 8; i++) {
        pond_do(p, JSON({"do": "spawn", "name": "%s", "class": "launch", "at": [0, 0]}), names[i]);
    }
    while (pond_step_to(p, 5)) {
        for (int i = 0; i < 8; i++) {
            const real_boat boat = pond_boat(p, names[i]);
            /* Of the centre of mass: the waterline also swings about that as the hull rocks. */
            const real3 center = real3_of((vec3){boat.state.x, boat.state.y, boat.state.z}, 16);
            ASSERT_BELOW(real3_length(boat.velocity), 2);
            ASSERT_BELOW(pond_time(p) > 0.02 ? 60 * real3_distance(center, centers[i]) : 0, 2);
            centers[i] = center;
            ASSERT_NEAR(boat.health, 1, 0);
            was[i] = boat.position;
        }
    }
    for (int i = 0; i < 8; i++) {
        ASSERT_NEAR(was[i].y, 0, 0.02);
        for (int j = 0; j < i; j++) {
            ASSERT_ABOVE(real3_distance(was[i], was[j]), 1.98);
        }
    }
    pond_close(p);
}

Test(boats, a_dinghy_dropped_on_a_ship_rests_on_its_deck_and_sails_with_it) {
    pond *p =
        pond_open(JSON({"water": [{}], "boats": [{"name": "ship", "class": "ship", "at": [0, 0]},
                              {"name": "a", "class": "dinghy", "at": [0, 6, 0], "auto_moor": false}]}));
    pond_play(p, 3);
    pond_helm(p, "ship", 1, 0);
    pond_play(p, 20);
    const real_boat ship = pond_boat(p, "ship"), dinghy = pond_boat(p, "a");
    ASSERT_BELOW(ship.position.z, -50);
    ASSERT_NEAR(dinghy.position.z, ship.position.z, 0.3);
    ASSERT_NEAR(dinghy.position.y, (double)(ship.class->height - ship.class->draught) / 1e6 + 0.2,
                0.05);
    pond_close(p);
}

Test(boats, a_ship_cannot_crush_a_dinghy_through_a_quay) {
    pond *p = pond_open(
        JSON({"water": [{}], "solids": [{"center": [0, 0, 19], "size": [80, 20, 0.2]}],
        "boats": [{"name": "ship", "class": "ship", "at": [0, 0]}, {"name": "a", "class": "dinghy", "at": [0, 17], "heading": 90}]}));
    pond_helm(p, "ship", -1, 0);
    while (pond_step_to(p, 15)) {
        ASSERT_BELOW(pond_boat(p, "a").position.z, 18.9 - 0.7 + 0.05);
        ASSERT_BELOW(pond_boat(p, "ship").position.z, 18.9 - 1.4 - 15 + 0.1);
    }
    ASSERT_ABOVE(pond_boat(p, "ship").position.z, 2.3);
    pond_close(p);
}

Test(boats, a_dinghy_that_would_moor_itself_rides_on_a_deck_through_a_turn) {
    pond *p = pond_open(
        JSON({"water": [{}], "boats": [{"name": "ship", "class": "ship", "at": [0, 0]},
                              {"name": "a", "class": "dinghy", "at": [1, 5.3, 4]}]}));
    pond_play(p, 8);
    cr_assert(pond_boat(p, "ship").moored && !pond_boat(p, "a").moored);
    pond_helm(p, "ship", 0.4, 0.5);
    pond_play(p, 90);
    const real_boat ship = pond_boat(p, "ship");
    ASSERT_ABOVE(real3_length(ship.position), 20);
    ASSERT_BELOW(
        real3_distance(real3_on_hull(&ship, pond_boat(p, "a").position), (real3){-1, 5.2, -4}),
        0.05);
    pond_close(p);
}
