/* `level import`, as a user runs it. */
#include "tests/levels/fixture.h"
#include "tests/support/program.h"

#include <dirent.h>
#include <math.h>
#include <stdlib.h>

#define IMPORT(...) PROGRAM_RUN("level", "import", __VA_ARGS__)
#define RIVER "ncols 3\nnrows 3\ncellsize 40\n545 530 545\n545 530 545\n545 530 545\n"
#define ISLET "<map width='9' height='9' tilewidth='8' tileheight='8'/>"

TestSuite(level_import, .init = folder_enter, .fini = folder_leave);

static void expect_run(program run, int status, const char *said) {
    cr_expect_eq(run.status, status, "%s%s", run.out, run.err);
    expect_within(status == 0 ? run.out : run.err, said);
    program_free(&run);
}

static int count_files(void) {
    DIR *folder = opendir(".");
    int count = -2;
    while (readdir(folder)) {
        count++;
    }
    closedir(folder);
    return count;
}

Test(level_import, a_dry_grid_is_valid_and_a_sea_level_gives_it_a_boat) {
    folder_write("surveys/rivi\xc3\xa8re.asc", RIVER);
    folder_write("levels/keep", "");
    expect_run(
        IMPORT("surveys/rivi\xc3\xa8re.asc", "-o", "levels/dry.json"), 0,
        "players start on foot; the ground runs from 530.00 to 545.00 m, so try --sea-level 535");
    expect_run(IMPORT("surveys/rivi\xc3\xa8re.asc", "-o", "levels/wet.json", "--sea-level", "540"),
               0, "each in a launch");
    char *text = folder_read("levels/wet.json", NULL);
    expect_within(text, "'heightmap': '../surveys/rivi\xc3\xa8re.asc'");
    free(text);
    sim_level *level = fixture_load("levels/wet.json");
    const level_desc *desc = level_describe(level);
    cr_expect_eq(desc->water.items[0].surface, UNITS(540));
    cr_expect_lt(llabs(desc->spawns.items[0].at[0]), UNITS(2), "in midstream");
    level_destroy(level);
}

Test(level_import, a_higher_sea_is_advised_only_where_it_would_help) {
    folder_write("tub.asc", "ncols 2\nnrows 2\ncellsize 1\n-1 -2 -5 -6");
    expect_run(IMPORT("tub.asc", "-o", "a.json"), 0,
               "6.00 m deep but too narrow, so enlarge the level with --scale");
    expect_run(IMPORT("tub.asc", "-o", "b.json", "--scale", "50"), 0, "each in a launch");
    folder_write("ditch.asc", "ncols 3\nnrows 2\ncellsize 1\n2 -2 2 2 -2 2");
    expect_run(IMPORT("ditch.asc", "-o", "c.json"), 0, "too narrow");
    folder_write("flats.asc", "ncols 2\nnrows 2\ncellsize 500\n-2 -2 -2 -2");
    expect_run(IMPORT("flats.asc", "-o", "d.json", "--class", "ship"), 0, "so try --sea-level 3");
    expect_run(IMPORT("flats.asc", "-o", "e.json", "--class", "ship", "--sea-level", "3"), 0,
               "each in a ship");
}

Test(level_import, other_commands_point_here_when_given_what_it_reads) {
    static const char *const files[][2] = {{"a.PNG", "\x89PNG\r\n"},
                                           {"a.asc", RIVER},
                                           {"a.tmx", ISLET},
                                           {"a.json", "{'tilewidth': 8, 'layers': []}"}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        fixture_write(files[i][0], files[i][1]);
        expect_run(PROGRAM_RUN("level", "check", files[i][0]), 2,
                   ": is not a level; make one from it with `level import`");
    }
    expect_run(PROGRAM_RUN("level", "check", "gone.png"), 2, "cannot read");
}

Test(level_import, the_spawn_goes_to_the_water_however_far_off_that_is) {
    folder_write("coast.asc", "ncols 4\nnrows 2\ncellsize 9000\n9 9 9 -9\n9 9 9 -9\n");
    expect_run(IMPORT("coast.asc", "-o", "a.json", "--json"), 0, "'warnings': []");
    sim_level *level = fixture_load("a.json");
    cr_expect_gt(level_describe(level)->spawns.items[0].at[0], UNITS(10000));
    level_destroy(level);
}

Test(level_import, an_oblong_big_endian_raw_file_is_recognised) {
    enum {
        COLUMNS = 48,
        ROWS = 30
    };
    uint8_t bytes[ROWS][COLUMNS][2];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const int value = (int)(30000 + 20000 * sin(column / 5.0) + 311 * row);
            bytes[row][column][0] = (uint8_t)(value >> 8);
            bytes[row][column][1] = (uint8_t)value;
        }
    }
    folder_write_bytes("hills.raw", bytes, sizeof bytes);
    expect_run(IMPORT("hills.raw", "-o", "a.json"), 0,
               "rows of 48 samples, of 16 bits, big-endian");
    expect_run(PROGRAM_RUN("level", "check", "a.json"), 0,
               "48 by 30 samples, 2 m apart, from -20.00 to 40.00 m");
    expect_run(IMPORT("hills.raw", "-o", "b.json", "--byte-order", "little"), 0, "look like noise");
    expect_run(
        IMPORT("hills.raw", "-o", "c.json", "--crop", "0,0,11,6", "--cell", "3", "--scale", "2"), 0,
        "60 by 30 m");
}

