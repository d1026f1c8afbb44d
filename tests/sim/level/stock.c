/* The stock classes in a sea trial, against their sizes and figures from real boats. */
#include "tests/sim/support/stock.h"
#include "levels/load.h"
#include "sim/level/level_data.h"
#include "tests/sim/support/pond.h"
#include "tools/cli/trial/sea_trial.h"

#include <stdio.h>
#include <string.h>

/* A level's own classes come before the stock, and a trial takes the first. */
static trial_figures try_at(const char *class, int tick_rate) {
    static const char form[] =
        JSON({
        "size": [60000, 60000], "water": [{}], "tick_rate": %d, "auto_moor": false,
        "classes": {"tested": {"extends": "%s"}}
    });
    static level_report report;
    char json[256];
    (void)snprintf(json, sizeof json, form, tick_rate, class);
    sim_level *range = level_parse(json, &report);
    sea_trial trial;
    cr_assert(range && sea_trial_run(&trial, range, TRIAL_WIND_MPS, SIM_PATH_BEST), "%s",
              report.lines[0]);
    cr_assert(!trial.capsized, "%s", class);
    sea_trial_free(&trial);
    level_destroy(range);
    return trial.figures;
}

Test(stock, each_has_its_size_and_its_mass) {
    EACH_STOCK_CLASS (class) {
        pond *p = pond_open_stock(class->name);
        const class_desc *desc = pond_boat(p, "a").class;
        ASSERT_NEAR(trial_real(desc->length), class->length, 0);
        ASSERT_NEAR(trial_real(desc->beam), class->beam, 0);
        ASSERT_NEAR(trial_real(desc->draught), class->draught, 0);
        cr_assert(class->mass == 0 || trial_real(desc->mass) == class->mass, "%s", class->name);
        pond_close(p);
    }
}

Test(stock, each_reaches_its_top_speed_and_heaves_like_a_box_of_its_draught) {
    EACH_STOCK_CLASS (class) {
        const trial_figures figures = try_at(class->name, 60);
        const double of_a_box = 2 * acos(-1) * sqrt(class->draught / 9.81);
        ASSERT_NEAR(figures.top_speed, class->top_speed, 0.03 * class->top_speed);
        /* The galleon narrows toward its keel, and a wedge heaves like a box of half its draught.
         */
        const double least = strcmp(class->name, "galleon") == 0 ? of_a_box / sqrt(2) : of_a_box;
        ASSERT_WITHIN(figures.heave_period, least, 1.4 * least);
    }
}

Test(stock, each_keeps_the_speed_and_the_turning_circle_that_it_had_in_physics_1) {
    static const struct {
        const char *class;
        double speed, diameter;
    } before[] = {{"dinghy", 4.49, 6.27},   {"skiff", 1.5, 6.54},        {"launch", 8, 12.19},
                  {"speedboat", 25, 42.24}, {"amphibian", 18.16, 48.88}, {"sloop", 2.9, 7.53},
                  {"ship", 6.99, 95.98},    {"galleon", 5, 114.67}};
    for (size_t i = 0; i < sizeof before / sizeof *before; i++) {
        const trial_figures now = try_at(before[i].class, 60);
        assert_context("%s", before[i].class);
        ASSERT_NEAR(now.top_speed / before[i].speed, 1, 0.03);
        ASSERT_NEAR(now.tactical_diameter / before[i].diameter, 1, 0.15);
    }
}

Test(stock, none_handles_differently_at_another_tick_rate) {
    EACH_STOCK_CLASS (class) {
        const trial_figures usual = try_at(class->name, 60);
        for (int rate = 30; rate <= 120; rate *= 4) {
            const trial_figures other = try_at(class->name, rate);
            assert_context("%s at %d Hz", class->name, rate);
            ASSERT_NEAR(other.top_speed / usual.top_speed, 1, 0.03);
            ASSERT_NEAR(other.tactical_diameter / usual.tactical_diameter, 1, 0.03);
            ASSERT_NEAR(other.advance / usual.advance, 1, 0.03);
        }
    }
}

Test(stock, all_load_and_reach_their_speed_at_the_lowest_tick_rate) {
    EACH_STOCK_CLASS (class) {
        ASSERT_NEAR(try_at(class->name, 20).top_speed, class->top_speed, 0.03 * class->top_speed);
    }
}

/* The upper bounds are those of IMO resolution MSC.137(76). */
Test(stock, ships_turn_and_stop_as_real_ones_must) {
    EACH_STOCK_CLASS (class) {
        if (class->length > 10) {
            const trial_figures figures = try_at(class->name, 60);
            ASSERT_WITHIN(figures.advance / class->length, 2, 4.5);
            ASSERT_WITHIN(figures.tactical_diameter / class->length, 2, 5);
            ASSERT_WITHIN(figures.crash_stop_distance / class->length, 1, 15);
        }
    }
}

Test(stock, the_speedboat_coasts_as_far_as_a_jet_boat_and_banks_into_its_turns) {
    const trial_figures figures = try_at("speedboat", 60);
    ASSERT_WITHIN(figures.coast_distance, 130, 150);
    ASSERT_WITHIN(figures.turning_heel, 5, 20);
    ASSERT_WITHIN(figures.boost_speed, 27, 30);
}

Test(stock, the_speedboat_planes_from_a_froude_number_near_one_with_its_bow_up) {
    pond *p = pond_open_stock("speedboat");
    pond_helm(p, "a", 1, 0);
    while (pond_step_to(p, 30) && !pond_boat(p, "a").planing) {
    }
    ASSERT_NEAR(pond_boat(p, "a").speed / sqrt(9.81 * 6), 1, 0.1);
    pond_play_to(p, 30);
    ASSERT_WITHIN(pond_boat(p, "a").pitch, 2, 4);
    pond_close(p);
}

Test(stock, the_launch_handles_as_a_class_with_no_settings_but_its_ballast) {
    pond *launch = pond_open_stock("launch"),
         *bare = pond_open_class(JSON({"center_of_mass": [0, -0.28, 0]}));
    cr_assert_arr_eq(world_level(pond_world(launch))->classes->constants.values,
                     world_level(pond_world(bare))->classes->constants.values,
                     sizeof(hull_constants));
    pond_close(launch);
    pond_close(bare);
}

Test(stock, the_galleon_has_over_a_thousand_colliders_and_weighs_about_what_it_displaces) {
    pond *p = pond_open_stock("galleon");
    const compiled_class *compiled = world_level(pond_world(p))->classes;
    double under_water = 0;
    for (uint32_t i = 0; i < compiled->shape.part_count; i++) {
        under_water += compiled->shape.parts[i].vertices[0].y < compiled->origin.y - ONE(15);
    }
    ASSERT_ABOVE(compiled->shape.part_count, 1001);
    ASSERT_NEAR(trial_real(compiled->desc->mass) / (1025 * under_water), 1, 0.1);
    pond_close(p);
}
