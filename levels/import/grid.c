#include "levels/import/grid.h"

#include "levels/grid/formats.h"
#include "levels/import/terrain/heights.h"
#include "levels/import/terrain/samples.h"
#include "levels/import/terrain/units.h"

#include <math.h>
#include <stdlib.h>

#define TRIAL_WHITE 8192 /* Metres: enough to tell any two 16-bit values apart. */

typedef struct grid_summary {
    heightmap_facts facts;
    double columns, rows; /* After the crop, and before resampling. */
    double span[2];
    double lowest, highest;
} grid_summary;

static decimal to_decimal(double value) {
    return llround(value * (double)DECIMAL_ONE);
}

static bool summarise_file(level_draft *draft, const heightmap_file *file,
                           const heightmap_desc *desc, grid_summary *found) {
    terrain_desc grid = {0};
    sim_problem problem = {0};
    const bool ok = heightmap_read(file, desc, &grid, &found->facts, &problem);
    int32_t lowest = INT32_MAX;
    int32_t highest = INT32_MIN;
    for (size_t i = 0; ok && i < (size_t)grid.columns * grid.rows; i++) {
        lowest = grid.heights[i] < lowest ? grid.heights[i] : lowest;
        highest = grid.heights[i] > highest ? grid.heights[i] : highest;
    }
    free(grid.heights);
    found->columns = draft_real(desc->crop[2], found->facts.columns);
    found->rows = draft_real(desc->crop[3], found->facts.rows);
    found->span[0] = (grid.columns - 1.0) * draft_real(grid.cell, 0);
    found->span[1] = (grid.rows - 1.0) * draft_real(grid.cell, 0);
    found->lowest = ldexp(lowest, -16);
    found->highest = ldexp(highest, -16);
    return ok || draft_fail_option(draft, &problem);
}

static bool check_span(level_draft *draft, const grid_summary *found) {
    const double room = 0.99 * LEVEL_MAX_METRES;
    const double fitting[2] = {fmin(found->columns, floor(room / found->facts.cell_x) + 1),
                               fmin(found->rows, floor(room / found->facts.cell_z) + 1)};
    return draft_check_span(
        draft, found->span, fitting,
        found->facts.units_in_doubt ? "; if its cells are not degrees, give --units metres" : "");
}

static void settle_raw_layout(level_draft *draft, const heightmap_file *file,
                              heightmap_desc *desc) {
    const bool complete = given(desc->bits) && given(desc->columns) && given(desc->byte_order);
    const bool smooth = raw_guess_layout(file, desc);
    if (!complete && given(desc->byte_order)) {
        draft_assume(draft, "rows of %d samples, of %d bits%s (--columns, --bits, --byte-order)",
                     (int)given_or(desc->columns, 0), (int)given_or(desc->bits, 0),
                     desc->bits == 8                 ? ""
                     : desc->byte_order == ORDER_BIG ? ", big-endian"
                                                     : ", little-endian");
    }
    if (desc->flip == FLIP_NONE) {
        draft_assume(draft, "the first row is the northernmost; Unity's is the southernmost unless "
                            "it was flipped on export (--flip vertical)");
    }
    if (!smooth) {
        draft_warn(draft, "the heights look like noise; check --columns, --bits and --byte-order");
    }
}

/* Stretches the values that the image uses, as far as black and white stay within the limits. */
static void choose_heights(level_draft *draft, const grid_summary *found, heightmap_desc *desc) {
    const double low = found->lowest / TRIAL_WHITE;
    const double used = found->highest / TRIAL_WHITE - low;
    const double range = used > 0 ? fmin(DEFAULT_RISE / used, HEIGHT_LIMIT_M / 2.0) : DEFAULT_RISE;
    const double black = DEFAULT_LOWEST - low * range;
    desc->min = to_decimal(black);
    desc->max = to_decimal(black + range);
    draft_assume(
        draft, "the heights run from %g to %.4g m, so black is %g m and white %g m (--min, --max)",
        DEFAULT_LOWEST, DEFAULT_LOWEST + used * range, black, black + range);
}

static bool settle_image(level_draft *draft, const heightmap_file *file, heightmap_desc *desc) {
    if (given(desc->min) != given(desc->max)) {
        return draft_fail(draft, "give both --min and --max, or neither");
    }
    if (file->format == HEIGHTMAP_RAW) {
        settle_raw_layout(draft, file, desc);
    }
    const import_options *options = draft->options;
    desc->cell =
        llround((double)given_or(desc->cell, DEFAULT_CELL) * draft_real(options->grid.scale, 1));
    if (!given(options->grid.cell)) {
        draft_assume(draft, "samples are %s m apart (--cell)", decimal_spell(desc->cell).text);
    }
    heightmap_desc trial = *desc;
    trial.min = 0;
    trial.max = UNITS(TRIAL_WHITE);
    grid_summary found;
    if (!summarise_file(draft, file, &trial, &found) || !check_span(draft, &found)) {
        return false;
    }
    if (!given(desc->min)) {
        choose_heights(draft, &found, desc);
    }
    desc->min = llround((double)desc->min * draft_real(options->grid.height_scale, 1));
    desc->max = llround((double)desc->max * draft_real(options->grid.height_scale, 1));
    return (llabs(desc->min) <= UNITS(HEIGHT_LIMIT_M) &&
            llabs(desc->max) <= UNITS(HEIGHT_LIMIT_M)) ||
           draft_fail(draft, "--height-scale: puts black or white more than %d m from zero",
                      HEIGHT_LIMIT_M);
}

