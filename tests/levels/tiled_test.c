/* Tiled maps. Tiles are 16 pixels and 10 m across unless a test says otherwise. */
#include "levels/import/import.h"
#include "sim/query/query.h"
#include "sim/step/step.h"
#include "tests/levels/fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <uchar.h>
#include <zlib.h>
#include <zstd.h>

#define SIZE_JSON "'tilewidth': 16, 'tileheight': 16, 'width': 3, 'height': 2"
#define TMX(attributes, body) \
    "<?xml version='1.0'?><map tilewidth='16' tileheight='16' " attributes ">" body "</map>"
#define SMALL_TMX(body) TMX("width='3' height='2'", body)
#define OPEN_SEA(body) TMX("width='20' height='20'", body)

static import_notes notes;
static sim_level *level;
static sim_world *world;

static void forget_level(void) {
    if (world) {
        world_destroy(world);
    }
    level_destroy(level);
    world = NULL;
    level = NULL;
}

static void leave(void) {
    forget_level();
    folder_leave();
}

TestSuite(tiled, .init = folder_enter, .fini = leave);

static bool try_import_file(const char *roles) {
    forget_level();
    memset(&notes, 0, sizeof notes);
    import_options options = {"map", "level.json", .roles = roles, .sea_level = UNSET,
                              .force = true};
    record_init(heightmap_desc_schema(), &options.grid);
    level = level_import(&options, &notes);
    return level != NULL;
}

static bool try_import(const char *text, const char *roles) {
    fixture_write("map", text);
    return try_import_file(roles);
}

/* What is judged is the level as it loads from its files. */
static const level_desc *import(const char *text, const char *roles) {
    cr_assert(try_import(text, roles), "%s", notes.errors.lines[0]);
    forget_level();
    level = fixture_load("level.json");
    world = world_create(&(world_desc){.level = level, .max_boats = 1, .max_people = 1});
    return level_describe(level);
}

/* In tiles from the north-west corner. */
static sim_probe probe(double x, double y) {
    const decimal *size = level_describe(level)->size;
    return world_probe(world, (int32_t)ldexp(10 * x - (double)size[0] / 2e6, 16),
                       (int32_t)ldexp(10 * y - (double)size[1] / 2e6, 16));
}

/* Rows are set apart by slashes: ~ is water, # land and X a solid. */
static void expect_tiles(const char *expected) {
    char found[256] = "";
    const decimal *size = level_describe(level)->size;
    size_t used = 0;
    for (int y = 0; y < size[1] / UNITS(10); y++) {
        for (int x = 0; x < size[0] / UNITS(10); x++) {
            const sim_probe there = probe(x + 0.5, y + 0.5);
            found[used++] = there.solid >= 0 ? 'X' : there.depth > 0 ? '~' : '#';
        }
        found[used++] = '/';
    }
    found[used - 1] = '\0';
    cr_expect_str_eq(found, expected, "%s, not %s", found, expected);
}

static const char *encoded_map(const char *compression, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static char base64[4096], text[8192];
    size_t used = 0;
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        const int pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        base64[used++] = digits[pair >> (10 - bit % 8) & 63];
    }
    snprintf(text, sizeof text,
             SMALL_TMX("<layer width='3' height='2'><data encoding='base64' compression='%s'>\n "
                       "%.*s%.*s\n</data></layer>"),
             compression, (int)used, base64, (int)(-used % 4), "==");
    return text;
}

