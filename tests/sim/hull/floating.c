/* Buoyancy, and coming to rest on it. */
#include "tests/sim/support/pond.h"
#include "tests/sim/support/stock.h"

#include <string.h>

#define TURN 6.283185307179586

static void drop_from(pond *p, double height) {
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, %g, 0]}), height);
}

/* Plays on to the top of the next bounce, and gives its height. NAN if there is none by then. */
static double next_peak(pond *p, double until) {
    for (bool rising = false; pond_step_to(p, until);) {
        const real_boat boat = pond_boat(p, "a");
        if (rising && boat.velocity.y <= 0) {
            return boat.position.y;
        }
        rising = boat.velocity.y > 0;
    }
    return NAN;
}

static double bounce_period(double draught) {
    pond *p = pond_open_class(JSON({"length": 20, "beam": 8, "draught": %g}), draught);
    drop_from(p, draught / 3);
    next_peak(p, 30);
    const double first = pond_time(p);
    next_peak(p, 30);
    const double period = pond_time(p) - first;
    pond_close(p);
    return period;
}

Test(floating, a_dropped_boat_settles_level_at_its_draught_and_then_changes_by_not_one_bit) {
    EACH_STOCK_CLASS (class) {
        pond *p = pond_open_stock(class->name);
        drop_from(p, 0.5);
        pond_play(p, 60);
        const real_boat rest = pond_boat(p, "a");
        ASSERT_NEAR(rest.position.y, 0, 0.005);
        ASSERT_NEAR(rest.pitch, 0, 0.5);
        ASSERT_NEAR(rest.roll, 0, 0.01);
        cr_assert(rest.afloat && rest.still && !rest.aground && !rest.capsized);
        while (pond_step_to(p, 70)) {
            const sim_boat now = pond_boat(p, "a").state;
            ASSERT_NEAR(memcmp(now.fields, rest.state.fields, sizeof now.fields) != 0, 0, 0);
        }
        pond_close(p);
    }
}

Test(floating, a_boat_floats_on_the_surface_of_the_water_that_it_is_in) {
    pond *p = pond_open(JSON({
        "water": [{"surface": -3}, {"shape": "disc", "center": [100, 0], "radius": 20, "surface": 4}],
        "boats": [{"name": "sea", "class": "launch", "at": [0, 0, 0]},
                  {"name": "tarn", "class": "launch", "at": [100, 0, 0]}]
    }));
    pond_play(p, 20);
    ASSERT_NEAR(pond_boat(p, "sea").position.y, -3, 0.005);
    ASSERT_NEAR(pond_boat(p, "tarn").position.y, 4, 0.005);
    pond_close(p);
}

Test(floating, the_bounce_has_the_period_of_a_box_of_that_draught) {
    static const double draughts[] = {0.25, 1, 4};
    for (size_t i = 0; i < 3; i++) {
        const double of_a_box = TURN * sqrt(draughts[i] / 9.81);
        ASSERT_NEAR(bounce_period(draughts[i]), of_a_box, 0.04 * of_a_box);
    }
}

Test(floating, a_shoved_boat_rocks_and_loses_nine_tenths_of_it_in_two_seconds) {
    pond *p = pond_open_class(JSON({"draught": 0.25}));
    pond_do(p, JSON({"do": "impulse", "boat": "a", "impulse": [0, 600, 0]}));
    const double first = next_peak(p, 5);
    ASSERT_WITHIN(first, 0.05, 0.1); /* Undamped, it would be 0.6 / sqrt(g / 0.25) = 0.096. */
    ASSERT_WITHIN(next_peak(p, 5) / first, 0.2, 0.45);
    ASSERT_WITHIN(next_peak(p, 5) / first, 0.05, 0.12);
    ASSERT_NEAR(pond_time(p), 2.25, 0.15);
    pond_close(p);
}

Test(floating, a_push_down_on_one_corner_dips_that_corner_and_the_boat_comes_back) {
    pond *p = pond_open_stock("launch");
    pond_do(p, JSON({"do": "impulse", "boat": "a", "impulse": [0, -400, 0], "point": [-1, 0, 2]}));
    pond_play(p, 0.15);
    ASSERT_ABOVE(pond_boat(p, "a").roll, 2);
    ASSERT_BELOW(pond_boat(p, "a").pitch, -1);
    pond_play(p, 5);
    ASSERT_NEAR(pond_boat(p, "a").roll, 0, 0.05);
    ASSERT_NEAR(pond_boat(p, "a").pitch, 0, 0.05);
    pond_close(p);
}

/* Springs at +-b right a hull by g b^2 / d for each radian, and the centre of mass, half the
 * draught above them, upsets it by g d / 2. */
Test(floating, a_class_that_gives_its_float_size_keeps_the_stiffness_of_that_spacing) {
    pond *p = pond_open_class(JSON({"center_of_mass": [-0.1, -0.15, 0], "float_size": [2, 4]}));
    pond_play(p, 10);
    ASSERT_NEAR(pond_boat(p, "a").roll, atan(0.1 / (1 / 0.3 - 0.15)) * 360 / TURN, 0.02);
    pond_close(p);
}

