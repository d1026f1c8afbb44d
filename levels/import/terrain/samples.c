#include "levels/import/terrain/samples.h"

#include "levels/import/terrain/heights.h"
#include "levels/import/terrain/units.h"

#include <stdlib.h>

#define BRIGHTEST_SHADE 1.05 /* Filters overshoot white a little. */

enum {
    GREY_TOLERANCE = 3
};

typedef struct value_range {
    double lowest, highest;
    size_t holes;
} value_range;

/* A height is `base + factor * value`. */
typedef struct height_scale {
    double base, factor;
} height_scale;

double samples_default_cell(level_draft *draft) {
    const heightmap_desc *desc = &draft->options->grid;
    const double cell =
        draft_real(given_or(desc->cell, DEFAULT_CELL), 0) * draft_real(desc->scale, 1);
    if (!given(desc->cell)) {
        draft_assume(draft, "samples are %g m apart (--cell)", cell);
    }
    return cell;
}

bool samples_check_span(level_draft *draft, const sample_grid *samples, double columns, double rows,
                        const char *more_advice) {
    const double room = 0.99 * LEVEL_MAX_METRES;
    const double span[2] = {(columns - 1) * samples->cell_x, (rows - 1) * samples->cell_z};
    const double fitting[2] = {fmin(columns, floor(room / samples->cell_x) + 1),
                               fmin(rows, floor(room / samples->cell_z) + 1)};
    return draft_check_span(draft, span, fitting, more_advice);
}

bool samples_frame(level_draft *draft, sample_grid *samples) {
    const heightmap_desc *desc = &draft->options->grid;
    sim_problem problem = {0};
    grid_flip(&samples->grid, desc->flip & FLIP_VERTICAL, desc->flip & FLIP_HORIZONTAL);
    if (given(desc->crop[0]) && !grid_crop(&samples->grid, desc->crop, &problem)) {
        return draft_fail_option(draft, &problem);
    }
    samples->cell_x = samples->cell_z = samples_default_cell(draft);
    return samples_check_span(draft, samples, samples->grid.columns, samples->grid.rows, "");
}

/* ---- Colours ---- */

static bool decode_colours(level_draft *draft, sample_grid *samples) {
    const height_encoding encoding = draft->options->encoding;
    for (size_t i = 0; i < samples_count(samples); i++) {
        const float packed = samples_get(samples, i);
        if (!(packed >= 0 && packed <= 0xffffff)) {
            samples_set(samples, i, NAN);
            continue;
        }
        const int colour = (int)packed;
        const int red = colour >> 16, green = colour >> 8 & 0xff, blue = colour & 0xff;
        if (encoding != ENCODING_NONE) {
            const double height = encoding == ENCODING_TERRAIN_RGB ? (colour - 100000) / 10.0
                                                                   : colour / 256.0 - 32768;
            samples_set(samples, i, colour == 0 ? NAN : (float)height);
        } else if (abs(red - green) <= GREY_TOLERANCE && abs(blue - green) <= GREY_TOLERANCE) {
            samples_set(samples, i, (float)(red + green + blue));
        } else {
            return draft_fail(draft, "is in colour at pixel (%zu, %zu); " HEIGHTMAP_COLOUR_ADVICE,
                              i % samples->grid.columns, i / samples->grid.columns);
        }
    }
    samples->form = encoding != ENCODING_NONE ? SAMPLES_HEIGHTS : SAMPLES_SHADES;
    samples->white = encoding != ENCODING_NONE ? 0 : 3 * 255;
    samples->projection.height_unit = encoding != ENCODING_NONE;
    return true;
}

/* ---- Scaling ---- */

static value_range find_range(const sample_grid *samples) {
    value_range range = {INFINITY, -INFINITY, 0};
    for (size_t i = 0; i < samples_count(samples); i++) {
        const float value = samples_get(samples, i);
        if (sample_is_hole(value)) {
            range.holes++;
        } else {
            range.lowest = value < range.lowest ? value : range.lowest;
            range.highest = value > range.highest ? value : range.highest;
        }
    }
    return range;
}

