/* Terrain whose samples the command itself turns into a heightmap: wide RAW files and colours. */
#include "tests/levels/imported.h"
#include "tests/support/program.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CLOSE 0.002

TestSuite(import_samples, .init = folder_enter, .fini = imported_leave);

static double hill(int column, int row) {
    return 30 * sin(column / 9.0) * cos(row / 7.0) + row / 4.0;
}

typedef struct wide_file {
    const char *name;
    int columns, rows;
    double base, factor;
    bool big_endian, whole;
    size_t bytes_lost;
} wide_file;

static void write_wide(wide_file file) {
    static uint8_t bytes[4 * 65 * 65];
    size_t size = 0;
    for (int i = 0; i < file.columns * file.rows; i++) {
        const double value = file.base + file.factor * hill(i % file.columns, i / file.columns);
        uint32_t word = file.whole ? (uint32_t)value : 0;
        if (!file.whole) {
            memcpy(&word, &(float){(float)value}, sizeof word);
        }
        for (int byte = 0; byte < 4; byte++) {
            bytes[size++] = (uint8_t)(word >> 8 * (file.big_endian ? 3 - byte : byte));
        }
    }
    folder_write_bytes(file.name, bytes, size - file.bytes_lost);
}

Test(import_samples, floats_are_metres_in_any_order_shape_and_name) {
    static const wide_file files[] = {{"a.r32", 65, 65, .factor = 1},
                                      {"a.raw", 65, 65, .factor = 1},
                                      {"a.raw", 64, 64, .factor = 1, .big_endian = true},
                                      {"a.R32", 60, 36, .factor = 1},
                                      {"a.raw", 64, 16, .factor = 1}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        write_wide(files[i]);
        const terrain_desc *grid = IMPORT(files[i].name);
        cr_assert_eq((int)grid->columns, files[i].columns, "%s", imported_said());
        cr_expect_float_eq(imported_sample(40, 3), hill(40, 3), CLOSE);
        cr_expect_float_eq(imported_sample(7, 15), hill(7, 15), CLOSE);
    }
    IMPORT("a.raw", "--flip", "vertical", "--crop", "7,0,20,9", "--height-scale", "2", "--cell",
           "3");
    cr_expect_float_eq(imported_sample(0, 0), 2 * hill(7, 15), CLOSE);
    cr_expect_eq(imported_span(0), 57);
    cr_assert_eq(remove("a.raw"), 0);
    level_destroy(fixture_load("out.json"));
}

Test(import_samples, floats_up_to_one_and_whole_numbers_are_scaled_as_an_image_is) {
    write_wide((wide_file){"a.r32", 33, 33, .base = 0.5, .factor = 0.01});
    IMPORT("a.r32");
    expect_within(imported_said(), "from -20.00 to 40.00 m");
    IMPORT("a.r32", "--min", "-50", "--max", "50");
    cr_expect_float_eq(imported_sample(20, 9), hill(20, 9), CLOSE);
    write_wide((wide_file){"a.raw", 33, 33, .base = 0x1p31, .factor = 0x1p32 / 100, .whole = true});
    IMPORT("a.raw", "--bits", "32", "--min", "-50", "--max", "50");
    cr_expect_float_eq(imported_sample(20, 9), hill(20, 9), CLOSE);
}

Test(import_samples, samples_of_16_bits_that_would_make_likely_floats_stay_as_they_are) {
    uint16_t samples[32 * 32];
    for (int i = 0; i < 32 * 32; i++) {
        samples[i] = (uint16_t)(0x4100 + 20 * hill(i % 32, i / 32));
    }
    folder_write_bytes("a.raw", samples, sizeof samples);
    IMPORT("a.raw");
    expect_within(imported_said(), "rows of 32 samples, of 16 bits");
}

Test(import_samples, a_wide_file_that_is_cut_or_too_high_is_refused) {
    write_wide((wide_file){"a.r32", 65, 65, .factor = 1, .bytes_lost = 2});
    EXPECT_NO_IMPORT("is it cut short?", "a.r32");
    write_wide((wide_file){"a.r32", 65, 65, .factor = 1, .bytes_lost = 4 * 1001});
    EXPECT_NO_IMPORT("it is cut short, or needs --columns", "a.r32");
    write_wide((wide_file){"a.r32", 65, 65, .base = 20000, .factor = 1});
    EXPECT_NO_IMPORT("within 12000 m of zero; give --height-scale", "a.r32");
    EXPECT_NO_IMPORT("shrink it with --scale 0.93", "a.r32", "--cell", "1000");
    EXPECT_NO_IMPORT("--bits: must be 8, 16 or 32", "a.r32", "--bits", "24");
    EXPECT_NO_IMPORT("--encoding: has no meaning", "a.r32", "--encoding", "terrarium");
}

