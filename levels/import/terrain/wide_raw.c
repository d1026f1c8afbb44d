/* RAW files of 32 bits: floats, as World Machine and Gaea export them, or unsigned numbers. */
#include "levels/import/terrain/readers.h"

#include <stdlib.h>

enum {
    PROBES = 4096,
    MOST_OBLONG = 8,
    UNLIKE_HALVES = 4096,
};

#define MOSTLY 0.99
#define MOST_ROUGHNESS 3 /* Of the right width: steps down a column, to those along a row. */

typedef struct wide_layout {
    const uint8_t *bytes;
    size_t count;
    bool big_endian, whole;
} wide_layout;

static uint32_t word_at(const wide_layout *layout, size_t index) {
    const uint8_t *at = layout->bytes + 4 * index;
    uint32_t word = 0;
    for (int i = 0; i < 4; i++) {
        word = word << 8 | at[layout->big_endian ? i : 3 - i];
    }
    return word;
}

static float value_at(const wide_layout *layout, size_t index) {
    const uint32_t word = word_at(layout, index);
    float value;
    memcpy(&value, &word, sizeof value);
    return layout->whole ? (float)word : value;
}

static size_t probe_at(uint64_t probe, size_t count) {
    return (size_t)(probe * 2654435761U % count); /* A prime, to fall on every column. */
}

/* Narrower samples can also make likely floats, but then both halves of each are much alike. */
static bool holds_floats(wide_layout layout, bool needs_unlike_halves) {
    double likely = 0, counted = 0, apart = 0;
    layout.whole = false;
    for (uint64_t i = 0; i < PROBES; i++) {
        const uint32_t word = word_at(&layout, probe_at(i, layout.count));
        const float size = fabsf(value_at(&layout, probe_at(i, layout.count)));
        const bool marks_hole = !(size < 1e38F);
        if (word << 1 != 0 && !marks_hole) {
            counted++;
            likely += size > 1e-12F && size < 1e6F;
            apart += abs((int)(word >> 16) - (int)(word & 0xffff));
        }
    }
    return likely >= MOSTLY * counted && (!needs_unlike_halves || apart > UNLIKE_HALVES * counted);
}

bool wide_raw_detect(const heightmap_file *file) {
    const size_t count = file->size / 4;
    return file->size % 4 == 0 && count >= 64 &&
           (holds_floats((wide_layout){file->bytes, count, false, false}, true) ||
            holds_floats((wide_layout){file->bytes, count, true, false}, true));
}

/* The mean step between samples that are `apart`. */
static double roughness(const wide_layout *layout, size_t apart) {
    double sum = 0;
    for (uint64_t i = 0; i < PROBES; i++) {
        const size_t at = probe_at(i, layout->count - apart);
        const double step = fabs((double)value_at(layout, at + apart) - value_at(layout, at));
        sum += step < 1e10 ? step : 0;
    }
    return sum / PROBES;
}

/* A square, or else the smoothest oblong. 0 if none is smooth, as when the file is cut short. */
static size_t guess_columns(const wide_layout *layout) {
    const size_t side = (size_t)llround(sqrt((double)layout->count));
    size_t best = 0;
    double least = INFINITY;
    for (size_t columns = 2; columns <= TERRAIN_MAX_SIDE; columns++) {
        const size_t rows = layout->count / columns;
        if (rows * columns == layout->count && rows >= 2 && rows <= MOST_OBLONG * columns &&
            columns <= MOST_OBLONG * rows) {
            const double score = roughness(layout, columns) / (columns == side ? 2 : 1);
            best = score < least || (score == least && columns == side) ? columns : best;
            least = fmin(score, least);
        }
    }
    return best * best == layout->count || least <= MOST_ROUGHNESS * roughness(layout, 1) ? best
                                                                                          : 0;
}

static void guess_type(wide_layout *layout, int64_t order) {
    layout->big_endian = order == ORDER_BIG;
    if (holds_floats(*layout, false)) {
        return;
    }
    wide_layout other = *layout;
    other.big_endian = true;
    if (!given(order) && holds_floats(other, false)) {
        *layout = other;
        return;
    }
    layout->whole = other.whole = true;
    layout->big_endian |= !given(order) && 2 * roughness(&other, 1) < roughness(layout, 1);
}

bool wide_raw_read(level_draft *draft, const heightmap_file *file, sample_grid *samples) {
    const heightmap_desc *desc = &draft->options->grid;
    wide_layout layout = {.bytes = file->bytes, .count = file->size / 4};
    if (given_or(desc->bits, 32) != 32) {
        return draft_fail(draft, "--bits: must be 32 for a file of this name; or name it .raw");
    }
    if (layout.count < 4 || file->size % (4 * (size_t)given_or(desc->columns, 1)) != 0) {
        return draft_fail(draft,
                          "has %zu bytes, which are not whole rows of 32-bit samples; is it "
                          "cut short?",
                          file->size);
    }
    guess_type(&layout, desc->byte_order);
    const size_t columns = given(desc->columns) ? (size_t)desc->columns : guess_columns(&layout);
    if (columns == 0) {
        return draft_fail(draft,
                          "has %zu samples of 32 bits, which make neither a square nor a smooth "
                          "oblong; it is cut short, or needs --columns",
                          layout.count);
    }
    sim_problem problem = {0};
    if (!grid_allocate(&samples->grid, columns, layout.count / columns, &problem)) {
        return draft_fail_option(draft, &problem);
    }
    for (size_t i = 0; i < layout.count; i++) {
        samples_set(samples, i, value_at(&layout, i));
    }
    samples->form = layout.whole ? SAMPLES_SHADES : SAMPLES_NUMBERS;
    samples->white = layout.whole ? UINT32_MAX : 0;
    draft_assume(draft, "rows of %zu %s of 32 bits, %s-endian (--columns, --bits, --byte-order)",
                 columns, layout.whole ? "whole numbers" : "floats",
                 layout.big_endian ? "big" : "little");
    if (desc->flip == FLIP_NONE) {
        draft_assume(draft, "the first row is the northernmost (--flip vertical)");
    }
    return samples_frame(draft, samples);
}
