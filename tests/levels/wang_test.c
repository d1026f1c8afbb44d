/* Tiled maps that were painted with the terrain brush, and oblique ones. A tile is 10 m across. */
#include "tests/levels/imported.h"

#include <stdio.h>

#define TILESET(body) "<tileset firstgid='1'>" body "</tileset>"
#define WANG_SET(type, body) \
    TILESET("<wangsets><wangset name='Set' type='" type "'>" body "</wangset></wangsets>")
#define GRASS_AND_WATER "<wangcolor name='Grass'/><wangcolor name='Deep Water'/>"
#define TILE(id, colours) "<wangtile tileid='" #id "' wangid='" colours "'/>"
#define LAYER(name, gids) "<layer name='" name "'><data encoding='csv'>" gids "</data></layer>"
#define MAP(columns, body) \
    "<map width='" #columns "' height='1' tilewidth='16' tileheight='16'>" body "</map>"

TestSuite(wang, .init = folder_enter, .fini = imported_leave);

/* Three places each way in one tile, in rows that are set apart by slashes: ~ is water. */
static void expect_tile(int column, const char *expected) {
    char found[12] = "";
    for (int i = 0; i < 11; i++) {
        const int row = i / 4;
        const double x = 10 * column + 5 + 4.5 * (i % 4 - 1) - imported_span(0) / 2;
        const double height = imported_ground(x, 4.5 * (row - 1));
        found[i] = i % 4 == 3 ? '/' : expected[i] == '?' ? '?' : height < 0 ? '~' : '#';
    }
    cr_expect_str_eq(found, expected, "tile %d is %s, not %s", column, found, expected);
}

Test(wang, corners_give_water_in_every_version_and_format) {
    static const char *const maps[] = {
        MAP(3,
            WANG_SET("corner", GRASS_AND_WATER TILE(0, "0,1,0,1,0,1,0,1") TILE(1, "0,2,0,2,0,1,0,1")
                                   TILE(2, "0,2,0,2,0,2,0,2")) LAYER("Ground", "1,2,3")),
        MAP(3, TILESET("<terraintypes><terrain name='Dirt'/><terrain name='Sea'/></terraintypes>"
                       "<tile id='0' terrain='0,0,0,0'/><tile id='1' terrain='0,1,0,1'/>"
                       "<tile id='2' terrain='1,1,1,1'/>") LAYER("", "1,2,3")),
        "{'width': 3, 'height': 1, 'tilewidth': 16, 'tileheight': 16, 'layers': [{'type': "
        "'tilelayer', 'data': [7, 8, 9]}], 'tilesets': [{'firstgid': 7, 'wangsets': [{'type': "
        "'corner', 'colors': [{'name': 'a'}, {'name': 'b', 'properties': [{'name': 'water', "
        "'value': true}]}], 'wangtiles': [{'tileid': 0, 'wangid': [0,1,0,1,0,1,0,1]}, {'tileid': "
        "1, "
        "'wangid': [0,2,0,2,0,1,0,1]}, {'tileid': 2, 'wangid': [0,2,0,2,0,2,0,2]}]}]}]}",
    };
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        fixture_write("map", maps[i]);
        IMPORT("map");
        expect_tile(0, "###/###/###");
        expect_tile(1, "#?~/#?~/#?~");
        expect_tile(2, "~~~/~~~/~~~");
        expect_within(imported_said(), "1 tiles are land and 1 water");
    }
    IMPORT("map", "--as", "a=water,b=land,9=water");
    expect_tile(1, "~?#/~?#/~??");
    expect_tile(2, "?~~/?~~/?~~");
}

Test(wang, a_flipped_or_turned_tile_takes_its_water_with_it) {
    static const struct {
        unsigned flips;
        const char *expected;
    } cases[] = {{0, "#?~/###/###"},
                 {0x80000000, "~?#/###/###"},
                 {0x40000000, "###/###/#?~"},
                 {0x20000000, "###/###/~?#"},
                 {0xa0000000, "###/###/#?~"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char map[512];
        (void)snprintf(
            map, sizeof map,
            MAP(1, WANG_SET("corner", GRASS_AND_WATER TILE(0, "0,2,0,1,0,1,0,1")) LAYER("", "%u")),
            cases[i].flips | 1);
        fixture_write("map", map);
        IMPORT("map");
        expect_tile(0, cases[i].expected);
    }
}

Test(wang, edges_carry_a_river_and_a_mixed_set_has_both) {
    fixture_write(
        "map", MAP(1, WANG_SET("edge", GRASS_AND_WATER TILE(0, "1,0,2,0,1,0,2,0")) LAYER("", "1")));
    IMPORT("map");
    expect_tile(0, "###/~~~/###");
    fixture_write("map", MAP(1, WANG_SET("mixed", GRASS_AND_WATER TILE(0, "1,1,2,2,2,2,2,1"))
                                    LAYER("", "1")));
    IMPORT("map");
    expect_tile(0, "###/~~~/~~~");
}

Test(wang, where_a_tile_has_no_terrain_the_layer_under_it_shows) {
    fixture_write("map",
                  MAP(2, WANG_SET("corner", "<wangcolor name='Sand'/>" TILE(0, "0,0,0,0,0,1,0,1"))
                             LAYER("Sea", "9,9") LAYER("Top", "1,0")));
    IMPORT("map");
    expect_tile(0, "#?~/#?~/#?~");
    expect_tile(1, "~~~/~~~/~~~");
}

Test(wang, an_oblique_map_loses_its_skew) {
    fixture_write("map",
                  "<map orientation='oblique' skewx='16' width='3' height='2' tilewidth='16' "
                  "tileheight='16'><layer name='land' offsetx='16' offsety='16'><data "
                  "encoding='csv'>1,0,0,0,0,0</data></layer><objectgroup><object class='land' "
                  "x='32' y='0' width='16' height='16'/></objectgroup></map>");
    IMPORT("map");
    cr_expect(imported_span(0) == 30 && imported_span(1) == 20);
    cr_expect_gt(imported_ground(-10, 5), 0, "the offset is one row down, along the skew");
    cr_expect_gt(imported_ground(10, -5), 0, "an object's place has no skew");
    cr_expect(imported_ground(0, 5) < 0 && imported_ground(0, -5) < 0 &&
              imported_ground(10, 5) < 0);
    fixture_write("map", "<map orientation='oblique' skewx='16' skewy='16' width='3' height='2' "
                         "tilewidth='16' tileheight='16'/>");
    EXPECT_NO_IMPORT("flatten its tiles", "map");
}