Test(import_samples, holes_take_the_nearest_height_or_the_one_given) {
    const float samples[] = {NAN, -9999, 7, 7, -3.4e38F, 7, 7, 7, INFINITY};
    folder_write_bytes("a.r32", samples, sizeof samples);
    IMPORT("a.r32");
    expect_within(imported_said(), "4 cells with no data");
    cr_expect(imported_sample(0, 0) == 7 && imported_sample(1, 1) == 7);
    IMPORT("a.r32", "--no-data", "-30");
    cr_expect(imported_sample(0, 0) == -30 && imported_sample(2, 2) == -30);
    cr_expect_eq(imported_sample(2, 0), 7);
    folder_write_bytes("a.r32", (const float[]){NAN, NAN, NAN, NAN}, 16);
    EXPECT_NO_IMPORT("has no data in any cell", "a.r32");
}

Test(import_samples, the_widest_range_of_heights_fits) {
    folder_write_bytes("a.r32", (const float[]){-11000, 8848, 0, 12000}, 16);
    IMPORT("a.r32");
    cr_expect_float_eq(imported_sample(0, 0), -11000, 0.19);
    cr_expect_float_eq(imported_sample(1, 1), 12000, 0.19);
}

static void write_colours(const uint8_t rgba[4][4]) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = PNG_FORMAT_RGBA};
    cr_assert(png_image_write_to_file(&image, "a.png", 0, rgba, 0, NULL));
}

Test(import_samples, colours_hold_heights_as_each_encoding_says) {
    write_colours((const uint8_t[4][4]){
        {1, 134, 160, 255}, {1, 135, 41, 255}, {1, 133, 1, 255}, {9, 9, 9, 0}});
    EXPECT_NO_IMPORT("run `level import` with --encoding terrain-rgb or terrarium", "a.png");
    IMPORT("a.png", "--encoding", "terrain-rgb", "--no-data", "5");
    cr_expect_eq(imported_sample(0, 0), 0);
    cr_expect_float_eq(imported_sample(1, 0), 13.7, CLOSE);
    cr_expect_float_eq(imported_sample(0, 1), -41.5, CLOSE);
    cr_expect_eq(imported_sample(1, 1), 5);
    EXPECT_NO_IMPORT("is that its --encoding?", "a.png", "--encoding", "terrarium");
    EXPECT_NO_IMPORT("did you mean 'terrarium'?", "a.png", "--encoding", "terarium");
    write_colours((const uint8_t[4][4]){
        {128, 0, 0, 255}, {129, 2, 128, 255}, {127, 246, 64, 255}, {128, 9, 0, 255}});
    IMPORT("a.png", "--encoding", "terrarium");
    cr_expect(imported_sample(1, 0) == 258.5 && imported_sample(0, 1) == -9.75);
    cr_assert_eq(truncate("a.png", 70), 0);
    EXPECT_NO_IMPORT("cut short", "a.png", "--encoding", "terrarium");
}

Test(import_samples, a_flat_sea_is_told_of_and_can_be_given_a_bed) {
    float samples[12 * 12] = {9, [143] = -40};
    folder_write_bytes("a.r32", samples, sizeof samples);
    IMPORT("a.r32", "--cell", "30");
    expect_within(imported_said(), "flat at the sea");
    IMPORT("a.r32", "--cell", "30", "--sea-depth", "20");
    expect_within(imported_said(), "each in a launch");
    cr_expect(imported_sample(0, 0) == 9 && imported_sample(6, 6) == -20);
    cr_expect(imported_sample(1, 0) < 0 && imported_sample(1, 0) > -20, "a shelf");
    cr_expect_eq(imported_sample(11, 11), -40, "deeper water is left");
    folder_write("a.asc", "ncols 6\nnrows 2\ncellsize 50\n3 0 0 0 0 0\n3 0 0 0 0 0\n");
    IMPORT("a.asc", "--sea-depth", "8");
    cr_expect(imported_sample(0, 0) == 3 && imported_sample(5, 1) == -8);
}

static void expect_alone(const char *file, int status, const char *said) {
    program run =
        program_start_other("./truewake", (const char *const[]){"level", "import", file, "-o",
                                                                "b.json", "--force", NULL});
    program_wait(&run);
    cr_expect_eq(run.status, status, "%s", run.err);
    expect_within(status == 0 ? run.out : run.err, said);
    program_free(&run);
}

Test(import_samples, without_its_importers_the_command_says_how_to_build_them) {
    size_t size = 0;
    char *executable = folder_read(program_path(), &size);
    folder_write_bytes("truewake", executable, size);
    free(executable);
    cr_assert_eq(chmod("truewake", 0700), 0);
    folder_write_bytes("a.tif", "II*\0abcd", 8);
    expect_alone("a.tif", 2, "build it with `make importers`");
    folder_write("a.asc", "ncols 2\nnrows 2\ncellsize 50\n-3 -3 -3 -3\n");
    fixture_write("a.prj", "LOCAL_CS['site',UNIT['Foot_US',0.3048006]]");
    expect_alone("a.asc", 2, "`make importers`");
    fixture_write("a.prj", "LOCAL_CS['site',UNIT['Meter',1]]");
    expect_alone("a.asc", 0, "skipped its .prj");
}
