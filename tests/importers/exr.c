/* EXR images, written here byte by byte and with no compression. */
#include "tests/levels/imported.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    HALF = 1,
    FLOAT = 2,
    COLUMNS = 5,
    ROWS = 3,
};

TestSuite(exr, .init = folder_enter, .fini = imported_leave);

typedef struct exr_file {
    const char *channels; /* A letter each, in order. Only the last holds the heights. */
    int type, tile, side;
    double factor;
    int compression; /* Only as the header claims it. */
} exr_file;

static FILE *out;

static void put(uint64_t value, int size) {
    for (int i = 0; i < size; i++) {
        (void)fputc((int)(value >> 8 * i & 0xff), out);
    }
}

static void put_sample(float value, int type) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put(type == FLOAT ? bits : (bits >> 13) - (112 << 10), 2 * type);
}

static void begin_attribute(const char *name, const char *type, size_t size) {
    (void)fprintf(out, "%s%c%s%c", name, 0, type, 0);
    put(size, 4);
}

static void put_header(const exr_file *file) {
    put(20000630, 4);
    put(file->tile ? 0x202 : 2, 4);
    begin_attribute("channels", "chlist", 18 * strlen(file->channels) + 1);
    for (const char *name = file->channels; *name; name++) {
        put((uint8_t)*name, 2);
        put((uint64_t)file->type, 8);
        put(0x100000001, 8);
    }
    put(0, 1);
    begin_attribute("compression", "compression", 1);
    put((uint64_t)file->compression, 1);
    for (int i = 0; i < 2; i++) {
        begin_attribute(i ? "displayWindow" : "dataWindow", "box2i", 16);
        put(0, 8);
        put((uint64_t)(file->side ? file->side : COLUMNS) - 1, 4);
        put((uint64_t)(file->side ? file->side : ROWS) - 1, 4);
    }
    begin_attribute("lineOrder", "lineOrder", 1);
    put(0, 1);
    begin_attribute("pixelAspectRatio", "float", 4);
    put_sample(1, FLOAT);
    begin_attribute("screenWindowCenter", "v2f", 8);
    put(0, 8);
    begin_attribute("screenWindowWidth", "float", 4);
    put_sample(1, FLOAT);
    if (file->tile) {
        begin_attribute("tiles", "tiledesc", 9);
        put((uint64_t)file->tile * 0x100000001, 8);
        put(0, 1);
    }
    put(0, 1);
}

static void put_chunk(const exr_file *file, int left, int top, int right, int bottom) {
    const size_t channels = strlen(file->channels);
    if (file->tile) {
        put((uint64_t)(left / file->tile), 4);
        put((uint64_t)(top / file->tile), 4);
        put(0, 8);
    } else {
        put((uint64_t)top, 4);
    }
    put((size_t)((right - left) * (bottom - top) * 2 * file->type) * channels, 4);
    for (int row = top; row < bottom; row++) {
        for (size_t channel = 0; channel < channels; channel++) {
            for (int column = left; column < right; column++) {
                const double height = file->factor * (1 + column + COLUMNS * row);
                put_sample(channel + 1 == channels ? (float)height : 1, file->type);
            }
        }
    }
}

static void write_exr(exr_file file) {
    out = fopen("a.exr", "wb");
    cr_assert(out);
    put_header(&file);
    const int width = file.tile ? file.tile : COLUMNS, height = file.tile ? file.tile : 1;
    const int across = (COLUMNS + width - 1) / width,
              count = across * ((ROWS + height - 1) / height);
    const long table = ftell(out);
    long next = table + 8L * count;
    for (int i = 0; i < count; i++) {
        const int left = i % across * width, top = i / across * height;
        (void)fseek(out, table + 8L * i, SEEK_SET);
        put((uint64_t)next, 8);
        (void)fseek(out, next, SEEK_SET);
        put_chunk(&file, left, top, (int)fmin(left + width, COLUMNS),
                  (int)fmin(top + height, ROWS));
        next = ftell(out);
    }
    cr_assert_eq(fclose(out), 0);
}

Test(exr, the_grey_or_red_channel_holds_metres_in_lines_or_tiles) {
    static const exr_file files[] = {{"AY", FLOAT, .factor = 2},
                                     {"R", HALF, .factor = 2},
                                     {"BGR", HALF, .factor = 2},
                                     {"ABGR", HALF, .factor = 2},
                                     {"ABGR", FLOAT, .tile = 2, .factor = 2},
                                     {"AZ", HALF, .tile = 4, .factor = 2}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        write_exr(files[i]);
        IMPORT("a.exr");
        for (uint32_t at = 0; at < COLUMNS * ROWS; at++) {
            cr_assert_eq(imported_sample(at % COLUMNS, at / COLUMNS), 2 * (at + 1), "file %zu", i);
        }
    }
}

Test(exr, values_up_to_one_are_scaled_as_an_image_is) {
    write_exr((exr_file){"AY", FLOAT, .factor = 0.05});
    IMPORT("a.exr");
    expect_within(imported_said(), "from -20.00 to 40.00 m");
    IMPORT("a.exr", "--min", "0", "--max", "200");
    cr_expect_float_eq(imported_sample(4, 2), 150, 0.003);
}

Test(exr, one_that_is_cut_too_large_or_lossy_is_refused) {
    for (off_t size = 400; size > 1; size /= 4) {
        write_exr((exr_file){"AY", FLOAT, .factor = 2});
        cr_assert_eq(truncate("a.exr", size), 0);
        EXPECT_NO_IMPORT("cut short", "a.exr");
    }
    write_exr((exr_file){"Y", FLOAT, .side = 60000});
    EXPECT_NO_IMPORT("from 2 to 8193 samples each way", "a.exr");
    write_exr((exr_file){"Y", FLOAT, .factor = 2, .compression = 6});
    EXPECT_NO_IMPORT("B44", "a.exr");
}
