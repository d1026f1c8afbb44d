/* Thrust and drag. Where a setting is left out, the test is also of its default. */
#include "tests/sim/support/pond.h"

static void set_speed(pond *p, double speed) {
    pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 0, %g]}), -speed);
}

/* Over one tick from a level start, heading north. Closes the pond. */
static double acceleration(pond *p, double speed, double throttle) {
    set_speed(p, speed);
    pond_helm(p, "a", throttle, 0);
    pond_step(p);
    const double result = (-pond_boat(p, "a").velocity.z - speed) * 60;
    pond_close(p);
    return result;
}

static double drag_of_default_hull(double speed) {
    return 0.1 * speed + 0.01 * speed * fabs(speed);
}

static double settled_speed(pond *p, double throttle) {
    pond_helm(p, "a", throttle, 0);
    pond_play(p, 60);
    return pond_boat(p, "a").speed;
}

static pond *open_brisk(void) {
    return pond_open_class(JSON({"throttle_rate": 0}));
}

Test(drive, drag_has_a_linear_and_a_square_term) {
    for (int speed = -8; speed <= 16; speed += 6) {
        ASSERT_NEAR(acceleration(open_brisk(), speed, 0), -drag_of_default_hull(speed), 0.001);
    }
    pond *p = pond_open_class(JSON({"linear_drag": 0.5, "square_drag": 0.1, "top_speed": 3}));
    ASSERT_NEAR(acceleration(p, 4, 0), -0.5 * 4 - 0.1 * 16, 0.001);
}

Test(drive, drag_goes_by_how_much_of_the_hull_is_wet_up_to_all_of_it) {
    static const double heights[] = {0.15, 0.27, -0.2}, wet[] = {0.5, 0.1, 1};
    for (size_t i = 0; i < 3; i++) {
        pond *p = open_brisk();
        pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, %g, 0]}), heights[i]);
        ASSERT_NEAR(acceleration(p, 8, 0), -wet[i] * drag_of_default_hull(8), 0.001);
    }
}

Test(drive, a_neutral_helm_ends_in_a_full_stop_on_every_heading) {
    for (int heading = 10; heading < 360; heading += 85) {
        pond *p = pond_open_stock("launch");
        pond_do(p, JSON({"do": "place", "boat": "a", "heading": %d}), heading);
        pond_helm(p, "a", 1, 0.3);
        pond_play(p, 10);
        pond_helm(p, "a", 0, 0);
        pond_play(p, 100);
        const real_boat boat = pond_boat(p, "a");
        cr_assert(!boat.moored);
        ASSERT_NEAR(real3_length(boat.velocity) + real3_length(boat.spin), 0, 0);
        pond_close(p);
    }
}

Test(drive, thrust_from_rest_is_thrust_per_tonne_times_the_throttle) {
    ASSERT_NEAR(acceleration(open_brisk(), 0, 1), 3, 0.001);
    ASSERT_NEAR(acceleration(open_brisk(), 0, 0.5), 1.5, 0.001);
    pond *p = pond_open_class(JSON({"throttle_rate": 0, "thrust_per_tonne": 5000}));
    ASSERT_NEAR(acceleration(p, 0, 1), 5, 0.001);
}

Test(drive, thrust_tapers_in_a_straight_line_to_meet_drag_at_top_speed) {
    for (int speed = 0; speed <= 8; speed += 2) {
        const double thrust = 3 + (drag_of_default_hull(8) - 3) * speed / 8;
        ASSERT_NEAR(acceleration(open_brisk(), speed, 1), thrust - drag_of_default_hull(speed),
                    0.001);
    }
}

Test(drive, top_speed_is_really_reached) {
    static const struct {
        const char *class;
        double speed;
    } boats[] = {
        {"{}", 8},
        {JSON({"top_speed": 0.5}), 0.5},
         {JSON({"top_speed": 13}), 13},
          {JSON({"top_speed": 5, "propeller_position": [0, 0, -2]}), 5},
           {JSON({"top_speed": 14, "planing_speed": 5}), 14},
            {JSON({"extends": "speedboat", "top_speed": 50, "thrust_per_tonne": 16000}), 50},
           };
    for (size_t i = 0; i < sizeof boats / sizeof *boats; i++) {
        pond *p = pond_open_class("%s", boats[i].class);
        assert_context("%s", boats[i].class);
        ASSERT_NEAR(settled_speed(p, 1), boats[i].speed, 0.03 * boats[i].speed);
        pond_close(p);
    }
}

Test(drive, astern_has_reverse_share_of_the_thrust_and_of_the_speed) {
    ASSERT_NEAR(acceleration(open_brisk(), 0, -1), -0.4 * 3, 0.001);
    ASSERT_NEAR(acceleration(open_brisk(), 8, -1), -0.4 * 3 - drag_of_default_hull(8), 0.001);
    pond *usual = open_brisk(), *strong = pond_open_class(JSON({"reverse_share": 0.75}));
    ASSERT_NEAR(settled_speed(usual, -1), -3.2, 0.03 * 3.2);
    ASSERT_NEAR(settled_speed(strong, -1), -6, 0.03 * 6);
    pond_close(usual);
    pond_close(strong);
}

Test(drive, the_propeller_dries_over_the_half_metre_around_it) {
    static const double heights[] = {0.25, 0.375, 0.5, 0.7, 0.75}, wet[] = {1, 0.75, 0.5, 0.1, 0};
    for (size_t i = 0; i < 5; i++) {
        pond *p = open_brisk();
        pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, %g, 0]}), heights[i]);
        ASSERT_NEAR(pond_boat(p, "a").propeller_wetness, wet[i], 0.001);
        ASSERT_NEAR(acceleration(p, 0, 1), 3 * wet[i], 0.001);
    }
}