static const char *deflated_map(const char *compression, uint8_t *bytes, size_t size) {
    uint8_t packed[3000];
    z_stream stream = {
        .next_in = bytes, .avail_in = (uInt)size, .next_out = packed, .avail_out = sizeof packed};
    deflateInit2(&stream, 9, Z_DEFLATED, compression[0] == 'g' ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    cr_assert_eq(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return encoded_map(compression, packed, stream.total_out);
}

static const char *zstd_map(const uint8_t *bytes, size_t size) {
    uint8_t packed[3000];
    return encoded_map("zstd", packed, ZSTD_compress(packed, sizeof packed, bytes, size, 3));
}

Test(tiled, every_encoding_gives_the_same_tiles_and_flip_bits_do_not_count) {
    static const char *const maps[] = {
        "{" SIZE_JSON ", 'layers': [{'type': 'tilelayer', 'data': [1, 0, 0, 0, 4026531842, 3]}]}",
        SMALL_TMX("<layer><data encoding='csv'>\r\n1,0,0,\r\n0,4026531842,3\r\n</data></layer>"),
        SMALL_TMX(
            "<layer><data><tile gid='1'/><tile/><tile gid='0'/><tile/><tile gid='4026531842'/>"
            "<tile gid='3'/></data></layer>"),
    };
    uint8_t gids[24] = {[0] = 1, [16] = 2, [19] = 0xf0, [20] = 3};
    for (int i = 0; i < 7; i++) {
        import(
            i < 3    ? maps[i] : i == 3 ? encoded_map("", gids, sizeof gids) : i == 4 ? zstd_map(gids, sizeof gids) : deflated_map(i == 5 ? "zlib" : "gzip", gids, sizeof gids),
               "2=solid");
        expect_tiles("#~~/~X#");
    }
}

Test(tiled, tiles_are_water_by_layer_property_or_class_in_every_version) {
#define LAYER ", 'layers': [{'type': 'tilelayer', 'data': [5, 6, 6, 5, 5, 0]}]}"
    fixture_write("sets/sea.tsx", "<tileset><tile id='1' class='DeepWater'/></tileset>");
    static const char *const maps[] = {
        "{" SIZE_JSON
        ", 'tilesets': [{'firstgid': 5, 'tileproperties': {'1': {'water': true}}}]" LAYER,
        "{" SIZE_JSON ", 'tilesets': [{'firstgid': 5, 'tiles': {'1': {'type': 'sea'}}}]" LAYER,
        "{" SIZE_JSON ", 'tilesets': [{'firstgid': 5, 'tiles': [{'id': 1, 'properties': [{'name': "
        "'navigable', 'value': true}]}]}]" LAYER,
        "{" SIZE_JSON ", 'tilesets': [{'firstgid': 5, 'source': 'sets/sea.tsx'}]" LAYER,
        SMALL_TMX(
            "<group name='Lakes'><layer><data encoding='csv'>0,1,1,0,0,0</data></layer></group>"
            "<layer name='Lilies'><data encoding='csv'>0,9,0,0,0,0</data></layer>"),
    };
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        import(maps[i], NULL);
        expect_tiles("#~~/###");
    }
    import(maps[0], "empty=water,nothing=land");
    expect_tiles("#~~/##~");
    expect_line(&notes.warnings, "--as: the map has no layer, class, object or tile 'nothing'");
}

Test(tiled, an_infinite_map_spans_its_chunks_and_keeps_its_objects_in_place) {
    import(
        TMX("infinite='1' width='99' height='99'",
            "<layer><data encoding='csv'><chunk x='-2' y='-2' width='2' height='2'>1,0,0,0</chunk>"
            "<chunk x='0' y='0' width='2' height='1'>0,1</chunk></data></layer>"
            "<layer offsetx='16'><data encoding='csv'><chunk x='-2' y='-2' width='1' "
            "height='1'>1</chunk></data></layer>"
            "<objectgroup><object x='-32' y='0' width='16' height='16'/></objectgroup>"),
        NULL);
    expect_tiles("##~~/~~~~/X~~#");
}

Test(tiled, an_isometric_map_is_seen_from_above) {
    import(
        "{'orientation': 'isometric', 'tilewidth': 32, 'tileheight': 16, 'width': 3, 'height': 2,"
        "'layers': [{'type': 'tilelayer', 'data': [0, 0, 1, 0, 0, 0]},"
        "{'type': 'objectgroup', 'offsetx': -16, 'offsety': 8, 'objects': [{'x': 0, 'y': 0, "
        "'width': 16, 'height': 16}]},"
        "{'type': 'objectgroup', 'objects': [{'gid': 1, 'x': 32, 'y': 16, 'width': 32, 'height': "
        "64}]}]}",
        NULL);
    expect_tiles("~X#/X~~");
}

Test(tiled, a_staggered_map_has_its_odd_rows_shifted) {
    import(
        "{'orientation': 'staggered', 'staggeraxis': 'y', 'staggerindex': 'odd', 'tilewidth': 32,"
        "'tileheight': 16, 'width': 2, 'height': 3, 'layers': [{'type': 'tilelayer', 'data': [0, "
        "0, 1, 0, 0, 0]}]}",
        NULL);
    cr_expect(probe(1, 1).depth == 0 && probe(2, 1).depth > 0);
    cr_expect(probe(0.5, 0.5).depth > 0 && probe(1.5, 0.5).depth > 0 && probe(1.5, 1.5).depth > 0);
}

Test(tiled, solids_follow_groups_offsets_rotation_and_concave_outlines) {
    import(
        OPEN_SEA("<group offsetx='16'><group offsety='32'><objectgroup offsetx='16'>"
                 "<object x='32' y='0' width='64' height='16' "
                 "rotation='90'/></objectgroup></group></group>"
                 "<objectgroup><object x='160' y='160'><polygon points='0,0 48,0 48,16 16,16 16,48 "
                 "0,48'/></object>"
                 "<object x='160' y='16' width='64' height='32'><ellipse/></object>"
                 "<object gid='2147483649' x='16' y='272' width='32' height='16'/>"
                 "<object x='256' y='256'><polyline points='0,0 32,32'/></object></objectgroup>"),
        NULL);
    static const double solid[][2] = {{3.5, 2.1}, {3.5, 5.9},  {12.5, 10.5}, {10.5, 12.5},
                                      {13.8, 2},  {2.9, 16.5}, {17, 17}};
    static const double clear[][2] = {{4.1, 2.5},  {3.5, 6.1}, {11.5, 11.5},
                                      {13.8, 1.2}, {2, 17.5},  {17, 17.2}};
    for (size_t i = 0; i < sizeof solid / sizeof *solid; i++) {
        cr_expect_geq(probe(solid[i][0], solid[i][1]).solid, 0, "solid %zu", i);
    }
    for (size_t i = 0; i < sizeof clear / sizeof *clear; i++) {
        cr_expect_lt(probe(clear[i][0], clear[i][1]).solid, 0, "clear %zu", i);
    }
}

Test(tiled, objects_take_roles_from_class_type_layer_or_template) {
    fixture_write("gate.tx",
                  "<template><object type='checkpoint' width='32' height='16'/></template>");
    const level_desc *desc = import(
        OPEN_SEA(
            "<objectgroup name='Spawn points'><object x='160' y='80' "
            "rotation='-90'><point/><properties>"
            "<property name='boat' value='skiff'/></properties></object></objectgroup><objectgroup>"
            "<object class='berth' name='Quai &#233;' x='32' y='32' width='16' height='8'/>"
            "<object type='berth' name='Quai &#233;' x='96' y='32'/>"
            "<object template='gate.tx' name='one' x='160' y='160'/>"
            "<object type='island' x='240' y='240' width='80' height='80'/>"
            "<object type='lava' x='256' y='256' width='32' "
            "height='32'><ellipse/></object></objectgroup>"),
        NULL);
    cr_assert(desc->spawns.count == 1 && desc->berths.count == 2 && desc->triggers.count == 1);
    const spawn_desc *spawn = desc->spawns.items;
    cr_expect(spawn->at[0] == 0 && spawn->at[2] == UNITS(-50) && spawn->heading == UNITS(270));
    cr_expect_eq(spawn->class, level_find_class(level, "skiff"));
    cr_expect_str_eq(desc->boats.items[0].name, "Quai \xc3\xa9");
    cr_expect_eq(desc->boats.items[0].heading, UNITS(90), "along its box");
    cr_expect_str_eq(desc->triggers.items[0].name, "one");
    cr_expect(desc->triggers.items[0].size[0] == UNITS(20) &&
              desc->triggers.items[0].center[1] == UNITS(5));
    cr_expect(probe(17, 17).lava && probe(19.5, 19.5).depth == 0 && probe(14, 17).depth > 0);
    cr_expect_eq(notes.warnings.count, 0, "%s", notes.warnings.lines[0]);
}

Test(tiled, a_spawn_on_a_dry_map_starts_players_on_foot) {
    const level_desc *desc = import(
        SMALL_TMX("<layer name='land' width='3' height='2'><data encoding='csv'>1,1,1,1,1,1</data>"
                  "</layer><objectgroup><object name='Player' x='8' y='8'/></objectgroup>"),
        NULL);
    cr_assert(desc->spawns.count == 1 && !given(desc->spawns.items[0].class));
    cr_assert(strstr(notes.warnings.lines[0], "no water has room for a launch"));
}

Test(tiled, what_is_missing_or_unusable_costs_only_a_warning) {
    const level_desc *desc =
        import(OPEN_SEA("<tileset firstgid='1' source='gone.tsx'/><imagelayer "
                        "name='Sky'/><objectgroup name='L'>"
                        "<object id='1' template='gone.tx' x='1' y='1'/>"
                        "<object id='2' x='9' y='9'><polygon points='0,0 9,9 9,0 0,9'/></object>"
                        "<object id='3' x='1,5' width='9' height='9'/><object id='4' width='9' "
                        "height='9'/></objectgroup>"),
               NULL);
    cr_expect_eq(desc->solids.count, 1);
    expect_line(&notes.warnings, "cannot read the tileset 'gone.tsx'");
    expect_line(&notes.warnings, "cannot read the template 'gone.tx'");
    expect_line(&notes.warnings, "skipped layer 'Sky'");
    expect_line(&notes.warnings, "skipped object 2 of layer 'L': points: must not cross");
    expect_line(&notes.warnings, "skipped object 3 of layer 'L': its place");
}

/* Each as "list.key=value ", with ' for ". */
static void expect_properties(const level_desc *desc, const char *expected) {
    char found[1024] = "";
    for (uint32_t i = 0; i < desc->properties.count; i++) {
        const property_desc *property = &desc->properties.items[i];
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s.%s=%.99s ",
                 property_owner_words[property->owner], property->key, property->json);
    }
    cr_expect_str_eq(found, fixture_json(expected), "%s", found);
}