/* Puts what a .prj says into the keys that a level has, so that the server needs no .prj. */
static bool apply_prj(level_draft *draft, const heightmap_file *file, heightmap_desc *desc) {
    heightmap_facts header = {0};
    sim_problem problem = {0};
    projection_facts projection = {0};
    if (!esri_read(file, desc, NULL, &header, &problem)) {
        return draft_fail_option(draft, &problem);
    }
    if (!units_read_prj(draft, header.middle, &projection)) {
        return false;
    }
    const double factor = units_height_factor(draft, &projection);
    desc->height_scale = factor != 1 ? to_decimal(factor) : desc->height_scale;
    if (projection.known && !given(desc->cell)) {
        const bool in_feet = projection.map_unit == METRES_PER_FOOT;
        const double unit = projection.geographic ? globe_degree_at(header.middle[1]).north
                            : in_feet             ? METRES_PER_FOOT
                                                  : 1;
        const decimal scale =
            to_decimal(draft_real(desc->scale, 1) * projection.metres.north / unit);
        desc->units = projection.geographic ? UNITS_DEGREES : in_feet ? UNITS_FEET : UNITS_METRES;
        desc->scale = scale != DECIMAL_ONE ? scale : UNSET;
        return units_settle(draft, &projection, UNITS_METRES, header.middle[1]);
    }
    return true;
}

static bool settle_ascii(level_draft *draft, const heightmap_file *file, heightmap_desc *desc) {
    grid_summary found;
    if (!apply_prj(draft, file, desc) || !summarise_file(draft, file, desc, &found) ||
        !check_span(draft, &found)) {
        return false;
    }
    const heightmap_facts *facts = &found.facts;
    if (!given(desc->units) && !given(desc->cell)) {
        desc->units = facts->units;
        draft_assume(draft, "the cell size is in %s, which makes cells %.4g by %.4g m (--units)",
                     facts->units == UNITS_DEGREES ? "degrees" : "metres", facts->cell_x,
                     facts->cell_z);
    }
    if (facts->empty_cells > 0 && !given(desc->no_data)) {
        draft_assume(draft,
                     "%u cells with no data are as high as the nearest that has some (--no-data)",
                     (unsigned)facts->empty_cells);
    }
    return true;
}

/* Refuses an option that the format would ignore. Options that are missing get defaults later. */
static bool check_options(level_draft *draft, heightmap_format format, const heightmap_desc *desc) {
    const sim_schema *schema = heightmap_desc_schema();
    bool ok = true;
    for (const sim_field *key = schema->fields; key < schema->fields + schema->field_count; key++) {
        sim_problem problem = {0};
        ok &= !given(*field_values(key, desc)) ||
              heightmap_check_key(format, desc, key, &problem) ||
              draft_fail_option(draft, &problem);
    }
    if (draft->options->encoding != ENCODING_NONE) {
        ok = draft_fail(draft, "--encoding: is only for an image with 8 bits of each colour");
    }
    return (!draft->options->roles || draft_fail(draft, "--as: is only for Tiled maps")) && ok;
}

static void put_settings(level_draft *draft, const heightmap_desc *desc) {
    const sim_schema *schema = heightmap_desc_schema();
    for (const sim_field *key = schema->fields; key < schema->fields + schema->field_count; key++) {
        const int64_t *values = field_values(key, desc);
        if (values[0] == field_default(key)) {
            continue;
        }
        if (key->kind == FIELD_CHOICE) {
            draft_put_text(draft, draft->terrain, key->name, key->choices[values[0]]);
        } else if (key->count == 1) {
            draft_put_number(draft, draft->terrain, key->name,
                             key->kind == FIELD_WHOLE ? (double)values[0]
                                                      : draft_real(values[0], 0));
        } else {
            cJSON *list = draft_put(draft, draft->terrain, key->name, cJSON_CreateArray());
            for (uint32_t i = 0; i < key->count; i++) {
                draft_put_number(draft, list, NULL, draft_real(values[i], 0));
            }
        }
    }
}

/* No key of a level deepens its sea, so the level gets a heightmap of its own. */
static bool write_deepened(level_draft *draft, const heightmap_file *file,
                           const heightmap_desc *desc) {
    terrain_desc grid = {0};
    heightmap_facts facts;
    sim_problem problem = {0};
    const bool ok = heightmap_read(file, desc, &grid, &facts, &problem)
                        ? heights_write(draft, &grid)
                        : draft_fail_option(draft, &problem);
    free(grid.heights);
    return ok;
}

bool import_grid(level_draft *draft, const heightmap_file *file) {
    heightmap_desc desc = draft->options->grid;
    const bool ascii = file->format == HEIGHTMAP_ESRI;
    if (!ascii) {
        desc.scale = desc.height_scale = UNSET; /* They go into `cell`, `min` and `max`. */
    }
    if (!check_options(draft, file->format, &desc) ||
        !(ascii ? settle_ascii(draft, file, &desc) : settle_image(draft, file, &desc))) {
        return false;
    }
    if (draft->options->sea_depth > 0) {
        return write_deepened(draft, file, &desc);
    }
    if (!given(draft->options->sea_level)) {
        draft_assume(draft, "the sea is at a height of 0 (--sea-level)");
    }
    put_settings(draft, &desc);
    return true;
}
