/* A .prj beside an ASCII grid, and the `crs` of a coast. */
#include "tests/levels/imported.h"

#include <stdio.h>

#define GLOBE                                                                                     \
    "GEOGCS['GCS_North_American_1983',DATUM['D_North_American_1983',SPHEROID['GRS_1980',6378137," \
    "298.257222101]],PRIMEM['Greenwich',0],UNIT['Degree',0.0174532925199433]]"
#define MAP_IN(unit)                                                                            \
    "PROJCS['Site'," GLOBE ",PROJECTION['Transverse_Mercator'],PARAMETER['False_Easting',0],"   \
    "PARAMETER['False_Northing',0],PARAMETER['Central_Meridian',-81],PARAMETER['Scale_Factor'," \
    "0.9996],PARAMETER['Latitude_Of_Origin',24],UNIT[" unit "]]"
#define FEET "'Foot_US',0.3048006096012192"
#define HEIGHTS_IN(unit)                                                                           \
    ",VERTCS['NAVD_1988',VDATUM['North_American_Vertical_Datum_1988'],PARAMETER['Vertical_Shift'," \
    "0],PARAMETER['Direction',1],UNIT[" unit "]]"

TestSuite(projection, .init = folder_enter, .fini = imported_leave);

static void write_grid(double south, double cell) {
    char text[200];
    (void)snprintf(
        text, sizeof text,
        "ncols 2\nnrows 2\nxllcorner 20\nyllcorner %.9g\ncellsize %g\n-100 -100 -100 -100", south,
        cell);
    folder_write("a.asc", text);
}

Test(projection, a_prj_gives_the_units_of_an_ascii_grid) {
    static const struct {
        const char *prj;
        double south, cell, metres, height;
    } cases[] = {
        {MAP_IN(FEET), 9000, 100, 30.48, -30.48},
        {"\xEF\xBB\xBF" MAP_IN("'Foot',0.3048") "\r\n", 9000, 100, 30.48, -30.48},
        {MAP_IN(FEET) HEIGHTS_IN("'Meter',1"), 9000, 100, 30.48, -100},
        {MAP_IN("'Meter',1") HEIGHTS_IN(FEET), 9000, 100, 100, -30.48},
        {MAP_IN("'Meter',1"), 20, 0.9999, 0.9999 * 100, -100},
        {GLOBE, -0.1, 0.1, 11057.4, -100},
        {"EPSG:3857", 8399738, 100, 50.04, -100},
        {"Projection UTM\r\nZone 17\r\nDatum NAD83\r\nZunits FEET\r\nUnits "
         "METERS\r\nParameters\r\n",
         3e6, 100, 100, -30.48},
        {"", 9000, 100, 100, -100},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_grid(cases[i].south, cases[i].cell);
        fixture_write("a.prj", cases[i].prj);
        IMPORT("a.asc", "--scale", cases[i].south == 20 ? "100" : "1");
        cr_expect_float_eq(imported_span(1) / cases[i].metres, 1, 0.001, "%s", imported_said());
        cr_expect_float_eq(imported_sample(0, 0), cases[i].height, 0.001, "%s", imported_said());
    }
    expect_within(imported_said(), "skipped its .prj, which is empty");
}

Test(projection, options_come_first_and_a_level_reads_no_prj) {
    write_grid(9000, 100);
    fixture_write("a.prj", MAP_IN(FEET));
    IMPORT("a.asc", "--units", "feet", "--height-scale", "0.3048");
    cr_expect_float_eq(imported_sample(0, 0), -30.48, 0.001);
    IMPORT("a.asc", "--height-scale", "1");
    cr_expect_eq(imported_sample(0, 0), -100);
    sim_level *level = fixture_level("{'terrain': {'heightmap': 'a.asc'}}");
    cr_expect(level_terrain(level)->cell == UNITS(100) && fixture_ground(level, 0, 0) == -100);
    level_destroy(level);
}

Test(projection, a_bad_prj_is_refused_unless_the_units_are_given) {
    write_grid(9000, 100);
    static const char *const texts[] = {"PROJCS['Site',GEOGCS['GCS", "feet, I think", "other.prj"};
    fixture_write("other.prj", MAP_IN(FEET));
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        fixture_write("a.prj", texts[i]);
        EXPECT_NO_IMPORT("has a .prj that is no coordinate system", "a.asc");
    }
    IMPORT("a.asc", "--units", "metres");
    fixture_write("a.prj", GLOBE);
    EXPECT_NO_IMPORT("in degrees, but lies at a latitude of 9100", "a.asc");
    folder_write("a.prj", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n");
    EXPECT_NO_IMPORT("Git LFS pointer", "a.asc");
}

Test(projection, a_coast_is_measured_in_its_own_system) {
    fixture_write("a.geojson",
                  "{'type': 'Polygon', 'crs': {'type': 'name', 'properties': {'name': "
                  "'urn:ogc:def:crs:EPSG::2263'}}, 'coordinates': [[[1000000, 200000], [1001000, "
                  "200000], [1001000, 201000]]]}");
    IMPORT("a.geojson");
    cr_expect_float_eq(imported_span(0), 304.8 + 500, 1);
}
