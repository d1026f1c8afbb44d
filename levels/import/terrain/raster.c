/* The images that truewake-importers reads: GeoTIFF, .hgt, BMP and EXR. */
#include "levels/import/external/run.h"
#include "levels/import/terrain/readers.h"
#include "levels/import/terrain/units.h"
#include "levels/json/text.h"

#include <stdlib.h>

#define SMALLEST_CELL 0.05

enum {
    RASTER_MAX_SIDE = 32768, /* Of the part that is read. */
    RESULT_MAX_MIB = 257,    /* The largest grid, in floats. */
};

/* In samples, after the flip. */
typedef struct window {
    double column, row, columns, rows;
} window;

static bool read_facts(level_draft *draft, raster_facts *facts) {
    const heightmap_desc *desc = &draft->options->grid;
    const json_digits flip = json_spell_number((double)desc->flip);
    json_digits middle[2];
    for (int i = 0; i < 2; i++) {
        middle[i] =
            json_spell_number(draft_real(desc->crop[i], -1) + draft_real(desc->crop[i + 2], 0) / 2);
    }
    sim_problem problem = {0};
    return units_ask((const char *const[]){"raster-facts", draft->options->input, flip.text,
                                           middle[0].text, middle[1].text, NULL},
                     facts, sizeof *facts, &problem) ||
           draft_fail_option(draft, &problem);
}

static bool choose_window(level_draft *draft, const raster_facts *facts, window *part) {
    const decimal *crop = draft->options->grid.crop;
    *part = (window){draft_real(crop[0], 0), draft_real(crop[1], 0),
                     draft_real(crop[2], facts->columns), draft_real(crop[3], facts->rows)};
    sim_problem problem = {0};
    if (given(crop[0]) && !grid_check_crop(crop, facts->columns, facts->rows, &problem)) {
        return draft_fail_option(draft, &problem);
    }
    return fmin(part->columns, part->rows) >= 2 ||
           draft_fail(draft, "must have at least 2 samples each way, not %.0f by %.0f",
                      part->columns, part->rows);
}

static bool measure_cells(level_draft *draft, raster_facts *facts, sample_grid *samples) {
    const heightmap_desc *desc = &draft->options->grid;
    if (!facts->placed && given(desc->units)) {
        return draft_fail(draft, "--units: has no meaning for an image with no coordinates");
    }
    if (facts->placed && !facts->projection.known) {
        projection_facts beside = {0};
        if (!units_read_prj(draft, facts->place, &beside)) {
            return false;
        }
        const double own_height_unit = facts->projection.height_unit;
        facts->projection = beside;
        facts->projection.height_unit = own_height_unit != 0 ? own_height_unit : beside.height_unit;
    }
    if (!facts->placed || given(desc->cell)) {
        samples->cell_x = samples->cell_z = samples_default_cell(draft);
        return true;
    }
    const bool like_degrees = fabs(facts->place[0]) <= 360 && fabs(facts->place[1]) < 90 &&
                              facts->step[1] < SMALLEST_CELL;
    if (!units_settle(draft, &facts->projection, like_degrees ? UNITS_DEGREES : UNITS_METRES,
                      facts->place[1])) {
        return false;
    }
    samples->cell_x = draft_real(desc->scale, 1) * facts->step[0] * facts->projection.metres.east;
    samples->cell_z = draft_real(desc->scale, 1) * facts->step[1] * facts->projection.metres.north;
    draft_assume(draft, "its cells are %.4g by %.4g m (--cell)", samples->cell_x, samples->cell_z);
    if (fabs(facts->up_bearing) >= 0.5) {
        draft_assume(draft, "its grid is turned, so the level's north is the map's bearing of %.0f",
                     fmod(facts->up_bearing + 360, 360));
    }
    return (fmin(samples->cell_x, samples->cell_z) > 1e-6 &&
            fmax(samples->cell_x, samples->cell_z) < 1e9) ||
           draft_fail(draft, "has cells of %g by %g m, which cannot be right; give --cell",
                      samples->cell_x, samples->cell_z);
}

