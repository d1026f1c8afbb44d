/* `truewake bench level`: how the time and memory of reading a level grow with its source. */
#include "levels/import/external/run.h"
#include "tools/cli/bench/process/child.h"
#include "tools/cli/bench/verdict.h"
#include "tools/cli/print.h"

#include <math.h>
#include <string.h>

#define GROWTH 10
#define MOST_ROUNDS 4

extern const cli_command cli_level_check, cli_level_import;

typedef struct level_settings {
    bool check;
} level_settings;

static const cli_option options[] = {
    {"--check", NULL, "Fail if a target is missed", CLI_INTO(level_settings, check)},
};

/* ---- Sources, each a square with `side` things along it ---- */

/* Islands in a sea, from -20 to 10 m. */
static double height_at(int column, int row) {
    return 15 * sin(column / 40.0) * sin(row / 31.0) - 5;
}

static void write_raw(FILE *out, int side) {
    for (int i = 0; i < side * side; i++) {
        const int value = (int)((height_at(i % side, i / side) + 20) * 2000);
        (void)fputc(value & 0xff, out);
        (void)fputc(value >> 8, out);
    }
}

static void put_word(FILE *out, uint32_t word) {
    for (int shift = 0; shift < 32; shift += 8) {
        (void)fputc((int)(word >> shift & 0xff), out);
    }
}

static void write_floats(FILE *out, int side) {
    for (int i = 0; i < side * side; i++) {
        const float height = (float)height_at(i % side, i / side);
        uint32_t word = 0;
        memcpy(&word, &height, sizeof word);
        put_word(out, word);
    }
}

/* The floats as one strip, after a directory of tags that each have one 32-bit value. */
static void write_tiff(FILE *out, int side) {
    enum {
        TAGS = 7,
        LONG_VALUE = 4,
        SAMPLES_AT = 8 + 2 + 12 * TAGS + 4,
    };
    const uint32_t length = (uint32_t)side;
    /* Width, height, bits, grey, the strip's place and size, and floats. */
    const uint32_t tags[TAGS][2] = {{256, length}, {257, length},     {258, 32},
                                    {262, 1},      {273, SAMPLES_AT}, {279, 4 * length * length},
                                    {339, 3}};
    (void)fprintf(out, "II*%c", 0);
    put_word(out, 8);
    (void)fprintf(out, "%c%c", TAGS, 0);
    for (size_t i = 0; i < TAGS; i++) {
        put_word(out, tags[i][0] | LONG_VALUE << 16);
        put_word(out, 1);
        put_word(out, tags[i][1]);
    }
    put_word(out, 0);
    write_floats(out, side);
}

/* Ragged islands of 100 corners, 200 m apart. */
static void write_coast(FILE *out, int side) {
    (void)fputs("{\"type\": \"MultiPolygon\", \"coordinates\": [", out);
    for (int island = 0; island < side * side; island++) {
        const int east = island % side * 200, north = island / side * 200;
        for (int i = 0; i < 100; i++) {
            const double turn = i * 0.0628, radius = 60 + 15 * sin(7 * turn + island);
            (void)fprintf(out, "%s[%.2f,%.2f]", i > 0 ? "," : "[[", east + radius * cos(turn),
                          north + radius * sin(turn));
        }
        (void)fputs(island + 1 < side * side ? "]],\n" : "]]]}", out);
    }
}

static void write_ascii(FILE *out, int side) {
    (void)fprintf(out, "ncols %d\nnrows %d\nxllcorner 0\nyllcorner 0\ncellsize 2\n", side, side);
    for (int i = 0; i < side * side; i++) {
        (void)fprintf(out, "%.2f%c", height_at(i % side, i / side), (i + 1) % side ? ' ' : '\n');
    }
}

static void write_heights(FILE *out, int side) {
    (void)fputs("{\"terrain\": {\"cell\": 2, \"heights\": [[", out);
    for (int i = 0; i < side * side; i++) {
        (void)fprintf(out, "%s%.2f",
                      i == 0     ? ""
                      : i % side ? ","
                                 : "],\n[",
                      height_at(i % side, i / side));
    }
    (void)fputs("]]}}", out);
}

static void write_places(FILE *out, int side, const char *keys, int east) {
    for (int i = 0; i < side * side; i++) {
        (void)fprintf(out, "{\"name\": \"n%d\", %s: [%d, 0, %d]},\n", i, keys, i % side * 20 + east,
                      i / side * 20);
    }
}

static void write_harbour(FILE *out, int side) {
    (void)fputs("{\"water\": [{}], \"size\": [20000, 20000], \"solids\": [", out);
    write_places(out, side, "\"size\": [2, 2, 2], \"center\"", 0);
    (void)fputs("], \"boats\": [", out);
    write_places(out, side, "\"class\": \"dinghy\", \"at\"", 10);
    (void)fputs("]}", out);
}

