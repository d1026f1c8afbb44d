/* `truewake level import`: a level from a heightmap, a survey, a coast or a Tiled map. */
#include "levels/import/import.h"
#include "levels/json/record.h"
#include "levels/text/number.h"
#include "net/record/chunk.h"
#include "tools/cli/level/rectangle.h"
#include "tools/cli/level/summary.h"
#include "tools/cli/print.h"

#include <stdlib.h>
#include <string.h>

/* Options that stand for keys of a level's terrain stay text, to be read by that table. */
/* clang-format off */
#define TERRAIN_OPTIONS(X) \
    X(cell,         "--cell",         "M",       "Metres between samples (2, or the file's own), or across a tile (10)") \
    X(scale,        "--scale",        "FACTOR",  "Multiplies distances on the map") \
    X(crop,         "--crop",         "X,Y,W,H", "The part to take, from the north-west: samples, tiles, or metres of a coast") \
    X(min,          "--min",          "M",       "The height of black, or of the sea bed of a coast or a tile map") \
    X(max,          "--max",          "M",       "The height of white, or of the land of a coast or a tile map") \
    X(height_scale, "--height-scale", "FACTOR",  "Multiplies heights: 0.3048 for feet, -1 for depths") \
    X(flip,         "--flip",         "WAY",     "vertical, horizontal or both") \
    X(columns,      "--columns",      "N",       "RAW: the samples in a row") \
    X(bits,         "--bits",         "N",       "RAW: 8, 16 or 32") \
    X(byte_order,   "--byte-order",   "ORDER",   "RAW: little or big") \
    X(units,        "--units",        "UNITS",   "Surveys and coasts: coordinates are in metres, degrees or feet") \
    X(no_data,      "--no-data",      "M",       "The height of cells that have none, in place of the nearest cell's")

#define AS_MEMBER(key, ...) const char *key;
#define AS_OPTION(key, flag, value, help) {flag, value, help, CLI_INTO(import_settings, key)},

typedef struct import_settings {
    const char *input, *output, *name, *class, *roles, *sea_level, *sea_depth, *encoding;
    TERRAIN_OPTIONS(AS_MEMBER)
    bool force;
} import_settings;

static const cli_option options[] = {
    {"FILE", NULL, "A PNG, GeoTIFF, .hgt, BMP, EXR, RAW or ASCII grid; a coast in GeoJSON; or a Tiled map", CLI_INTO(import_settings, input), .required = true},
    {"--output", "LEVEL", "The level's file to write", CLI_INTO(import_settings, output), .required = true, .alias = "-o"},
    {"--force", NULL, "Replace files that exist", CLI_INTO(import_settings, force)},
    {"--name", "TEXT", "The level's name, in place of the file's", CLI_INTO(import_settings, name)},
    {"--class", "CLASS", "The stock class that players start in", CLI_INTO(import_settings, class)},
    {"--sea-level", "M", "The height of the water's surface (0)", CLI_INTO(import_settings, sea_level)},
    {"--sea-depth", "M", "Deepens the sea to this, where a survey has only its surface", CLI_INTO(import_settings, sea_depth)},
    {"--encoding", "KIND", "How an image's colours hold heights: terrain-rgb or terrarium", CLI_INTO(import_settings, encoding)},
    TERRAIN_OPTIONS(AS_OPTION)
    {"--as", "NAME=ROLE,...", "Tiled: what a layer, a class, a terrain, an object or a tile's id stands for", CLI_INTO(import_settings, roles)},
};
/* clang-format on */

/* As JSON would hold it: a number, a list of them, or else text. */
static cJSON *to_json(const char *text) {
    double values[4];
    if (*number_read(text, '.', values) == '\0') {
        return cJSON_CreateNumber(values[0]);
    }
    return rectangle_parse(text, 1e9, values) ? cJSON_CreateDoubleArray(values, 4)
                                              : cJSON_CreateString(text);
}

static bool read_option(const char *flag, const char *text, const sim_field *field, void *record,
                        level_report *errors) {
    if (!text) {
        return true;
    }
    const json_file command_line = {.report = errors};
    const json_node root = json_root(&command_line);
    cJSON *value = to_json(text);
    const bool ok = value ? json_read_field(&(json_node){&command_line, &root, flag, 0, value},
                                            field, record, NULL)
                          : report_add(errors, "", "", "out of memory");
    cJSON_Delete(value);
    return ok;
}

/* An import takes more than a level's terrain does: wider samples, and parts of larger files. */
static bool read_terrain_option(const char *flag, const char *text, const char *key,
                                heightmap_desc *grid, level_report *errors) {
    sim_field field = *schema_find(heightmap_desc_schema(), key);
    const bool is_bits = strcmp(key, "bits") == 0;
    field.max = is_bits ? 32 : strcmp(key, "crop") == 0 ? UNITS(100000000) : field.max;
    return read_option(flag, text, &field, grid, errors) &&
           (!is_bits || !text || grid->bits == 8 || grid->bits % 16 == 0 ||
            report_add(errors, "", flag, "must be 8, 16 or 32, not %s", text));
}

#define READ_OPTION(key, flag, ...) \
    ok &= read_terrain_option(flag, settings->key, #key, &wanted->grid, errors);

static bool is_recording(const char *path) {
    return source_has_mark(path, 0, TWR_SIGNATURE, TWR_SIGNATURE_SIZE);
}

static bool read_options(const import_settings *settings, import_options *wanted,
                         level_report *errors) {
    *wanted = (import_options){settings->input,          settings->output,
                               settings->name,           settings->class,
                               settings->roles,          .sea_level = UNSET,
                               .force = settings->force, .is_recording = is_recording};
    record_init(heightmap_desc_schema(), &wanted->grid);
    sim_field height = *schema_find(water_desc_schema(), "surface");
    height.offset = 0;
    bool ok = read_option("--sea-level", settings->sea_level, &height, &wanted->sea_level, errors);
    height.min = 0;
    ok &= read_option("--sea-depth", settings->sea_depth, &height, &wanted->sea_depth, errors);
    static const char *const encodings[] = {"none", "terrain-rgb", "terrarium", NULL};
    sim_field choice = *schema_find(heightmap_desc_schema(), "flip");
    choice.offset = 0;
    choice.choices = encodings;
    int64_t encoding = ENCODING_NONE;
    ok &= read_option("--encoding", settings->encoding, &choice, &encoding, errors);
    wanted->encoding = (height_encoding)encoding;
    TERRAIN_OPTIONS(READ_OPTION)
    return ok;
}

static cli_status import(const cli_context *context, const void *given_settings) {
    const import_settings *settings = given_settings;
    import_options wanted;
    import_notes notes = {0};
    sim_level *level =
        read_options(settings, &wanted, &notes.errors) ? level_import(&wanted, &notes) : NULL;
    if (context->json) {
        json_line line = json_line_begin(stdout);
        summary_put_level(&line, level);
        summary_put_lines(&line, "errors", &notes.errors);
        summary_put_lines(&line, "assumed", &notes.assumed);
        summary_put_lines(&line, "warnings", &notes.warnings);
        json_line_end(&line);
    } else if (level) {
        print_line(stdout, "Wrote %s", settings->output);
        summary_print_level(level);
        summary_print_lines("assumed", &notes.assumed);
        summary_print_lines("warning", &notes.warnings);
    }
    const cli_status status = level ? CLI_OK : print_report(&notes.errors);
    level_destroy(level);
    return status;
}

const cli_command cli_level_import = {"level import",
                                      "Make a level from terrain, a coast or a Tiled map",
                                      CLI_OPTIONS(import_settings, options), import};