/* Advice on a crop must hold at the crop's own latitude, where a degree may be wider. */
static bool check_size(level_draft *draft, const raster_facts *facts, const sample_grid *samples,
                       const window *part) {
    double widest = samples->cell_x;
    if (facts->projection.geographic && !given(draft->options->grid.cell)) {
        const double middle = facts->place[1], top = middle + facts->step[1] * part->rows / 2;
        const double nearest = fmax(fmin(top, middle), fmin(0, fmax(top, middle)));
        widest *= globe_degree_at(nearest).east / globe_degree_at(middle).east;
    }
    const double room = 0.99 * LEVEL_MAX_METRES;
    const double fitting[2] = {
        fmin(fmin(part->columns, RASTER_MAX_SIDE), floor(room / widest) + 1),
        fmin(fmin(part->rows, RASTER_MAX_SIDE), floor(room / samples->cell_z) + 1)};
    if (fmax(part->columns, part->rows) > RASTER_MAX_SIDE) {
        return draft_fail(draft,
                          "has %.0f by %.0f samples, but at most %d each way are read; take a part "
                          "such as --crop %.0f,%.0f,%.0f,%.0f",
                          part->columns, part->rows, RASTER_MAX_SIDE, part->column, part->row,
                          fitting[0], fitting[1]);
    }
    const double span[2] = {(part->columns - 1) * samples->cell_x,
                            (part->rows - 1) * samples->cell_z};
    return draft_check_span(draft, span, fitting, "");
}

/* Takes over `bytes`. */
static bool adopt(level_draft *draft, sample_grid *samples, uint8_t *bytes, size_t size) {
    samples->grid.heights = (int32_t *)(void *)bytes;
    return (size == samples_count(samples) * sizeof(float) && size > 0) ||
           draft_fail(draft, "cannot be read until `make importers` is run again");
}

static bool read_window(level_draft *draft, const raster_facts *facts, window part,
                        sample_grid *samples) {
    const double stride = fmax(ceil(fmax(part.columns, part.rows) / TERRAIN_MAX_SIDE),
                               ceil(SMALLEST_CELL / fmin(samples->cell_x, samples->cell_z) - 1e-6));
    if (fmin(part.columns, part.rows) < 2 * stride) {
        return draft_fail(draft, "is too narrow for its length; take a part with --crop");
    }
    samples->grid.columns = (uint32_t)(part.columns / stride);
    samples->grid.rows = (uint32_t)(part.rows / stride);
    samples->cell_x *= stride;
    samples->cell_z *= stride;
    if (stride > 1) {
        draft_assume(draft, "each %.0f by %.0f samples become one, to fit a level (--crop)", stride,
                     stride);
    }
    const double columns = samples->grid.columns * stride, rows = samples->grid.rows * stride;
    const bool vertical = facts->flip & FLIP_VERTICAL, horizontal = facts->flip & FLIP_HORIZONTAL;
    const json_digits words[] = {
        json_spell_number(horizontal ? facts->columns - part.column - columns : part.column),
        json_spell_number(vertical ? facts->rows - part.row - rows : part.row),
        json_spell_number(columns), json_spell_number(rows), json_spell_number(stride)};
    size_t size = 0;
    sim_problem problem = {0};
    uint8_t *bytes = importers_run(
        (const char *const[]){"raster", draft->options->input, words[0].text, words[1].text,
                              words[2].text, words[3].text, words[4].text, NULL},
        RESULT_MAX_MIB, &size, &problem);
    if (!(bytes ? adopt(draft, samples, bytes, size) : draft_fail_option(draft, &problem))) {
        return false;
    }
    grid_flip(&samples->grid, vertical, horizontal);
    return true;
}

bool raster_read(level_draft *draft, sample_grid *samples) {
    raster_facts facts;
    window part;
    if (!read_facts(draft, &facts) || !choose_window(draft, &facts, &part) ||
        !measure_cells(draft, &facts, samples) || !check_size(draft, &facts, samples, &part)) {
        return false;
    }
    samples->form = facts.form;
    samples->white = facts.white;
    samples->projection = facts.projection;
    return read_window(draft, &facts, part, samples);
}

bool exr_image_read(level_draft *draft, sample_grid *samples) {
    size_t size = 0;
    sim_problem problem = {0};
    uint8_t *bytes = importers_run((const char *const[]){"exr", draft->options->input, NULL},
                                   RESULT_MAX_MIB, &size, &problem);
    if (!bytes) {
        return draft_fail_option(draft, &problem);
    }
    exr_facts facts = {0};
    if (size > sizeof facts) {
        size -= sizeof facts;
        memcpy(&facts, bytes + size, sizeof facts);
    }
    samples->grid.columns = facts.columns;
    samples->grid.rows = facts.rows;
    samples->form = SAMPLES_NUMBERS;
    draft_assume(draft, "the heights are in its channel \"%.63s\"", facts.channel);
    return adopt(draft, samples, bytes, size) && samples_frame(draft, samples);
}