Test(drive, thrust_below_the_centre_of_mass_lifts_the_bow_and_to_one_side_turns_the_boat) {
    pond *p = pond_open_class(JSON({"throttle_rate": 0, "propeller_position": [0.5, -0.5, -2]}));
    pond_helm(p, "a", 1, 0);
    pond_step(p);
    const double degrees_a_tick = 3 * 180 / acos(-1) / 60;
    ASSERT_NEAR(pond_boat(p, "a").spin.x, -degrees_a_tick * 0.35 * 12 / (25 + 0.36), 0.002);
    ASSERT_NEAR(pond_boat(p, "a").spin.y, -degrees_a_tick * 0.5 * 12 / (25 + 4), 0.002);
    pond_play(p, 1);
    ASSERT_WITHIN(pond_boat(p, "a").heading, 5, 90);
    ASSERT_ABOVE(pond_boat(p, "a").pitch, 0.1);
    pond_close(p);
}

Test(drive, the_throttle_follows_the_helm_at_its_rate_and_the_gauge_follows_the_throttle) {
    pond *usual = pond_open_class("{}");
    pond *slow = pond_open_class(JSON({"throttle_rate": 0.5, "max_rpm": 4000}));
    pond_helm(usual, "a", 1, 0);
    pond_helm(slow, "a", -1, 0);
    pond_play(usual, 0.5);
    pond_play(slow, 0.5);
    ASSERT_NEAR(pond_boat(usual, "a").throttle, 0.75, 0.001);
    ASSERT_NEAR(pond_boat(usual, "a").rpm, 900, 1);
    ASSERT_NEAR(pond_boat(slow, "a").throttle, -0.25, 0.001);
    ASSERT_NEAR(pond_boat(slow, "a").rpm, -1000, 1);
    pond_close(usual);
    pond_close(slow);
    pond *p = pond_open_class(JSON({"throttle_rate": 0, "max_rpm": 1}));
    ASSERT_NEAR(acceleration(p, 0, 1), 3, 0.001);
}

Test(drive, still_means_slow_and_not_under_power) {
    pond *p = pond_open_stock("launch");
    set_speed(p, 0.26);
    cr_assert(!pond_boat(p, "a").still);
    set_speed(p, 0.24);
    cr_assert(pond_boat(p, "a").still);
    pond_helm(p, "a", -0.2, 0);
    pond_step(p);
    cr_assert(!pond_boat(p, "a").still);
    pond_close(p);
}

Test(drive, above_planing_speed_the_bow_rises_and_drag_falls) {
    /* The thrust is in line with the centre of mass, so that only planing lifts the bow. */
    static const char class[] =
        JSON({"planing_speed": 6, "top_speed": 12, "center_of_mass": [0, -0.5, 0]});
    ASSERT_NEAR(acceleration(pond_open_class(class), 5.9, 0), -drag_of_default_hull(5.9), 0.001);
    ASSERT_NEAR(acceleration(pond_open_class(class), 9, 0), -0.7 * drag_of_default_hull(9), 0.001);
    pond *p = pond_open_class(class),
         *plain = pond_open_class(JSON({"top_speed": 12, "center_of_mass": [0, -0.5, 0]}));
    ASSERT_BELOW(settled_speed(p, 0.25), 6);
    cr_assert(!pond_boat(p, "a").planing);
    ASSERT_BELOW(pond_boat(p, "a").pitch, 0.5);
    settled_speed(p, 1);
    settled_speed(plain, 1);
    cr_assert(pond_boat(p, "a").planing && !pond_boat(plain, "a").planing);
    ASSERT_WITHIN(pond_boat(p, "a").pitch - pond_boat(plain, "a").pitch, 2, 4);
    pond_close(p);
    pond_close(plain);
}

Test(drive, boost_adds_thrust_and_speed_until_its_meter_is_empty_and_then_refills) {
    pond *p = pond_open_class(JSON({
        "throttle_rate": 0,
        "boost": {"thrust_per_tonne": 2000, "speed": 4, "seconds": 20, "refill_seconds": 10}
    }));
    pond_do(p, JSON({"do": "helm", "boat": "a", "throttle": 1, "boost": true}));
    pond_step(p);
    ASSERT_NEAR(pond_boat(p, "a").speed * 60, 5, 0.001);
    pond_play_to(p, 15);
    cr_assert(pond_boat(p, "a").boosting);
    ASSERT_NEAR(pond_boat(p, "a").boost, 0.25, 0.001);
    ASSERT_NEAR(pond_boat(p, "a").speed, 12, 0.03 * 12);
    pond_play_to(p, 40);
    cr_assert(!pond_boat(p, "a").boosting);
    ASSERT_NEAR(pond_boat(p, "a").speed, 8, 0.03 * 8);
    pond_helm(p, "a", 1, 0);
    pond_play(p, 5);
    ASSERT_NEAR(pond_boat(p, "a").boost, 0.5, 0.001);
    pond_close(p);
}

Test(drive, a_boat_without_boost_ignores_the_button) {
    pond *p = open_brisk();
    pond_do(p, JSON({"do": "helm", "boat": "a", "throttle": 1, "boost": true}));
    pond_step(p);
    ASSERT_NEAR(pond_boat(p, "a").speed * 60, 3, 0.001);
    cr_assert(!pond_boat(p, "a").boosting);
    pond_close(p);
}
