/* Terrain from numbers and from images. */
#include "tests/levels/fixture.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

#define CLOSE 1e-4
#define GRID "'heights': [[1, 2, 3], [4, 5, 16]], 'cell': 10"
#define IMAGE_LEVEL "{'terrain': {'heightmap': 'map.png', 'cell': 2, 'min': -10, 'max': 30}}"

TestSuite(level_terrain, .init = folder_enter, .fini = folder_leave);

Test(level_terrain, a_grid_is_centred_runs_north_to_south_and_gives_the_size) {
    sim_level *level = fixture_level("{'terrain': {" GRID "}}");
    cr_expect(level_describe(level)->size[0] == UNITS(20) &&
              level_describe(level)->size[1] == UNITS(10));
    cr_expect_float_eq(fixture_ground(level, -10, -5), 1, CLOSE);
    cr_expect_float_eq(fixture_ground(level, 10, -5), 3, CLOSE);
    cr_expect_float_eq(fixture_ground(level, -10, 5), 4, CLOSE);
    cr_expect_float_eq(fixture_ground(level, 5, 0), (2 + 16) / 2.0, CLOSE, "on the diagonal");
    level_destroy(level);
}

Test(level_terrain, an_offset_is_a_height_a_place_on_the_map_or_both) {
    static const struct {
        const char *text;
        double x, z, height;
    } cases[] = {
        {"{'terrain': {" GRID ", 'offset': -7}}", 0, 5, -2},
        {"{'terrain': {" GRID ", 'offset': [100, 30]}}", 100, 35, 5},
        {"{'terrain': {" GRID ", 'offset': [100, 2, 30]}}", 100, 35, 7},
        {"{'terrain': {'height': -5, 'offset': 1}}", 0, 0, -4},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sim_level *level = fixture_level(cases[i].text);
        cr_expect_float_eq(fixture_ground(level, cases[i].x, cases[i].z), cases[i].height, CLOSE);
        level_destroy(level);
    }
}

