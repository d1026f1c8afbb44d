/* `truewake class import`, as a user runs it, with what needs no `truewake-importers`. */
#include "tests/levels/fixture.h"
#include "tests/sim/support/pond.h"
#include "tests/support/program.h"
#include "tools/testbed/boat_models.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPECT_REFUSAL(expected, ...) \
    expect_no_import(expected, (const char *const[]){"class", "import", __VA_ARGS__, NULL})
#define USUAL "-o", "out.json", "--length", "9"

/* A light boat, which planes downwind in a breeze. */
static const char polar_text[] = "twa/tws;6;12;20\n52;5,5;7;7,5\n90;6;8,5;11\n135;5;9;15\n";

TestSuite(class_import, .init = folder_enter, .fini = folder_leave);

static void write_vox(const char *path) {
    FILE *out = fopen(path, "wb");
    model_write_vox(36, out);
    cr_assert_eq(fclose(out), 0);
}

static void expect_no_import(const char *expected, const char *const *arguments) {
    program run = program_run(arguments);
    cr_expect_eq(run.status, 2, "%s", expected);
    expect_within(run.err, expected);
    glob_t found;
    cr_expect_eq(glob("out*", 0, NULL, &found), GLOB_NOMATCH, "%s", expected);
    globfree(&found);
    program_free(&run);
}

Test(class_import, makes_a_class_that_floats_upright_with_its_model_and_a_picture) {
    write_vox("boat.vox");
    folder_write("boats/README", "");
    program run =
        PROGRAM_RUN("class", "import", "boat.vox", "-o", "boats/smack.json", "--length", "9");
    cr_assert_eq(run.status, 0, "%s", run.err);
    expect_within(run.out, "assumed: up is +z");
    expect_within(run.out, "assumed: forward is -y");
    cr_expect(source_has_mark("boats/smack.glb", 0, "glTF", 4));
    cr_expect(source_has_mark("boats/smack.hull.png", 1, "PNG", 3));

    sim_level *level = fixture_level(
        "{'water': [{}], 'classes': {'a': 'boats/smack.json', 'b': {'extends': 'a'}}}");
    const class_desc *class = fixture_class(level, "b");
    cr_expect(class->length == UNITS(9) && class->beam == UNITS(3));
    cr_expect(class->blocks.count == 1 && class->blocks.items[0].size == MILLI(250));
    cr_expect_str_eq(class->model, "smack.glb");
    level_destroy(level);

    program trial = PROGRAM_RUN("trial", "boats/smack.json", "--json");
    const cJSON *figures = program_json(&trial, 0);
    cr_expect(cJSON_IsFalse(json_at(figures, "capsized")) &&
              cJSON_IsNull(json_at(figures, "warning")));
    ASSERT_WITHIN(json_number_at(figures, "draught"), 0.4, 0.7);
    ASSERT_NEAR(json_number_at(figures, "top_speed"), 8, 0.1);
    ASSERT_WITHIN(json_number_at(figures, "tactical_diameter"), 18, 45);
    program_free(&run);
    program_free(&trial);
}

Test(class_import, a_vox_can_be_built_on_unless_it_is_to_have_boxes) {
    write_vox("boat.vox");
    fixture_write("yard.json",
                  "{'level': {'water': [{}], 'classes': {'smack': 'smack.json'}, 'boats': "
                  "[{'name': 'a', 'class': 'smack', 'at': [0, 0]}]}, "
                  "'seconds': 1, 'script': [{'do': 'build', 'boat': 'a', 'add': [[6, -1, 30]]}]}");
    for (int boxes = 0; boxes < 2; boxes++) {
        program made = PROGRAM_RUN("class", "import", "boat.vox", "-o", "smack.json", "--length",
                                   "9", "--force", boxes ? "--boxes" : "--json");
        program run = PROGRAM_RUN("run", "yard.json");
        cr_expect_eq(made.status, 0, "%s", made.err);
        cr_expect_eq(strstr(run.out, "not made of blocks") || strstr(run.err, "not made of blocks"),
                     boxes, "%s%s", run.out, run.err);
        cr_expect(boxes || json_number_at(program_json(&run, -1), "boats.0.built.blocks") ==
                               json_number_at(program_json(&made, 0), "blocks") + 1);
        program_free(&made);
        program_free(&run);
    }
}

Test(class_import, a_boat_that_sails_with_no_polar_nears_its_hull_speed) {
    write_vox("boat.vox");
    program run = PROGRAM_RUN("class", "import", "boat.vox", "--drive", "sail", USUAL);
    program trial = PROGRAM_RUN("trial", "out.json", "--wind", "20kn", "--json");
    const cJSON *figures = program_json(&trial, 0);
    const double hull_speed = 0.4 * sqrt(9.81 * 9);
    ASSERT_WITHIN(json_number_at(figures, "top_speed"), 0.9 * hull_speed, hull_speed);
    ASSERT_ABOVE(json_number_at(figures, "windward_speed"), 0.5 * hull_speed);
    cr_expect(cJSON_IsFalse(json_at(figures, "capsized")));
    program_free(&run);
    program_free(&trial);
}

static void expect_to_follow(const char *wind, const double knots[3]) {
    program trial = PROGRAM_RUN("trial", "yacht.json", "--wind", wind, "--json");
    cr_assert_eq(trial.status, 0, "%s", trial.err);
    const cJSON *figures = program_json(&trial, 0);
    static const char *const speeds[] = {"targets.3.speed", "polar.18.speed", "polar.27.speed"};
    cr_expect_eq(json_number_at(figures, "targets.3.angle"), 52);
    for (int i = 0; i < 3; i++) {
        ASSERT_NEAR(json_number_at(figures, speeds[i]) * 3600 / 1852, knots[i], 0.02 * knots[i]);
    }
    ASSERT_WITHIN(json_number_at(figures, "windward_angle"), 35, 50);
    cr_expect(cJSON_IsFalse(json_at(figures, "capsized")));
    program_free(&trial);
}