/* Hills of a given height, on a slope to the south. */
static void expect_raw_layout(int columns, int rows, int bits, double hills, double slope) {
    static uint8_t bytes[2 * 256 * 64];
    size_t size = 0;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const int value =
                (int)(20000 + hills * sin(column / 9.0) * cos(row / 7.0) + slope * row);
            if (bits == 16) {
                bytes[size++] = (uint8_t)value;
            }
            bytes[size++] = (uint8_t)(value >> 8);
        }
    }
    folder_write_bytes("hills.raw", bytes, size);
    char said[64];
    (void)snprintf(said, sizeof said, "rows of %d samples, of %d bits", columns, bits);
    expect_run(IMPORT("hills.raw", "-o", "a.json", "--force"), 0, said);
}

Test(level_import, an_oblong_raw_file_is_recognised_though_its_size_is_a_square) {
    expect_raw_layout(128, 32, 16, 15000, 0);
    expect_raw_layout(32, 128, 16, 15000, 0);
    expect_raw_layout(256, 64, 8, 15000, 100);
    expect_raw_layout(128, 64, 16, 15000, 0);
}

Test(level_import, a_square_raw_file_stays_square_though_other_widths_are_as_smooth) {
    expect_raw_layout(64, 64, 16, 15000, 0);
    expect_raw_layout(64, 64, 8, 15000, 0);
    expect_raw_layout(60, 60, 16, 0, 500);
    expect_raw_layout(64, 64, 8, 0, 500);
    expect_raw_layout(64, 64, 16, 0, 0);
}

Test(level_import, a_raw_file_of_floats_read_in_halves_is_taken_for_noise) {
    float heights[65][65];
    for (int row = 0; row < 65; row++) {
        for (int column = 0; column < 65; column++) {
            heights[row][column] = (float)round(30000 + 20000 * sin(column / 9.0) * cos(row / 7.0));
        }
    }
    folder_write_bytes("hills.raw", heights, sizeof heights);
    expect_run(IMPORT("hills.raw", "-o", "a.json", "--bits", "16"), 0, "look like noise");
}

Test(level_import, a_grid_over_60_km_is_refused_with_options_that_do_fit_it) {
    folder_write("wide.asc", "ncols 5\nnrows 2\ncellsize 25000\n-9 -9 -9 -9 -9 -9 -9 -9 -9 -9");
    expect_run(
        IMPORT("wide.asc", "-o", "a.json"), 2,
        "is 100.0 km wide and 25.0 km from north to south, but a level is at most 60 km each "
        "way; shrink it with --scale 0.59, or take a part such as --crop 0,0,3,2");
    cr_expect_eq(count_files(), 1);
    expect_run(IMPORT("wide.asc", "-o", "a.json", "--scale", "0.59"), 0, "59000 by 14750 m");
    expect_run(IMPORT("wide.asc", "-o", "b.json", "--crop", "0,0,3,2"), 0, "50000 by 25000 m");
}

Test(level_import, nothing_is_replaced_unless_forced_and_never_the_input) {
    fixture_write("map.tmx", ISLET);
    folder_write("a.json", "mine");
    folder_write("b.heights.png", "mine");
    expect_run(IMPORT("map.tmx", "-o", "a.json"), 2, "a.json: exists already; give --force");
    expect_run(IMPORT("map.tmx", "-o", "b.json"), 2, "b.heights.png: exists already");
    expect_run(IMPORT("map.tmx", "-o", "./map.tmx", "--force"), 2, "is the file being imported");
    expect_run(IMPORT("map.tmx", "-o", "b.json", "--force", "--name", "a\tb"), 2,
               "control characters");
    cr_expect_eq(count_files(), 3);
    char *kept = folder_read("b.heights.png", NULL);
    cr_expect_str_eq(kept, "mine");
    free(kept);
    expect_run(IMPORT("map.tmx", "-o", "a.json", "--force", "--json"), 0, "'size': [90, 90]");
    cr_expect_eq(count_files(), 4);
}

Test(level_import, a_recording_is_never_replaced) {
    fixture_write("map.tmx", ISLET);
    expect_run(PROGRAM_RUN("level", "pack", "offing", "-o", "a.twr"), 0, "Wrote");
    expect_run(IMPORT("map.tmx", "-o", "a.twr", "--force"), 2, "a.twr: is a recording");
    cr_assert_eq(rename("a.twr", "b.heights.png"), 0);
    expect_run(IMPORT("map.tmx", "-o", "b.json", "--force"), 2, "b.heights.png: is a recording");
    expect_run(PROGRAM_RUN("replay", "verify", "b.heights.png"), 0, "");
}

Test(level_import, a_bad_option_is_named) {
    folder_write("a.asc", RIVER);
    fixture_write("a.tmx", ISLET);
    static const char *const cases[][4] = {
        {"a.asc", "--flip", "vertcal", "did you mean 'vertical'?"},
        {"a.asc", "--cell", "1,5", "--cell: must be a number"},
        {"a.asc", "--byte-order", "big", "--byte-order: has no meaning for an ASCII grid"},
        {"a.asc", "--class", "dingy", "--class: no class 'dingy'; did you mean 'dinghy'?"},
        {"a.tmx", "--bits", "8", "--bits: has no meaning for a Tiled map"},
        {"a.tmx", "--as", "Sea=watr", "did you mean 'water'?"},
        {"a.tmx", "--crop", "5,5,5,5", "--crop: must be whole tiles within the map"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_run(IMPORT(cases[i][0], "-o", "a.json", cases[i][1], cases[i][2]), 2, cases[i][3]);
    }
}