Test(level_terrain, a_bad_grid_is_refused_with_its_place) {
    static const char *const cases[][2] = {
        {"{'terrain': {'heights': [[1, 2], [3]], 'cell': 1}}", "heights[1]: must be a list of 2"},
        {"{'terrain': {'heights': [[1, 2]], 'cell': 1}}",
         "heights: must be a list of 2 to 8193 rows"},
        {"{'terrain': {'heights': [[1, 2], [3, null]], 'cell': 1}}",
         "heights[1][1]: must be a number"},
        {"{'terrain': {'heights': [[1, 2], [3, 2e4]], 'cell': 1}}",
         "from -12000 to 12000 m, not 20000"},
        {"{'terrain': {'heights': [[1, 2], [3, 4]]}}", "terrain.cell: is required"},
        {"{'terrain': {'heights': [[1, 2, 3], [3, 4, 5]], 'cell': 4e4}}", "spans 80000 by 40000 m"},
        {"{'terrain': {'height': 1, " GRID "}}", "terrain: takes only one of"},
        {"{'terrain': {'offset': [0, 29000, 0]}}", "terrain.offset: may move it at most"},
        {"{'terrain': -20}", "terrain: must be an object"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_refusal(cases[i][0], cases[i][1]);
    }
}

typedef struct image {
    int depth, colour_type, interlace;
    uint32_t columns, rows;
    int red_shift; /* Added to the red channel alone. */
} image;

static int sample_of(const image *form, uint32_t column, uint32_t row) {
    return (int)((column * 9973 + row * 251 + 1) % (1U << form->depth));
}

/* It carries a gamma and, where it can, transparency, none of which may count. */
static void write_image(const image *form) {
    FILE *file = fopen("map.png", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, form->columns, form->rows, form->depth, form->colour_type,
                 form->interlace, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_gAMA(png, info, 0.3);
    const bool indexed = form->colour_type == PNG_COLOR_TYPE_PALETTE;
    if (indexed) {
        png_color greys[256];
        for (int i = 0; i < 256; i++) {
            greys[255 - i] = (png_color){(png_byte)i, (png_byte)i, (png_byte)i};
        }
        png_set_PLTE(png, info, greys, 256);
        png_set_tRNS(png, info, (png_byte[]){0, 9}, 2, NULL);
    }
    png_write_info(png, info);
    png_set_packing(png);
    const uint32_t channels = png_get_channels(png, info);
    uint8_t *line = malloc(8 * (size_t)form->columns);
    for (uint32_t i = 0, passes = (uint32_t)png_set_interlace_handling(png);
         i < passes * form->rows; i++) {
        uint8_t *out = line;
        for (uint32_t at = 0; at < form->columns * channels; at++) {
            int value = sample_of(form, at / channels, i % form->rows);
            value += at % channels == 0 ? form->red_shift : 0;
            value = channels % 2 == 0 && at % channels == channels - 1 ? 40 : value;
            if (form->depth == 16) {
                *out++ = (uint8_t)(value >> 8);
            }
            *out++ = (uint8_t)(indexed ? 255 - value : value);
        }
        png_write_row(png, line);
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    free(line);
    cr_assert_eq(fclose(file), 0);
}

static void expect_stored_values(const image *form) {
    write_image(form);
    sim_level *level = fixture_level(IMAGE_LEVEL);
    for (uint32_t row = 0; row < form->rows; row++) {
        for (uint32_t column = 0; column < form->columns; column++) {
            const double share = sample_of(form, column, row) / ((1 << form->depth) - 1.0);
            const double ground = fixture_ground(level, 2.0 * column - (form->columns - 1),
                                                 2.0 * row - (form->rows - 1));
            cr_assert_float_eq(ground, -10 + 40 * share, CLOSE, "type %d, %d bits, at (%u, %u)",
                               form->colour_type, form->depth, column, row);
        }
    }
    level_destroy(level);
}

Test(level_terrain, every_kind_of_png_gives_its_stored_values) {
    static const int forms[][2] = {
        {1, PNG_COLOR_TYPE_GRAY},  {4, PNG_COLOR_TYPE_GRAY},       {8, PNG_COLOR_TYPE_GRAY},
        {16, PNG_COLOR_TYPE_GRAY}, {8, PNG_COLOR_TYPE_GRAY_ALPHA}, {8, PNG_COLOR_TYPE_PALETTE},
        {8, PNG_COLOR_TYPE_RGB},   {16, PNG_COLOR_TYPE_RGB_ALPHA},
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        expect_stored_values(&(image){forms[i][0], forms[i][1], PNG_INTERLACE_NONE, 11, 9, 0});
        expect_stored_values(&(image){forms[i][0], forms[i][1], PNG_INTERLACE_ADAM7, 11, 9, 0});
        expect_stored_values(&(image){forms[i][0], forms[i][1], PNG_INTERLACE_ADAM7, 2, 3, 0});
    }
}

Test(level_terrain, an_image_that_holds_no_heights_is_refused_with_the_reason) {
    write_image(&(image){8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, 4, 4, .red_shift = 50});
    expect_refusal(IMAGE_LEVEL, "terrain.heightmap: 'map.png' is in colour at pixel (0, 0)");
    write_image(&(image){8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, 8194, 2, 0});
    expect_refusal(IMAGE_LEVEL, "from 2 to 8193 samples each way, not 8194 by 2");

    write_image(&(image){16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, 40, 40, 0});
    size_t size = 0;
    char *bytes = folder_read("map.png", &size);
    folder_write_bytes("map.png", bytes, size / 2);
    expect_refusal(IMAGE_LEVEL, "is a damaged PNG image: it is cut short");
    bytes[size / 2] ^= 1;
    folder_write_bytes("map.png", bytes, size);
    expect_refusal(IMAGE_LEVEL, "is a damaged PNG image");
    free(bytes);

    folder_write("map.png", "GIF89a and so on");
    expect_refusal(IMAGE_LEVEL, "'map.png' is not a PNG image");
}
