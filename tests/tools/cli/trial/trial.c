/* `truewake trial`, as a user runs it. */
#include "tests/levels/fixture.h"
#include "tests/sim/support/pond.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TestSuite(trial, .init = folder_enter, .fini = folder_leave);

/* With linear drag alone and controls that move at once, most figures have a closed form. */
Test(trial, a_class_file_gives_the_figures_that_its_equations_do) {
    folder_write("boats/punt.json",
                 JSON({
        "draught": 0.5, "top_speed": 5, "linear_drag": 0.2, "square_drag": 0, "throttle_rate": 0,
        "rudder_rate": 0, "rudder_force_per_tonne": 100, "keel_position": [0, -0.25, 0]
    }));
    program run = PROGRAM_RUN("trial", "boats/punt.json", "--json");
    cr_assert(run.status == 0, "%s", run.err);
    const cJSON *figures = program_json(&run, 0);
    const double turn = 2 * acos(-1), astern = 0.4 * 3;
    const double radius = 5 / (0.1 * 2.5 * 12 / 29 / 1.5);
    /* The waterplane is a rectangle and a triangle, and the centre of mass that of buoyancy. */
    const double gm = (8 * 3.75 / 12 + 8 * 1.25 / 48) / (2 * (3.75 + 1.25 / 2) * 0.5);
    const double roll_stiffness = 9.81 * gm * 12 / 5;
    const double roll_damping = 0.185 * sqrt(roll_stiffness);
    ASSERT_NEAR(json_number_at(figures, "gm"), gm, 0.01 * gm);
    cr_assert_str_eq(json_text_at(figures, "class"), "punt");
    ASSERT_NEAR(json_number_at(figures, "top_speed"), 5, 0.01);
    ASSERT_NEAR(json_number_at(figures, "reverse_speed"), 2, 0.01);
    ASSERT_NEAR(json_number_at(figures, "coast_distance"), (5 - 0.1) / 0.2, 0.2);
    ASSERT_NEAR(json_number_at(figures, "crash_stop_distance"),
                5 / 0.2 - astern / 0.04 * log(1 + 5 * 0.2 / astern), 0.15);
    ASSERT_NEAR(json_number_at(figures, "tactical_diameter"), 2 * radius, 0.02 * radius);
    ASSERT_WITHIN(json_number_at(figures, "advance"), radius, radius + 7);
    ASSERT_NEAR(json_number_at(figures, "heave_period"),
                turn * sqrt(0.5 / 9.81 / (1 - 0.185 * 0.185)), 0.03);
    ASSERT_NEAR(json_number_at(figures, "roll_period"),
                turn / sqrt(roll_stiffness - roll_damping * roll_damping), 0.03);
    cr_assert(cJSON_IsNull(json_at(figures, "boost_speed")));
    program_free(&run);
}

static program try_barge(const char *settings) {
    char class[320];
    (void)snprintf(class, sizeof class,
                   JSON({"length": 20, "beam": 6, "height": 3, "draught": 1.5, "bow_length": 0,
                         "drive": "none", "buoyancy": "volume", %s}),
                        settings);
    folder_write("barge.json", class);
    program run = PROGRAM_RUN("trial", "barge.json", "--json");
    cr_assert(run.status == 0, "%s", run.err);
    return run;
}

Test(trial, it_reports_where_a_volume_floats_and_its_righting_curve) {
    program run = try_barge("\"mass\": 123000, \"center_of_mass\": [0, 0.5, 0]");
    const cJSON *figures = program_json(&run, 0);
    const double heel = 10 * acos(-1) / 180, gm = 0.5 + 36.0 / 12 - 2;
    ASSERT_NEAR(json_number_at(figures, "draught"), 1, 0.001);
    ASSERT_NEAR(json_number_at(figures, "gm"), gm, 0.01);
    ASSERT_NEAR(json_number_at(figures, "righting_curve.10.angle"), 10, 0);
    ASSERT_NEAR(json_number_at(figures, "righting_curve.10.arm"),
                sin(heel) * (gm + 3 * tan(heel) * tan(heel) / 2), 0.005);
    ASSERT_WITHIN(json_number_at(figures, "vanishing_angle"), 45, 90);
    cr_assert(cJSON_IsNull(json_at(figures, "warning")));
    program_free(&run);
}