static void open_map(FILE *out, int side) {
    (void)fprintf(
        out, "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' tileheight='16'>",
        side, side);
}

static void write_tiles(FILE *out, int side) {
    open_map(out, side);
    (void)fprintf(out, "<layer name='land' width='%d' height='%d'><data encoding='csv'>", side,
                  side);
    for (int i = 0; i < side * side; i++) {
        (void)fprintf(out, "%s%d", i > 0 ? "," : "", height_at(i % side, i / side) > 0);
    }
    (void)fputs("</data></layer></map>", out);
}

static void write_objects(FILE *out, int side) {
    open_map(out, 4 * side);
    (void)fputs("<objectgroup name='solids'>", out);
    for (int i = 0; i < side * side; i++) {
        (void)fprintf(out, "<object name='rock' x='%d' y='%d' width='8' height='8'/>\n",
                      i % side * 64, i / side * 64);
    }
    (void)fputs("</objectgroup></map>", out);
}

typedef struct level_source {
    const char *file, *summary;
    void (*write)(FILE *out, int side);
    int side; /* Of the larger. */
    bool imported, needs_importers;
} level_source;

static const level_source sources[] = {
    {"grid.r16", "a RAW heightmap of 4,097 samples each way", write_raw, 4097, true, false},
    {"grid.asc", "an ASCII grid of 4,097", write_ascii, 4097, true, false},
    {"grid.r32", "a RAW file of floats, of 4,097", write_floats, 4097, true, false},
    {"grid.tif", "a TIFF of floats, of 4,097", write_tiff, 4097, true, true},
    {"coast.geojson", "a coast of 10,000 islands and a million corners", write_coast, 100, true,
     false},
    {"heights.json", "a level with 2,000 heights each way", write_heights, 2000, false, false},
    {"harbour.json", "a level with 62,500 boats and as many solids", write_harbour, 250, false,
     false},
    {"tiles.tmx", "a map of 2,000 tiles each way", write_tiles, 2000, true, false},
    {"objects.tmx", "a map of 62,500 objects", write_objects, 250, true, false},
};

/* ---- Measuring ---- */

static bool read_source(const level_source *source, int side, bench_child *child) {
    FILE *out = fopen(source->file, "wb");
    if (out != NULL) {
        source->write(out, side);
    }
    if (out == NULL || fclose(out) != 0) {
        print_error("%s: cannot write it in the temporary folder", source->file);
        return false;
    }
    *child = source->imported ? CHILD_COMMAND("import", cli_level_import, source->file, "--force",
                                              "-o", "out.json")
                              : CHILD_COMMAND("check", cli_level_check, source->file);
    return child_wait(child);
}

/* Work that grows just as the input does is at the target, so a miss may be only a busy machine.
 * Both sizes are then read again, and each keeps its least time. */
static bool read_both(const level_source *source, bench_child *small, bench_child *large) {
    double least[2] = {INFINITY, INFINITY};
    for (int round = 0; round == 0 || (round < MOST_ROUNDS && least[1] > GROWTH * least[0]);
         round++) {
        if (!read_source(source, (int)lround(source->side / sqrt(GROWTH)), small) ||
            !read_source(source, source->side, large)) {
            return false;
        }
        small->seconds = least[0] = fmin(least[0], small->seconds);
        large->seconds = least[1] = fmin(least[1], large->seconds);
    }
    return true;
}

static cli_status measure(const void *context) {
    bench_verdict verdict = {.json = ((const cli_context *)context)->json};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        const level_source *source = &sources[i];
        if (source->needs_importers && !importers_are_there()) {
            print_error("%s is skipped until `make importers` is run", source->file);
            continue;
        }
        bench_child small, large;
        if (!read_both(source, &small, &large)) {
            return CLI_BAD_INPUT;
        }
        verdict_begin(&verdict, source->file, source->summary);
        verdict_note(&verdict, "seconds", large.seconds);
        verdict_note(&verdict, "mb", large.megabytes);
        verdict_judge(&verdict, "time_to_a_tenth", large.seconds / small.seconds, TIMES_AT_MOST,
                      GROWTH);
        verdict_judge(&verdict, "memory_to_a_tenth", large.megabytes / small.megabytes,
                      TIMES_AT_MOST, GROWTH);
    }
    return verdict.missed ? CLI_CHECK_FAILED : CLI_OK;
}

static cli_status run(const cli_context *context, const void *given) {
    const level_settings *settings = given;
    const cli_status status = child_in_scratch(measure, context);
    return status == CLI_CHECK_FAILED && !settings->check ? CLI_OK : status;
}

const cli_command cli_bench_level = {
    .name = "bench level",
    .summary = "Measure how reading a level grows with its size",
    CLI_OPTIONS(level_settings, options),
    .run = run,
};
