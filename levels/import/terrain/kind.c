#include "levels/import/terrain/kind.h"

#include "levels/grid/formats.h"
#include "levels/import/terrain/readers.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_named(const import_options *options, const char *ending) {
    const char *dot = strrchr(options->input, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static bool starts_with(const heightmap_file *file, const char *mark, size_t size) {
    return file->size >= size && memcmp(file->bytes, mark, size) == 0;
}

/* Zero bytes are passed over, so that it finds ASCII in any encoding. */
static bool mentions(const heightmap_file *file, const char *word) {
    const char *next = word;
    for (size_t i = 0; i < file->size && *next; i++) {
        const char byte = (char)file->bytes[i];
        next = byte == 0 ? next : byte == *next ? next + 1 : word + (byte == *word);
    }
    return !*next;
}

static bool is_raster(const import_options *options, const heightmap_file *file) {
    return starts_with(file, "II*\0", 4) || starts_with(file, "MM\0*", 4) ||
           starts_with(file, "II+\0", 4) || starts_with(file, "MM\0+", 4) ||
           starts_with(file, "BM", 2) || is_named(options, ".tif") || is_named(options, ".tiff") ||
           is_named(options, ".bmp") || is_named(options, ".hgt");
}

static bool is_coast(const import_options *options, const heightmap_file *file) {
    return is_named(options, ".geojson") ||
           (!mentions(file, "tilewidth") && !mentions(file, "<map") &&
            (mentions(file, "\"coordinates\"") || mentions(file, "\"FeatureCollection\"")));
}

terrain_kind terrain_kind_of(const import_options *options, const heightmap_file *file) {
    const bool unknown = file->format == HEIGHTMAP_UNKNOWN;
    if (unknown && (is_named(options, ".r32") || is_named(options, ".f32"))) {
        return TERRAIN_WIDE_RAW;
    }
    if (file->format == HEIGHTMAP_RAW) {
        const bool open = !given(options->grid.bits) && !given(file->named_bits);
        return options->grid.bits == 32 || (open && wide_raw_detect(file)) ? TERRAIN_WIDE_RAW
                                                                           : TERRAIN_NONE;
    }
    if (file->format == HEIGHTMAP_PNG && options->encoding != ENCODING_NONE) {
        return TERRAIN_ENCODED_PNG;
    }
    if (!unknown) {
        return TERRAIN_NONE;
    }
    if (is_raster(options, file)) {
        return TERRAIN_RASTER;
    }
    if (starts_with(file, "v/1\x01", 4) || is_named(options, ".exr")) {
        return TERRAIN_EXR;
    }
    return is_coast(options, file) ? TERRAIN_COAST : TERRAIN_NONE;
}

static bool read_encoded_png(level_draft *draft, const heightmap_file *file, sample_grid *samples) {
    sim_problem problem = {0};
    if (!png_file_read_colours(file, &samples->grid, &problem)) {
        return draft_fail_option(draft, &problem);
    }
    samples->form = SAMPLES_COLOURS;
    for (size_t i = 0; i < samples_count(samples); i++) {
        const int32_t colour = samples->grid.heights[i];
        samples_set(samples, i, colour == GRID_GAP ? NAN : (float)colour);
    }
    return samples_frame(draft, samples);
}

#define ANY_SAMPLES " cell scale crop flip height_scale no_data sea_depth "

bool import_terrain(level_draft *draft, terrain_kind kind, heightmap_file *file) {
    static const struct {
        const char *noun, *options;
    } kinds[] = {
        [TERRAIN_RASTER] = {"a GeoTIFF, .hgt or BMP file", ANY_SAMPLES "min max units encoding "},
        [TERRAIN_EXR] = {"an EXR image", ANY_SAMPLES "min max "},
        [TERRAIN_WIDE_RAW] = {"a RAW file", ANY_SAMPLES "min max columns bits byte_order "},
        [TERRAIN_ENCODED_PNG] = {"an image with an --encoding", ANY_SAMPLES "encoding "},
        [TERRAIN_COAST] = {"a coast", " cell scale crop min max units "},
    };
    if (!draft_allow_options(draft, kinds[kind].noun, kinds[kind].options)) {
        return false;
    }
    if (kind == TERRAIN_COAST) {
        return import_coast(draft, file);
    }
    if (given(draft->options->grid.min) != given(draft->options->grid.max)) {
        return draft_fail(draft, "give both --min and --max, or neither");
    }
    sample_grid samples = {0};
    bool ok = kind == TERRAIN_WIDE_RAW      ? wide_raw_read(draft, file, &samples)
              : kind == TERRAIN_ENCODED_PNG ? read_encoded_png(draft, file, &samples)
                                            : true;
    free(file->bytes); /* The other two are read by truewake-importers, from the file. */
    file->bytes = NULL;
    ok = kind == TERRAIN_RASTER ? raster_read(draft, &samples)
         : kind == TERRAIN_EXR  ? exr_image_read(draft, &samples)
                                : ok;
    ok = ok && samples_to_heightmap(draft, &samples);
    free(samples.grid.heights);
    return ok;
}