/* The metacentre is 1.25 m above the waterline. */
Test(trial, it_warns_of_a_class_that_will_not_float_upright_and_names_the_key) {
    static const char *const cases[][2] = {
        {"\"center_of_mass\": [0, 1.35, 0]",
         "lolls to 18 degrees. Lower the y of center_of_mass below 1.2"},
        {"\"center_of_mass\": [0, 2.9, 0]", "capsizes. Lower the y of center_of_mass below 1.2"},
        {"\"center_of_mass\": [0.1, 0.5, 0]",
         "lists 7 degrees. Move the x of center_of_mass to 0.00"},
        {"\"blocks\": {\"layers\": [[\"##\", \"##\"], [\"##\", \"##\"], [\"##\", \"##\"], [\"99\", "
         "\"99\"]]}",
         "In blocks.layers, put heavier blocks low down"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        program run = try_barge(cases[i][0]);
        const char *warning = json_text_at(program_json(&run, 0), "warning");
        cr_expect(strstr(warning, cases[i][1]), "%s", warning);
        program_free(&run);
    }
}

Test(trial, a_class_that_comes_to_rest_past_its_beam_ends_has_no_range_of_stability) {
    folder_write("plank.json",
                 JSON({"beam": 1.2, "draught": 0.5, "height": 1.5, "center_of_mass": [0, 0.4, 0]}));
    program run = PROGRAM_RUN("trial", "plank.json", "--json");
    const cJSON *figures = program_json(&run, 0);
    ASSERT_WITHIN(json_number_at(figures, "list"), 91, 170);
    cr_expect(cJSON_IsNull(json_at(figures, "vanishing_angle")));
    ASSERT_NEAR(json_number_at(figures, "greatest_arm"), 0, 0);
    program_free(&run);
}

Test(trial, it_tells_of_a_class_that_keeps_the_defaults_of_the_first_release) {
    fixture_write("heavy.json", "{'blocks': {'mass': 2000, 'layers': [['###', '###', '###']]}}");
    fixture_write("bay.json", "{'water': [{}], 'classes': {'heavy': 'heavy.json', 'heav': {}}}");
    program file = PROGRAM_RUN("trial", "heavy.json");
    program named = PROGRAM_RUN("trial", "heavy", "--level", "bay.json", "--json");
    program other = PROGRAM_RUN("trial", "heav", "--level", "bay.json", "--json");
    expect_within(file.out, "Warning: classes.heavy.blocks.mass: is too heavy to float");
    expect_within(json_text_at(program_json(&named, 0), "class_warnings.0"),
                  "the defaults of the first release");
    expect_within(other.out, "\"class_warnings\": []");
    program_free(&file);
    program_free(&named);
    program_free(&other);
}

Test(trial, a_level_gives_its_classes_but_not_its_shores) {
    folder_write("puddle.json", JSON({
        "size": [30, 30], "water": [{}], "terrain": {"height": -0.1},
        "classes": {"tug": {"extends": "launch", "top_speed": 5}}
    }));
    program run = PROGRAM_RUN("trial", "tug", "--level", "puddle.json");
    cr_assert(run.status == 0 && strstr(run.out, "5.00 m/s"), "%s%s", run.out, run.err);
    program_free(&run);
}

Test(trial, it_tells_of_a_capsize_and_plots_a_boat_that_cannot_move) {
    folder_write("plank.json", JSON({"beam": 0.7}));
    folder_write("raft.json", JSON({"drive": "none"}));
    program plank = PROGRAM_RUN("trial", "plank.json");
    program raft = PROGRAM_RUN("trial", "raft.json", "--json", "--plot", "raft.png");
    cr_assert(plank.status == 0 && strstr(plank.out, "It capsized"), "%s", plank.out);
    cr_assert(raft.status == 0, "%s", raft.err);
    cr_assert(cJSON_IsNull(json_at(program_json(&raft, 0), "advance")));
    size_t size = 0;
    char *image = folder_read("raft.png", &size);
    cr_assert(size > 10000 && memcmp(image, "\x89PNG", 4) == 0);
    free(image);
    program_free(&plank);
    program_free(&raft);
}

Test(trial, a_sailing_boat_gets_a_breeze_and_holds_its_course) {
    program run = PROGRAM_RUN("trial", "sloop", "--json");
    cr_assert(run.status == 0, "%s", run.err);
    /* A displacement hull of 8 m is held to about 1.25 sqrt(8) = 3.5 m/s. */
    ASSERT_WITHIN(json_number_at(program_json(&run, 0), "top_speed"), 2, 4);
    cr_assert(cJSON_IsNull(json_at(program_json(&run, 0), "reverse_speed")));
    program_free(&run);
}

Test(trial, a_sloop_stalls_head_to_wind_and_is_fastest_on_a_reach) {
    program run = PROGRAM_RUN("trial", "sloop", "--json");
    const cJSON *figures = program_json(&run, 0), *polar = json_at(figures, "polar");
    const double head_to_wind = json_number_at(cJSON_GetArrayItem(polar, 0), "speed");
    const double reaching = json_number_at(cJSON_GetArrayItem(polar, 90 / 5), "speed");
    const double running = json_number_at(cJSON_GetArrayItem(polar, 180 / 5), "speed");
    ASSERT_NEAR(head_to_wind, 0, 0.1);
    ASSERT_NEAR(reaching, json_number_at(figures, "top_speed"), 0.1);
    ASSERT_WITHIN(running, 1, reaching);
    ASSERT_WITHIN(json_number_at(figures, "windward_angle"), 35, 60);
    ASSERT_WITHIN(json_number_at(figures, "windward_speed"), 1, reaching * cos(acos(-1) / 5));
    program_free(&run);
}

Test(trial, wheels_are_tried_on_dry_land) {
    folder_write("duck.json", JSON({"extends": "amphibian", "wheels": {"top_speed": 12}}));
    program run = PROGRAM_RUN("trial", "duck.json", "--json");
    ASSERT_NEAR(json_number_at(program_json(&run, 0), "land_speed"), 12, 0.36);
    ASSERT_NEAR(json_number_at(program_json(&run, 0), "top_speed"), 18, 0.54);
    program_free(&run);
}

Test(trial, bad_input_is_named) {
    static const char *const cases[][3] = {
        {"dingy", "a.png", "did you mean \"dinghy\"?"},
        {"missing.json", "a.png", "missing.json"},
        {"weightless.json", "a.png", "mass"},
        {"launch", "weightless.json", "--plot: must end in .png"},
        {"launch", "nowhere/a.png", "cannot write nowhere/a.png"},
    };
    folder_write("weightless.json", JSON({"mass": 0}));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        program run = PROGRAM_RUN("trial", cases[i][0], "--plot", cases[i][1]);
        cr_expect(run.status == 2 && strstr(run.err, cases[i][2]), "%d: %s", run.status, run.err);
        program_free(&run);
    }
}