#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define PROPERTIES(list) "<properties>" list "</properties>"
#define BOX(attributes, list) \
    "<object width='9' height='9' " attributes ">" PROPERTIES(list) "</object>"

Test(tiled, properties_that_the_import_does_not_use_are_carried_with_their_types) {
    fixture_write("gate.tx", "<template>" BOX("type='checkpoint'",
                                              PROPERTY("order", "int", "1")
                                                  PROPERTY("top", "bool", "true")) "</template>");
    /* clang-format off */
    const level_desc *desc = import(OPEN_SEA(
        PROPERTIES(PROPERTY("prize", "float", "1e+20")
                   "<property name='a&quot;b' value='7'/><property name='tale'>one\ntwo</property>"
                   "<property name='tide' type='class'> " PROPERTIES(PROPERTY("rise", "float", "0.5")) "</property>")
        "<objectgroup>"
        BOX("template='gate.tx'", PROPERTY("order", "int", "3"))
        BOX("", PROPERTY("solid", "bool", "true") PROPERTY("Top", "float", "1") PROPERTY("gate", "object", "1"))
        BOX("type='spawn' x='99' y='99'", PROPERTY("boat", "string", "skiff") PROPERTY("team", "color", "#ff0000"))
        "</objectgroup>"), NULL);
    /* clang-format on */
    expect_properties(
        desc, "level.prize=1e+20 level.a'b='7' level.tale='one\\ntwo' level.tide={'rise':0.5} "
              "spawns.team='#ff0000' triggers.order=3 triggers.top=true solids.gate=1 ");
    cr_expect_eq(notes.warnings.count, 0, "%s", notes.warnings.lines[0]);
    desc = import("{" SIZE_JSON
                  ", 'properties': {'laps': 2}, 'layers': [{'type': 'objectgroup', 'objects': ["
                  "{'type': 'zone', 'properties': [{'name': 'tide', 'type': 'class', 'value': "
                  "{'on': false}}]}]}]}",
                  NULL);
    expect_properties(desc, "level.laps=2 triggers.tide={'on':false} ");
}

