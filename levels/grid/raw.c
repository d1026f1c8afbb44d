/* Unsigned samples with no header, as Unity, Unreal and Godot's terrain plug-ins export them. */
#include "levels/grid/formats.h"
#include "levels/grid/reshape.h"
#include "sim/number/assert.h"
#include "sim/number/fixed.h"

#include <inttypes.h>
#include <math.h>

enum {
    PROBES = 4096,
    MOST_OBLONG = 8, /* The longest shape that is guessed at, as a ratio of its sides. */
};

#define NOISE 0.5 /* Uniform noise has a roughness of 0.9. */

/* How many times smoother a less usual layout must be. */
#define OBLONG_HANDICAP 1.25
#define RARITY_HANDICAP 2

typedef struct raw_layout {
    const uint8_t *bytes;
    size_t width; /* Bytes in a sample. */
    size_t count, columns;
    bool big_endian;
} raw_layout;

static int64_t white_of(const raw_layout *layout) {
    return layout->width == 1 ? UINT8_MAX : UINT16_MAX;
}

static int64_t sample_at(const raw_layout *layout, size_t index) {
    ASSERT(index < layout->count);
    const uint8_t *at = layout->bytes + index * layout->width;
    return layout->width == 1 ? at[0] : at[layout->big_endian] | at[!layout->big_endian] << 8;
}

/* 0 unless `count` is a square. */
static size_t side_of(size_t count) {
    const size_t side = (size_t)fixed_sqrt((int64_t)count);
    return side * side == count ? side : 0;
}

/* No number is both a square and twice a square, so a square file's size tells its bits per sample.
 */
static raw_layout layout_of(const heightmap_file *file, const heightmap_desc *desc) {
    const size_t side = side_of(file->size);
    const bool bytes_fit = file->size % 2 != 0 ||
                           (side > 0 && given_or(desc->columns, (int64_t)side) == (int64_t)side);
    const int64_t bits = given_or(desc->bits, given_or(file->named_bits, bytes_fit ? 8 : 16));
    raw_layout layout = {file->bytes, bits == 8 ? 1 : 2,
                         .big_endian = desc->byte_order == ORDER_BIG};
    layout.count = file->size / layout.width;
    layout.columns = given(desc->columns) ? (size_t)desc->columns : side_of(layout.count);
    return layout;
}

bool raw_read(const heightmap_file *file, const heightmap_desc *desc, terrain_desc *grid,
              sim_problem *problem) {
    const raw_layout layout = layout_of(file, desc);
    if (given(desc->bits) && desc->bits % 8 != 0) {
        return problem_set(problem, "bits", "must be 8 or 16, not %" PRId64, desc->bits);
    }
    if (layout.columns == 0) {
        return problem_set(problem, "columns",
                           "is required, because the file's %zu bytes are not a square of samples",
                           file->size);
    }
    if (file->size % (layout.columns * layout.width) != 0) {
        return problem_set(problem, "",
                           "has %zu bytes, which are not whole rows of %zu %zu-bit samples",
                           file->size, layout.columns, 8 * layout.width);
    }
    if (!grid_allocate(grid, layout.columns, layout.count / layout.columns, problem)) {
        return false;
    }
    for (size_t i = 0; i < layout.count; i++) {
        const decimal rise =
            fixed_quotient((desc->max - desc->min) * sample_at(&layout, i), white_of(&layout));
        grid->heights[i] = (int32_t)decimal_to_fixed(desc->min + rise, 16);
    }
    return true;
}

/* The mean step from a sample to the one below it, plus the mean change of that step, as a share of
 * the whole range. Steps alone would favour half the true width, on ground that slopes south. */
static double roughness(const raw_layout *layout) {
    ASSERT(layout->count > layout->columns);
    const size_t span = layout->count - layout->columns;
    int64_t sum = 0;
    for (uint64_t i = 0; i < PROBES; i++) {
        const size_t at = (size_t)(i * 2654435761U % span); /* A prime, to fall on every column. */
        const size_t below = at + layout->columns;
        const int64_t step = sample_at(layout, below) - sample_at(layout, at);
        const int64_t next =
            below < span ? sample_at(layout, below + layout->columns) - sample_at(layout, below)
                         : 0;
        sum += fixed_abs(step) + fixed_abs(next - step);
    }
    return (double)sum / PROBES / (double)white_of(layout);
}

/* If `known` is not 0, it is the only number of columns to try. */
static bool is_candidate(const raw_layout *layout, size_t known) {
    const size_t columns = layout->columns;
    const size_t rows = layout->count / columns;
    return rows * columns == layout->count && rows >= 2 &&
           (known > 0 ? columns == known
                      : rows <= MOST_OBLONG * columns && columns <= MOST_OBLONG * rows);
}

typedef struct raw_guess {
    raw_layout layout;
    double score; /* Its roughness, times its handicap. */
} raw_guess;

static void try_layout(raw_guess *best, const raw_layout *layout, size_t known, double handicap) {
    const double score = is_candidate(layout, known) ? handicap * roughness(layout) : INFINITY;
    if (score < best->score) {
        *best = (raw_guess){*layout, score};
    }
}

/* A square goes first, so that it wins a tie. */
static void try_widths(raw_guess *best, raw_layout layout, size_t known, double handicap) {
    layout.columns = side_of(layout.count);
    if (layout.columns > 0 && known == 0) {
        try_layout(best, &layout, known, handicap);
        handicap *= OBLONG_HANDICAP;
    }
    for (layout.columns = 2; layout.columns <= TERRAIN_MAX_SIDE; layout.columns++) {
        try_layout(best, &layout, known, handicap);
    }
}

bool raw_guess_layout(const heightmap_file *file, heightmap_desc *desc) {
    const size_t known = (size_t)given_or(desc->columns, 0);
    raw_layout layout = layout_of(file, desc);
    raw_guess best = {layout, INFINITY};
    try_widths(&best, layout, known, 1);
    double handicap = 1;
    /* What looks like a square of bytes may be an oblong of 16-bit samples. */
    if (layout.width == 1 && file->size % 2 == 0 && !given(desc->bits) &&
        !given(file->named_bits)) {
        layout.width = 2;
        layout.count = file->size / 2;
        handicap = RARITY_HANDICAP;
        try_widths(&best, layout, known, handicap);
    }
    if (layout.width == 2 && !given(desc->byte_order)) {
        layout.big_endian = true;
        try_widths(&best, layout, known, handicap * RARITY_HANDICAP);
    }
    if (!isinf(best.score)) {
        desc->bits = given_or(desc->bits, 8 * (int64_t)best.layout.width);
        desc->columns = (int64_t)best.layout.columns;
        desc->byte_order = best.layout.big_endian ? ORDER_BIG : ORDER_LITTLE;
    }
    /* Samples of 32 bits, read in halves, can be smooth down each column, but not along a row. */
    raw_layout along = best.layout;
    along.columns = 1;
    return best.score < NOISE && roughness(&along) < NOISE;
}
