/* Terrain from RAW files and ESRI ASCII grids. */
#include "tests/levels/fixture.h"

#include <stdio.h>

#define CLOSE 1e-3
#define RAW(keys) "{'terrain': {'cell': 10, 'min': 0, 'max': 6553.5, " keys "}}"
#define ASCII(keys) "{'terrain': {'heightmap': 'bed.asc'" keys "}}"
#define HEADER "ncols 3\nnrows 2\nxllcorner 556440\nyllcorner 5394932\ncellsize 10\n"

TestSuite(level_grids, .init = folder_enter, .fini = folder_leave);

/* North-west, north-east, south-west and south-east, then the size. */
static void expect_corners(const char *text, const double expected[6]) {
    sim_level *level = fixture_level(text);
    const double width = (double)level_describe(level)->size[0] / 1e6;
    const double depth = (double)level_describe(level)->size[1] / 1e6;
    for (int i = 0; i < 4; i++) {
        cr_expect_float_eq(fixture_ground(level, i % 2 ? width : -width, i < 2 ? -depth : depth),
                           expected[i], CLOSE, "corner %d of %s", i, text);
    }
    cr_expect_float_eq(width, expected[4], expected[4] / 100, "%g wide: %s", width, text);
    cr_expect_float_eq(depth, expected[5], expected[5] / 100, "%g deep: %s", depth, text);
    level_destroy(level);
}

#define CORNERS(text, ...) expect_corners(text, (const double[]){__VA_ARGS__})

Test(level_grids, raw_files_are_square_and_little_endian_unless_told) {
    folder_write_bytes("a.R16", (const uint8_t[]){10, 0, 20, 0, 30, 0, 0, 1}, 8);
    CORNERS(RAW("'heightmap': 'a.R16'"), 1, 2, 3, 25.6, 10, 10);
    CORNERS(RAW("'heightmap': 'a.R16', 'byte_order': 'big'"), 256, 512, 768, 0.1, 10, 10);
    CORNERS(RAW("'heightmap': 'a.R16', 'flip': 'vertical'"), 3, 25.6, 1, 2, 10, 10);
    CORNERS(RAW("'heightmap': 'a.R16', 'flip': 'both', 'offset': -1"), 24.6, 2, 1, 0, 10, 10);
    CORNERS(RAW("'heightmap': 'a.R16', 'bits': 8, 'columns': 4"), 257, 0, 771, 25.7, 30, 10);
    folder_write_bytes("b.raw", (const uint8_t[]){0, 1, 2, 3, 4, 5, 6, 7, 255}, 9);
    CORNERS(RAW("'heightmap': 'b.raw'"), 0, 51.4, 154.2, 6553.5, 20, 20);
    CORNERS(RAW("'heightmap': 'b.raw', 'crop': [1, 0, 2, 2]"), 25.7, 51.4, 102.8, 128.5, 10, 10);
}

Test(level_grids, a_raw_file_that_does_not_fit_its_keys_is_refused) {
    folder_write("a.raw", "twelve bytes");
    expect_refusal(RAW("'heightmap': 'a.raw'"), "terrain.columns: is required, because");
    expect_refusal(RAW("'heightmap': 'a.raw', 'columns': 5"), "not whole rows of 5 16-bit samples");
    expect_refusal(RAW("'heightmap': 'a.raw', 'columns': 3, 'bits': 12"), "must be 8 or 16");
    expect_refusal(RAW("'heightmap': 'a.raw', 'columns': 3, 'crop': [2, 0, 2, 2]"),
                   "terrain.crop: must keep at least 2 by 2 samples, and lie within the file");
    expect_refusal(RAW("'heightmap': 'a.raw', 'no_data': 1"), "no_data: has no meaning for a RAW");
    expect_refusal("{'terrain': {'heightmap': 'a.raw', 'cell': 1, 'min': 0}}", "max: is required");
}