Test(tiled, a_property_that_a_level_cannot_hold_costs_a_warning) {
    char text[4096];
    /* clang-format off */
    snprintf(text, sizeof text, OPEN_SEA(
        PROPERTIES(PROPERTY("%064d", "int", "1") PROPERTY("long", "string", "%01022d")
                   PROPERTY("laps", "int", "many") PROPERTY("fine", "int", "1"))
        "<objectgroup>" BOX("type='island'", PROPERTY("owner", "int", "1")) "</objectgroup>"), 0, 0);
    /* clang-format on */
    expect_properties(import(text, NULL), "level.fine=1 ");
    expect_line(&notes.warnings, "of the map: a key must be 1 to 63 bytes");
    expect_line(&notes.warnings, "'long' of the map: must be at most 1023 bytes");
    expect_line(&notes.warnings, "'laps' of the map: it is a list, or is not of its type");
    expect_line(&notes.warnings, "'owner' of object 1 ('island') of layer '': land has none");
}

Test(tiled, properties_stop_at_the_most_that_a_level_may_have) {
    char *text = NULL;
    FILE *out = open_memstream(&text, &(size_t){0});
    fputs("<template><object type='zone'><properties>", out);
    for (int i = 0; i < 1000; i++) {
        fprintf(out, "<property name=\"p%d\"/>", i);
    }
    fputs("</properties></object></template>", out);
    fclose(out);
    folder_write("a.tx", text);
    free(text);
#define FOUR(text) text text text text
    const level_desc *desc =
        import(OPEN_SEA("<objectgroup>" FOUR(
                   FOUR("<object template='a.tx'/><object template='a.tx'/>")) "</objectgroup>"),
               NULL);
    cr_expect(desc->triggers.count == 32 && desc->properties.count == LEVEL_MAX_PROPERTIES);
    expect_line(&notes.warnings, "skipped the properties from 'p384' of object 17");
    cr_expect_eq(notes.warnings.count, 1);
}

