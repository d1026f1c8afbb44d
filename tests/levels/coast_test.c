/* Coasts in GeoJSON. At 60 degrees north, a degree is 55,800 m wide and 111,412 m long. */
#include "tests/levels/imported.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define POLYGON(rings) "{'type': 'Polygon', 'coordinates': [" rings "]}"
#define FEATURE(geometry) "{'type': 'Feature', 'properties': {}, 'geometry': " geometry "}"
#define COLLECTION(features) "{'type': 'FeatureCollection', 'features': [" features "]}"
#define BOX(west, south, east, north)                                                          \
    "[[" #west "," #south "],[" #east "," #south "],[" #east "," #north "],[" #west "," #north \
    "],[" #west "," #south "]]"

TestSuite(coast, .init = folder_enter, .fini = imported_leave);

Test(coast, an_island_has_its_true_size_with_sea_all_round) {
    fixture_write("a.geojson",
                  FEATURE(POLYGON("[[5,59.995],[5.01,59.995],[5,60.005],[5,59.995]]")));
    const terrain_desc *grid = IMPORT("a.geojson");
    cr_expect_eq(grid->cell, UNITS(1));
    cr_expect_float_eq(imported_span(0), 558 + 500, 1.5);
    cr_expect_float_eq(imported_span(1), 1114 + 500, 1.5);
    cr_expect_float_eq(imported_ground(-200, 400), 3, 0.01, "the south-west is land");
    cr_expect_float_eq(imported_ground(200, -400), -12, 0.01);
    expect_within(imported_said(), "each in a launch");
}

Test(coast, the_shore_lies_between_samples_where_the_outline_does) {
    fixture_write("a.json", POLYGON(BOX(1000, 1000, 1993, 2000)));
    IMPORT("a.json", "--cell", "20", "--crop", "500,200,1000,400", "--min", "-30", "--max", "10");
    expect_within(imported_said(), "its coordinates are in metres");
    cr_expect(imported_ground(-7 - 3, 0) > 0 && imported_ground(-7 + 3, 0) < 0,
              "within 15%% of a cell");
    cr_expect(imported_ground(-400, 0) == 10 && imported_ground(400, 0) == -30);
}

Test(coast, holes_are_lakes_and_overlaps_and_borders_are_land_whichever_way_rings_run) {
    /* clang-format off */
    fixture_write("a.geojson", COLLECTION(
        FEATURE(POLYGON(BOX(0, 0, 1005, 1000) "," BOX(100, 300, 500, 700))) ","
        FEATURE("null") ","
        FEATURE("{'type': 'Point', 'coordinates': [9e5, 9e5]}") ","
        FEATURE("{'type': 'GeometryCollection', 'geometries': [{'type': 'MultiPolygon', 'coordinates': [["
            BOX(2000, 0, 1005, 1000) "],[" BOX(1400, 300, 1800, 700) "]]}]}")));
    /* clang-format on */
    IMPORT("a.geojson", "--cell", "10");
    expect_within(imported_said(), "the land is its 3 polygons");
    expect_within(imported_said(), "skipped its lines and points");
    cr_expect_eq(imported_ground(-700, 0), -12);
    cr_expect(imported_ground(0, 0) == 3 && imported_ground(10, 0) == 3);
    cr_expect_eq(imported_ground(600, 0), 3);
}

Test(coast, islands_on_both_sides_of_the_date_line_lie_together) {
    fixture_write("a.geojson", COLLECTION(POLYGON(BOX(179.99, 0, 180, 0.01)) "," POLYGON(
                                   BOX(-180, 0, -179.99, 0.01))));
    IMPORT("a.geojson", "--cell", "10");
    cr_expect_float_eq(imported_span(0), 2226 + 500, 10);
    cr_expect_eq(imported_ground(0, 0), 3);
}

Test(coast, one_that_is_too_large_is_refused_with_options_that_do_fit_it) {
    fixture_write("a.geojson", POLYGON(BOX(4, 59.95, 6, 60.05)));
    EXPECT_NO_IMPORT("is 111.6 km wide and 11.1 km from north to south, but a level is at most 60 "
                     "km each way; shrink it with --scale 0.53, or take a part such as --crop "
                     "0,0,60000,11141, in metres",
                     "a.geojson");
    cr_expect_eq(IMPORT("a.geojson", "--scale", "0.53")->cell, UNITS(30));
    cr_expect_leq(imported_span(0), 60000);
    IMPORT("a.geojson", "--crop", "0,0,60000,11141");
    cr_expect_eq(imported_span(0), 60000);
    EXPECT_NO_IMPORT("give --cell 8", "a.geojson", "--scale", "0.53", "--cell", "1");
    EXPECT_NO_IMPORT("must start within the land", "a.geojson", "--crop", "200000,0,99,99");
}

Test(coast, a_file_in_utf_16_is_the_same) {
    const char *text = fixture_json("\r\n" POLYGON(BOX(100, 100, 400, 200)));
    char wide[512] = "\xff\xfe";
    for (size_t i = 0; text[i]; i++) {
        wide[2 + 2 * i] = text[i];
    }
    folder_write_bytes("a.json", wide, 2 + 2 * strlen(text));
    IMPORT("a.json");
    cr_expect(imported_span(0) == 800 && imported_span(1) == 600);
}

Test(coast, a_bad_file_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"{'type': 'Polygon', 'coordinates': [[[1, 2], [3", "line 1, column"},
        {COLLECTION(""), "has no polygons"},
        {"{'type': 'LineString', 'coordinates': [[1, 2], [3, 4]]}", "only lines or points"},
        {COLLECTION(FEATURE(POLYGON("[[1, 2], [3, '4'], [5, 6]]"))),
         "features[0].geometry.coordinates[0][1]: must be a position"},
        {POLYGON("[1, 2], [3, 4], [5, 6]"), "must be a ring of 3 or more positions"},
        {"{'type': 'Topology'}", "must be a GeoJSON type"},
        {"{'type': 'Polygon', 'crs': {'type': 'link', 'properties': {'href': 'a.prj'}}, "
         "'coordinates': [" BOX(0, 0, 900, 900) "]}",
         "no EPSG code"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fixture_write("a.geojson", cases[i][0]);
        EXPECT_NO_IMPORT(cases[i][1], "a.geojson");
    }
    EXPECT_NO_IMPORT("--flip: has no meaning for a coast", "a.geojson", "--flip", "both");
}