Test(floating, in_the_air_a_boat_falls_freely_and_nothing_slows_or_drives_it) {
    pond *p = pond_open_stock("launch");
    pond_do(p, JSON({"do": "place", "boat": "a", "position": [0, 50, 0], "velocity": [3, 0, -8]}));
    pond_helm(p, "a", 1, 1);
    pond_play(p, 2);
    const real_boat boat = pond_boat(p, "a");
    ASSERT_NEAR(boat.velocity.y, -2 * 9.81, 0.001);
    ASSERT_NEAR(boat.velocity.x, 3, 0);
    ASSERT_NEAR(boat.velocity.z, -8, 0);
    ASSERT_NEAR(boat.heading, 0, 0);
    cr_assert(!boat.afloat);
    pond_close(p);
}

Test(floating, lift_stops_growing_at_the_height_of_the_hull) {
    for (int draughts = 2; draughts <= 3; draughts++) {
        for (int depth = 2; depth <= 20; depth *= 10) {
            pond *p = pond_open_class(draughts == 2 ? "{}" : JSON({"height": 0.9}));
            drop_from(p, -depth);
            pond_step(p);
            ASSERT_NEAR(pond_boat(p, "a").velocity.y * 60, (draughts - 1) * 9.81, 0.01);
            pond_close(p);
        }
    }
}

Test(floating, a_small_boat_let_go_under_water_is_not_fired_into_the_sky) {
    EACH_STOCK_CLASS (class) {
        if (class->length >= 10) {
            continue;
        }
        pond *p = pond_open_stock(class->name);
        drop_from(p, -2);
        double last = next_peak(p, 10);
        ASSERT_WITHIN(last, 0, 1);
        for (double peak; (peak = next_peak(p, 10)) > 0.001;) {
            ASSERT_BELOW(peak, 0.9 * last);
            last = peak;
        }
        pond_play_to(p, 10);
        ASSERT_NEAR(pond_boat(p, "a").position.y, 0, 0.002);
        ASSERT_BELOW(real3_length(pond_boat(p, "a").velocity), 0.002);
        pond_close(p);
    }
}

/* A ship is the slowest at the top of its bounce. */
Test(floating, no_boat_falls_asleep_while_it_still_has_somewhere_to_go) {
    EACH_STOCK_CLASS (class) {
        pond *p = pond_open_stock(class->name);
        drop_from(p, -2);
        real_boat before = pond_boat(p, "a");
        while (pond_step_to(p, 60) && !pond_boat(p, "a").asleep) {
            before = pond_boat(p, "a");
        }
        ASSERT_BELOW(pond_time(p), 59);
        ASSERT_NEAR(before.position.y, 0, 0.003);
        ASSERT_BELOW(real3_length(before.velocity), 0.005);
        pond_close(p);
    }
}

Test(floating, a_flipped_boat_floats_on_its_deck_and_has_no_thrust) {
    EACH_STOCK_CLASS (class) {
        if (class->length >= 10) {
            continue;
        }
        pond *p = pond_open_stock(class->name);
        pond_do(p, JSON({"do": "place", "boat": "a", "roll": 180}));
        pond_play(p, 5);
        pond_helm(p, "a", 1, 0);
        pond_play(p, 10);
        const real_boat boat = pond_boat(p, "a");
        const double freeboard = (double)boat.class->height / 1e6 - class->draught;
        cr_assert(boat.capsized && boat.afloat && pond_count(p, EVENT_CAPSIZED, "a") == 1);
        ASSERT_NEAR(fabs(boat.roll), 180, 1);
        ASSERT_NEAR(boat.position.y - freeboard, -class->draught, 0.02);
        ASSERT_NEAR(boat.propeller_wetness, 0, 0);
        ASSERT_BELOW(boat.ground_speed, 0.01);
        pond_close(p);
    }
}

Test(floating, two_hulls_of_one_shape_handle_alike_whatever_they_weigh) {
    real_boat after[2];
    for (int heavy = 0; heavy < 2; heavy++) {
        pond *p = pond_open_class(JSON({"mass": %d}), heavy ? 50000 : 500);
        pond_do(p, JSON({"do": "impulse", "boat": "a", "impulse": [1000, 0, 0]}));
        ASSERT_NEAR(pond_boat(p, "a").velocity.x, heavy ? 0.02 : 2, 1e-5);
        pond_do(p, JSON({"do": "place", "boat": "a", "velocity": [0, 1, 0]}));
        pond_helm(p, "a", 1, 0.5);
        pond_play(p, 20);
        after[heavy] = pond_boat(p, "a");
        pond_close(p);
    }
    ASSERT_ABOVE(after[0].speed, 3);
    cr_assert(memcmp(after[0].state.fields, after[1].state.fields, sizeof(sim_boat)) == 0);
}
