#include "levels/grid/heightmap.h"

#include "levels/grid/formats.h"
#include "levels/grid/reshape.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const flip_words[] = {"none", "vertical", "horizontal", "both", NULL};
static const char *const order_words[] = {"little", "big", NULL};
static const char *const units_words[] = {"metres", "degrees", "feet", NULL};

RECORD_DEFINE(heightmap_desc, HEIGHTMAP_ROWS)

/* Any byte is a height in a RAW file, so only a file too small for a terrain counts as blank. */
static bool is_empty(const heightmap_file *file) {
    enum {
        SMALL_RAW_BYTES = 16
    };
    return (file->format != HEIGHTMAP_RAW || file->size < SMALL_RAW_BYTES) &&
           text_is_blank(file->bytes, file->size);
}

bool heightmap_open(heightmap_file *file, const source_path *path, sim_problem *problem) {
    static const struct {
        const char *ending;
        heightmap_format format;
        int64_t bits;
    } names[] = {{".png", HEIGHTMAP_PNG, UNSET},
                 {".raw", HEIGHTMAP_RAW, UNSET},
                 {".r16", HEIGHTMAP_RAW, 16},
                 {".r8", HEIGHTMAP_RAW, 8},
                 {".asc", HEIGHTMAP_ESRI, UNSET}};
    *file = (heightmap_file){.named_bits = UNSET};
    const char *dot = strrchr(path->text, '.');
    for (size_t i = 0; dot && i < sizeof names / sizeof *names; i++) {
        if (strcasecmp(dot, names[i].ending) == 0) {
            *file = (heightmap_file){.format = names[i].format, .named_bits = names[i].bits};
        }
    }
    file->bytes = source_read(path, HEIGHTMAP_MAX_MIB, &file->size, problem);
    if (file->bytes && is_empty(file)) {
        free(file->bytes);
        file->bytes = NULL;
        return problem_set(problem, "", "it is empty");
    }
    if (file->bytes && png_file_detect(file->bytes, file->size)) {
        file->format = HEIGHTMAP_PNG;
    } else if (file->bytes && file->format != HEIGHTMAP_RAW &&
               esri_detect(file->bytes, file->size)) {
        file->format = HEIGHTMAP_ESRI;
    }
    return file->bytes != NULL;
}

bool heightmap_check_key(heightmap_format format, const heightmap_desc *desc, const sim_field *key,
                         sim_problem *problem) {
    enum {
        PNG = 1 << HEIGHTMAP_PNG,
        RAW = 1 << HEIGHTMAP_RAW,
        ESRI = 1 << HEIGHTMAP_ESRI,
    };
    static const struct {
        const char *key;
        int allowed, required;
    } rules[] = {
        {"cell", PNG | RAW | ESRI, PNG | RAW},
        {"min", PNG | RAW, PNG | RAW},
        {"max", PNG | RAW, PNG | RAW},
        {"columns", RAW, 0},
        {"bits", RAW, 0},
        {"byte_order", RAW, 0},
        {"units", ESRI, 0},
        {"scale", ESRI, 0},
        {"height_scale", ESRI, 0},
        {"no_data", ESRI, 0},
    };
    static const char *const nouns[] = {"", "a PNG image", "a RAW file", "an ASCII grid"};
    const bool is_given = given(*field_values(key, desc));
    for (size_t i = 0; format != HEIGHTMAP_UNKNOWN && i < sizeof rules / sizeof *rules; i++) {
        if (strcmp(rules[i].key, key->name) == 0 &&
            (is_given ? ~rules[i].allowed : rules[i].required) & 1 << format) {
            return problem_set(problem, key->name, "%s for %s",
                               is_given ? "has no meaning" : "is required", nouns[format]);
        }
    }
    return true;
}

static bool decode(const heightmap_file *file, const heightmap_desc *desc, terrain_desc *grid,
                   heightmap_facts *facts, sim_problem *problem) {
    switch (file->format) {
    case HEIGHTMAP_PNG:
        return png_file_read(file, desc, grid, problem);
    case HEIGHTMAP_RAW:
        return raw_read(file, desc, grid, problem);
    case HEIGHTMAP_ESRI:
        return esri_read(file, desc, grid, facts, problem);
    default:
        return problem_set(problem, "",
                           "is not a PNG image or an ESRI ASCII grid, and is not named .raw, .r16 "
                           "or .r8; `level import` reads more kinds");
    }
}

bool heightmap_read(const heightmap_file *file, const heightmap_desc *desc, terrain_desc *grid,
                    heightmap_facts *facts, sim_problem *problem) {
    const double cell = (double)given_or(desc->cell, DECIMAL_ONE) / (double)DECIMAL_ONE;
    *facts = (heightmap_facts){.cell_x = cell, .cell_z = cell};
    if (!decode(file, desc, grid, facts, problem)) {
        return false;
    }
    facts->columns = grid->columns;
    facts->rows = grid->rows;
    grid_flip(grid, desc->flip & FLIP_VERTICAL, desc->flip & FLIP_HORIZONTAL);
    return (!given(desc->crop[0]) || grid_crop(grid, desc->crop, problem)) &&
           grid_make_square(grid, facts->cell_x, facts->cell_z, problem);
}