static height_scale stretch(double from_low, double from_high, double to_low, double to_high) {
    const double factor = from_high > from_low ? (to_high - to_low) / (from_high - from_low) : 0;
    return (height_scale){to_low - from_low * factor, factor};
}

static height_scale choose_scale(level_draft *draft, const sample_grid *samples,
                                 const value_range *range) {
    const heightmap_desc *desc = &draft->options->grid;
    const bool small =
        samples->form == SAMPLES_NUMBERS && fmax(-range->lowest, range->highest) <= BRIGHTEST_SHADE;
    const double white = small ? 1 : samples->white;
    const double min = draft_real(desc->min, 0), max = draft_real(desc->max, 0);
    height_scale scale;
    if (given(desc->min) && white > 0) {
        scale = stretch(0, white, min, max);
    } else if (given(desc->min)) {
        scale = stretch(range->lowest, range->highest, min, max);
        draft_assume(draft, "--min is for its lowest value, %g, and --max for its highest, %g",
                     range->lowest, range->highest);
    } else if (small || samples->form == SAMPLES_SHADES) {
        scale =
            stretch(range->lowest, range->highest, DEFAULT_LOWEST, DEFAULT_LOWEST + DEFAULT_RISE);
        draft_assume(draft,
                     "the heights run from %g to %.4g m, so black is %g m and white %g m (--min, "
                     "--max)",
                     DEFAULT_LOWEST, scale.base + scale.factor * range->highest, scale.base,
                     scale.base + scale.factor * white);
    } else {
        return (height_scale){0, units_height_factor(draft, &samples->projection)};
    }
    const double factor = draft_real(desc->height_scale, 1);
    return (height_scale){scale.base * factor, scale.factor * factor};
}

static bool check_heights(level_draft *draft, const value_range *range, height_scale scale) {
    const double low = scale.base + scale.factor * range->lowest;
    const double high = scale.base + scale.factor * range->highest;
    return fmax(fabs(low), fabs(high)) <= HEIGHT_LIMIT_M ||
           draft_fail(draft,
                      "has heights from %.7g to %.7g m, but they must lie within %d m of zero; %s",
                      fmin(low, high), fmax(low, high), HEIGHT_LIMIT_M,
                      draft->options->encoding != ENCODING_NONE
                          ? "is that its --encoding?"
                          : "give --height-scale, or --min and --max");
}

bool samples_to_heightmap(level_draft *draft, sample_grid *samples) {
    if (samples->form != SAMPLES_COLOURS && draft->options->encoding != ENCODING_NONE) {
        return draft_fail(draft, "--encoding: is only for an image with 8 bits of each colour");
    }
    if (samples->form == SAMPLES_COLOURS && !decode_colours(draft, samples)) {
        return false;
    }
    const value_range range = find_range(samples);
    if (range.holes == samples_count(samples)) {
        return draft_fail(draft, "has no data in any cell");
    }
    const height_scale scale = choose_scale(draft, samples, &range);
    if (!check_heights(draft, &range, scale)) {
        return false;
    }
    const decimal no_data = draft->options->grid.no_data;
    const int32_t hole = given(no_data) ? (int32_t)decimal_to_fixed(no_data, 16) : GRID_GAP;
    for (size_t i = 0; i < samples_count(samples); i++) {
        const float value = samples_get(samples, i);
        samples->grid.heights[i] =
            sample_is_hole(value) ? hole
                                  : (int32_t)lround((scale.base + scale.factor * value) * 65536);
    }
    const bool fills = range.holes > 0 && !given(no_data);
    if (fills) {
        draft_assume(draft,
                     "%zu cells with no data are as high as the nearest that has some (--no-data)",
                     range.holes);
    }
    sim_problem problem = {0};
    return ((!fills || grid_fill_gaps(&samples->grid, &problem)) &&
            grid_make_square(&samples->grid, samples->cell_x, samples->cell_z, &problem))
               ? heights_write(draft, &samples->grid)
               : draft_fail_option(draft, &problem);
}
