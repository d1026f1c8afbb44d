/* `level import`: PNG, RAW, ASCII grids, coasts and Tiled maps. The first part is the file, and the
 * last is any tileset or template that it names. */
#include "levels/import/import.h"
#include "tests/fuzz/support/fuzz.h"

#include <png.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    SIDE = 6
};

static bool remove_output(const char *name) {
    char path[SOURCE_PATH_CAPACITY];
    snprintf(path, sizeof path, "%s/%s", fuzz_scratch_folder(), name);
    return unlink(path) == 0;
}

void fuzz_run(const fuzz_part *parts, size_t count) {
    static import_notes notes;
    notes.errors.count = notes.assumed.count = notes.warnings.count = 0;
    fuzz_serve_files(parts, count);

    /* Only a RAW file is told by its name, and only it and an image need their heights given. */
    const bool raw = parts[0].data[0] == 0;
    char input[SOURCE_PATH_CAPACITY];
    char output[SOURCE_PATH_CAPACITY];
    snprintf(input, sizeof input, "%s/main%s", fuzz_scratch_folder(), raw ? ".raw" : "");
    snprintf(output, sizeof output, "%s/out.json", fuzz_scratch_folder());
    import_options options = {.input = input, .output = output, .sea_level = UNSET};
    record_init(heightmap_desc_schema(), &options.grid);
    const bool image = png_sig_cmp(parts[0].data, 0, 1) == 0;
    if (raw || image) {
        options.grid.cell = UNITS(10);
    }
    /* An image's size picks its encoding. */
    options.encoding = image ? (height_encoding)(parts[0].size % 3) : ENCODING_NONE;
    if (raw || (image && options.encoding == ENCODING_NONE)) {
        options.grid.min = UNITS(-20);
        options.grid.max = UNITS(10);
    }

    sim_level *level = level_import(&options, &notes);
    const bool wrote_heights = remove_output("out.heights.png");
    FUZZ_REQUIRE((level == NULL) == (notes.errors.count > 0));
    FUZZ_REQUIRE(remove_output("out.json") == (level != NULL) && (level != NULL || !wrote_heights));
    level_destroy(level);
}

static void seed_image(const uint16_t *samples, png_uint_32 format) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = SIDE, .height = SIDE, .format = format};
    uint8_t bytes[1024];
    png_alloc_size_t size = sizeof bytes;
    FUZZ_REQUIRE(png_image_write_to_memory(&image, bytes, &size, 0, samples, 0, NULL));
    seed_put(bytes, size);
    seed_finish();
}

/* The seeds that are text lie in seeds/import/. */
void fuzz_make_seeds(void) {
    uint16_t slope[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        slope[i] = (uint16_t)(i / SIDE * 12000 + i % SIDE * 300);
    }
    seed_put(slope, sizeof slope);
    seed_finish();
    float floats[16 * 16];
    for (int i = 0; i < 16 * 16; i++) {
        floats[i] = (float)(i % 16 * i) / 4;
    }
    seed_put(floats, sizeof floats);
    seed_finish();
    uint16_t colours[SIDE * SIDE * 2];
    for (int variety = 1; variety <= 6; variety++) {
        for (int i = 0; i < SIDE * SIDE * 2; i++) {
            colours[i] = (uint16_t)(i % 2 ? 0xff00 + i % (3 * variety) : 0x8601);
        }
        seed_image(colours, PNG_FORMAT_RGBA);
    }
    seed_image(slope, PNG_FORMAT_GRAY);
    seed_image(slope, PNG_FORMAT_GA);
    seed_image(slope, PNG_FORMAT_LINEAR_Y);
}