Test(class_import, makes_a_yacht_that_follows_its_polar_with_a_model_or_none) {
    folder_write("a.csv", polar_text);
    program run =
        PROGRAM_RUN("class", "import", "--polar", "a.csv", "-o", "yacht.json", "--length", "9");
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_expect_neq(access("yacht.glb", F_OK), 0);
    expect_to_follow("6kn", (const double[]){5.5, 6, 5});
    expect_to_follow("10.2889", (const double[]){7.5, 11, 15});
    program_free(&run);

    write_vox("boat.vox");
    run = PROGRAM_RUN("class", "import", "boat.vox", "--polar", "a.csv", "-o", "yacht.json",
                      "--length", "9", "--draught", "0.8", "--force", "--json");
    cr_assert_eq(run.status, 0, "%s", run.err);
    ASSERT_NEAR(json_number_at(program_json(&run, 0), "draught"), 0.8, 1e-6);
    expect_to_follow("12 knots", (const double[]){7, 8.5, 9});
    program_free(&run);

    run = PROGRAM_RUN("trial", "yacht.json", "--wind", "12mph");
    expect_within(run.err, "--wind: must be from 0 to");
    program_free(&run);
}

Test(class_import, a_yacht_among_other_boats_sails_to_the_same_bits_on_either_kernel) {
    folder_write("a.csv", polar_text);
    program run =
        PROGRAM_RUN("class", "import", "--polar", "a.csv", "-o", "yacht.json", "--length", "9");
    program_free(&run);
    fixture_write(
        "race.json",
        "{'level': {'water': [{'current': [0.5, 0]}], 'wind': {'speed': 9, 'from': 300, 'gusts': "
        "0.3}, "
        "'classes': {'yacht': 'yacht.json'}, 'boats': [{'name': 'a', 'class': 'yacht', 'at': [0, "
        "0]}, "
        "{'name': 'b', 'class': 'sloop', 'at': [50, 0]}, {'class': 'launch', 'at': [-50, 0]}]}, "
        "'seconds': 20, 'script': [{'do': 'helm', 'boat': 'a', 'direction': [0, -1]}, "
        "{'do': 'helm', 'boat': 'b', 'direction': [1, 0]}]}");
    run = PROGRAM_RUN("run", "race.json");
    cr_assert_eq(setenv("TRUEWAKE_SIMD", "scalar", 1), 0);
    program scalar = PROGRAM_RUN("run", "race.json");
    ASSERT_ABOVE(json_number_at(program_json(&run, -1), "boats.0.speed"), 2);
    cr_expect_str_eq(json_text_at(program_json(&run, -1), "hash"),
                     json_text_at(program_json(&scalar, -1), "hash"));
    program_free(&run);
    program_free(&scalar);
}

Test(class_import, names_the_cause_and_leaves_no_file) {
    write_vox("boat.vox");
    folder_write("words.csv", "angle;speed\nclose;slow\n");
    EXPECT_REFUSAL("words.csv: has no numbers", "boat.vox", "--polar", "words.csv", USUAL);
    EXPECT_REFUSAL("give a MODEL, a --polar or both", USUAL);
    EXPECT_REFUSAL("words.csv: is not named as a model", "words.csv", USUAL);
    EXPECT_REFUSAL("--up: must be x, y, z", "boat.vox", "--up", "top", USUAL);
    EXPECT_REFUSAL("--drive: must be sail or propeller", "boat.vox", "--drive", "oars", USUAL);
    EXPECT_REFUSAL("must be sail with a --polar", "boat.vox", "--drive", "propeller", "--polar",
                   "words.csv", USUAL);
    EXPECT_REFUSAL("another axis than --up", "boat.vox", "--up", "z", "--forward", "-z", USUAL);
    EXPECT_REFUSAL("--draught: must be between", "boat.vox", "--draught", "2", USUAL);
    EXPECT_REFUSAL("cannot write", "boat.vox", "--length", "9", "-o", "out/a.json");
    EXPECT_REFUSAL("end it with .json", "boat.vox", "--length", "9", "-o", "out.glb");
    cr_assert_eq(truncate("boat.vox", 900), 0);
    EXPECT_REFUSAL("boat.vox: is cut short", "boat.vox", USUAL);
    cr_assert(truncate("boat.vox", (256 << 20) + 1) == 0 &&
              truncate("words.csv", (1 << 20) + 1) == 0);
    EXPECT_REFUSAL("larger than 256 MiB", "boat.vox", USUAL);
    EXPECT_REFUSAL("larger than 1 MiB", "--polar", "words.csv", USUAL);
}

Test(class_import, replaces_a_file_only_by_force_and_never_its_input) {
    write_vox("boat.vox");
    folder_write("a.csv", polar_text);
    folder_write("mine.glb", "The artist's own.");
    EXPECT_REFUSAL("mine.glb: exists already", "boat.vox", "-o", "mine.json", "--length", "9");
    EXPECT_REFUSAL("is the file being imported", "--polar", "a.csv", "-o", "a.csv", "--length", "9",
                   "--force");
    cr_expect(source_has_mark("mine.glb", 0, "The artist", 10) && access("mine.json", F_OK) != 0);
}