Test(tiled, a_capsule_has_round_ends) {
    import(OPEN_SEA("<objectgroup><object x='32' y='32' width='96' "
                    "height='32'><capsule/></object></objectgroup>"),
           NULL);
    cr_expect(probe(2.1, 3).solid == 0 && probe(7.9, 3).solid == 0, "its tips");
    cr_expect(probe(3, 2.1).solid == 0 && probe(7, 3.9).solid == 0, "its straight sides");
    cr_expect(probe(2.2, 2.2).solid < 0 && probe(7.8, 3.8).solid < 0, "the corners of its box");
}

#define BOW_TIE(class) "<object class='" class "'><polygon points='0,0 48,32 48,0 0,32'/></object>"

Test(tiled, an_outline_that_crosses_itself_leaves_no_trace) {
    const level_desc *desc = import(
        SMALL_TMX("<layer name='land' width='3' height='2'><data encoding='csv'>1,1,0,1,1,0</data>"
                  "</layer><objectgroup>" BOW_TIE("lake") BOW_TIE("island")
                      BOW_TIE("zone") "</objectgroup>"),
        NULL);
    cr_expect(desc->water.count == 1 && desc->triggers.count == 0);
    expect_tiles("##~/##~");
    expect_line(&notes.warnings, "skipped object 1 ('lake') of layer '': points: must not cross");
    cr_expect_eq(notes.warnings.count, 3);
}