Test(level_grids, every_spelling_of_an_ascii_grid_gives_the_same_terrain) {
    static const char *const files[] = {
        HEADER "1.5 2 3\n4 5 -6.25\n",
        "\xef\xbb\xbfNROWS\t2\r\nNCols 3\r\nXLLCENTER 5e5\r\nYLLCENTER 5e6\r\nCELLSIZE 10.0\r\n"
        "NODATA_value -9999\r\n +1.5 2 3 4\r\n5 -625E-2\r\n\r\n",
        "ncols 3\nnrows 2\nxllcorner 0,5\nyllcorner 0\ndx 10\ndy 10\n1,5 2 3\n4 5 -6,25",
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        folder_write("bed.asc", files[i]);
        CORNERS(ASCII(""), 1.5, 3, 4, -6.25, 20, 10);
    }
    CORNERS(ASCII(", 'height_scale': -2, 'units': 'feet'"), -3, -6, -8, 12.5, 6.096, 3.048);
    CORNERS(ASCII(", 'scale': 3"), 1.5, 3, 4, -6.25, 60, 30);
}

/* This float lies halfway between two steps of a height, and strtod would give the other one. */
Test(level_grids, a_height_with_many_digits_compiles_as_it_always_has) {
    folder_write("bed.asc", HEADER "-122.62950897216796875 0 0\n0 0 0\n");
    sim_level *level = fixture_level(ASCII(""));
    cr_expect_eq(fixture_ground(level, -20, -10) * 65536, -8036647);
    level_destroy(level);
}

Test(level_grids, cells_with_no_data_take_the_nearest_height_or_a_given_one) {
    folder_write("bed.asc", HEADER "nodata_value -3.4028234663852886e+38\n"
                                   "nan 7 -3.4028235e38\n7 7 9\n");
    CORNERS(ASCII(", 'no_data': -50"), -50, -50, 7, 9, 20, 10);
    folder_write("bed.asc", HEADER "-9999 -9999 -9999\n4 -9999 9\n");
    CORNERS(ASCII(""), 4, 9, 4, 9, 20, 10);
}

/* At 60 degrees north, a degree is 55,800 m of longitude and 111,412 m of latitude. */
Test(level_grids, cells_in_degrees_become_metres_at_their_latitude) {
    folder_write("bed.asc",
                 "ncols 3\nnrows 2\nxllcorner 5\nyllcorner 59.99\ncellsize 0.01\n1 2 3 4 5 6");
    CORNERS(ASCII(""), 1, 3, 4, 6, 1116, 1114.12);
    folder_write("bed.asc",
                 "ncols 3\nnrows 2\nxllcorner 5\nyllcorner 59.9\ncellsize 0.1\n1 2 3 4 5 6");
    expect_refusal(ASCII(""), "could be metres or degrees; say which with 'units'");
    CORNERS(ASCII(", 'units': 'degrees'"), 1, 3, 4, 6, 11160, 11141.2);
}

Test(level_grids, a_bad_ascii_grid_is_refused_with_the_place_and_the_cause) {
    static const char *const cases[][2] = {
        {HEADER "1 2 3\n4 5", "ends after 5 of its 3 by 2 values"},
        {HEADER "1 2 3\n4 5 6 7", "'7' at line 7, column 7, which is beyond the values"},
        {HEADER "1,2,3\n4,5,6", "'1,2,3' at line 6, column 1, which is not a number"},
        {HEADER "1.5 1,234 3 4 5 6", "'1,234' at line 6, column 5, which is not a number"},
        {HEADER "1 2 3 4 5 -32768", "name it as NODATA_value"},
        {HEADER "nodata_value 1\n1 1 1 1 1 1", "has no data in any cell"},
        {HEADER "NCOLS 3", "'NCOLS' at line 6, column 1, which is given twice"},
        {"ncols 3\nnrows 2\ncelsize 1\n", "did you mean 'cellsize'?"},
        {"ncols 3\nnrows 2\n1 2 3 4 5 6", "needs a 'cellsize'"},
        {"ncols 4000000000\nnrows 4000000000\ncellsize 1\n1", "from 2 to 8193 samples each way"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        folder_write("bed.asc", cases[i][0]);
        expect_refusal(ASCII(""), cases[i][1]);
    }
}