static void expect_failure(const char *text, const char *expected) {
    cr_expect(!try_import(text, NULL), "accepted: %.200s", text);
    expect_line(&notes.errors, expected);
}

Test(tiled, a_byte_order_mark_outranks_the_declared_encoding_and_utf16_needs_one) {
#define DECLARED(encoding, name)                                                                  \
    "<?xml version='1.0' encoding='" encoding "'?><map tilewidth='16' tileheight='16' width='3' " \
    "height='2'><objectgroup><object type='zone' name='" name "' width='9' height='9'/>"          \
    "</objectgroup></map>"
    static const char16_t wide[] = u"\ufeff" DECLARED("UTF-8", "\u00f8");
    folder_write_bytes("map", wide + 1, sizeof wide - 2 * sizeof *wide);
    cr_expect(!try_import_file(NULL));
    expect_line(&notes.errors, "with no byte order mark; save the file as UTF-8");
    folder_write_bytes("map", wide, sizeof wide - sizeof *wide);
    for (int round = 0; round < 2; round++) {
        cr_assert(try_import_file(NULL), "%s", notes.errors.lines[0]);
        char *written = folder_read("level.json", NULL);
        expect_within(written, "'\u00f8'");
        free(written);
        folder_write("map", DECLARED("ISO-8859-1", "\xf8"));
    }
}

Test(tiled, base64_may_be_wrapped_and_lack_its_padding) {
    import(TMX("width='2' height='2'", "<layer width='2' height='2'><data encoding='base64'>\n"
                                       " AQAAAAAAAAAA\r\n\tAAAAAQAAAA \n</data></layer>"),
           NULL);
    expect_tiles("#~/~#");
}

Test(tiled, damaged_and_oversized_maps_are_refused_with_the_cause) {
#define HUGE_LAYER "<layer width='4096' height='4096'><data/></layer>"
#define NINE(text) text text text text text text text text text
    static const char *const cases[][2] = {
        {SMALL_TMX("<layer name='a'><data encoding='csv'>1,2,3</data></layer>"),
         "layer 'a' holds only 3 of its 6"},
        {SMALL_TMX("<layer><data encoding='csv'>1,2,x,4,5,6</data></layer>"), "after 2 tiles"},
        {SMALL_TMX("<layer><data encoding='base64'>AA!A</data></layer>"), "damaged base64"},
        {SMALL_TMX("<layer><data encoding='base64'>AAAAAA\u00e9AAAAAAAA</data></layer>"),
         "damaged base64"},
        {SMALL_TMX("<layer><data encoding='base64' compression='zlib'>AAAA</data></layer>"),
         "damaged zlib"},
        {SMALL_TMX("\n<layer>"), "line 2, column 10: not valid XML: mismatched tag"},
        {SMALL_TMX(NINE("<group><group><group><group>")), "is nested too deep"},
        {SMALL_TMX(NINE(HUGE_LAYER)), "has 150994944 tiles over all its layers"},
        {TMX("width='100000' height='9'", ""), "may have from 1 to 4096 each way"},
        {TMX("width='3' height='2' orientation='conical'", ""), "is 'conical', not orthogonal"},
        {"<!DOCTYPE map [<!ENTITY a 'aaaa'>]><map/>", "may not declare XML entities"},
        {"<tileset/>", "is a Tiled tileset"},
        {"{'water': []}", "is a level already"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_failure(cases[i][0], cases[i][1]);
    }
    const size_t bomb_size = 2 << 20;
    uint8_t *bomb = calloc(bomb_size, 1);
    expect_failure(deflated_map("gzip", bomb, bomb_size), "holds more than the 6 tiles");
    expect_failure(zstd_map(bomb, bomb_size), "holds more than the 6 tiles");
    free(bomb);
}
