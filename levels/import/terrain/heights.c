#include "levels/import/terrain/heights.h"

#include "levels/grid/distance.h"

#include <math.h>
#include <stdlib.h>

#define FINEST_STEP (1.0 / 4096)
#define LEAST_FLAT_SEA 0.05 /* Of all samples. */

enum {
    WHITE = UINT16_MAX
};

double heights_shelf_width(double cell) {
    return fmax(4 * cell, 60);
}

double heights_slope(double share) {
    return share < 1 ? share * (2 - share) : 1;
}

/* Surveys of land give the sea's surface, and not its bed. */
static void warn_of_flat_sea(level_draft *draft, const terrain_desc *grid, int32_t sea) {
    const size_t count = (size_t)grid->columns * grid->rows;
    size_t flat = 0;
    for (size_t i = 0; i < count; i++) {
        flat += grid->heights[i] == sea;
    }
    if ((double)flat >= LEAST_FLAT_SEA * (double)count) {
        draft_warn(draft,
                   "%.0f%% of the ground is flat at the sea's level, where no boat floats; give it "
                   "a bed with --sea-depth 12",
                   100.0 * (double)flat / (double)count);
    }
}

/* `distances` has room for every sample. */
static void deepen_sea(terrain_desc *grid, int32_t sea, double depth, uint16_t *distances) {
    const size_t count = (size_t)grid->columns * grid->rows;
    for (size_t i = 0; i < count; i++) {
        distances[i] = grid->heights[i] > sea ? 0 : DISTANCE_FAR;
    }
    distance_spread(distances, NULL, grid->columns, grid->rows);
    const double cell = draft_real(grid->cell, 0);
    const double share_per_step = cell / DISTANCE_STEP / heights_shelf_width(cell);
    for (size_t i = 0; i < count; i++) {
        const double bed = fmax(sea - 65536 * depth * heights_slope(distances[i] * share_per_step),
                                -65536.0 * HEIGHT_LIMIT_M);
        if (distances[i] > 0 && bed < grid->heights[i]) {
            grid->heights[i] = (int32_t)bed;
        }
    }
}

/* The step between two shades is a power of two, so that whole metres stay exact. Only a range of
 * over 16 km has no such step within the limits. */
static void choose_shades(const terrain_desc *grid, double *black, double *step) {
    int32_t lowest = INT32_MAX, highest = INT32_MIN;
    for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++) {
        lowest = grid->heights[i] < lowest ? grid->heights[i] : lowest;
        highest = grid->heights[i] > highest ? grid->heights[i] : highest;
    }
    *step = FINEST_STEP;
    while (*step * (WHITE - 1) < ldexp((double)highest - lowest, -16)) {
        *step *= 2;
    }
    *step = fmin(*step, 2.0 * HEIGHT_LIMIT_M / WHITE);
    *black = fmin(floor(ldexp(lowest, -16) / *step) * *step, HEIGHT_LIMIT_M - WHITE * *step);
    *black = fmax(*black, -HEIGHT_LIMIT_M);
}

bool heights_write(level_draft *draft, terrain_desc *grid) {
    const size_t count = (size_t)grid->columns * grid->rows;
    if (grid->cell < MILLI(50)) {
        return draft_fail(draft,
                          "has samples %g m apart, but a level's are at least 0.05 m; enlarge it "
                          "with --scale",
                          draft_real(grid->cell, 0));
    }
    uint16_t *shades = calloc(count, sizeof *shades);
    if (!shades) {
        return draft_fail(draft, "does not fit in memory");
    }
    const import_options *options = draft->options;
    const int32_t sea = (int32_t)decimal_to_fixed(given_or(options->sea_level, 0), 16);
    if (options->sea_depth > 0) {
        deepen_sea(grid, sea, draft_real(options->sea_depth, 0), shades);
    } else {
        warn_of_flat_sea(draft, grid, sea);
    }
    if (!given(options->sea_level)) {
        draft_assume(draft, "the sea is at a height of 0 (--sea-level)");
    }
    double black = 0, step = 0;
    choose_shades(grid, &black, &step);
    for (size_t i = 0; i < count; i++) {
        const double shade = (grid->heights[i] / 65536.0 - black) / step + 0.5;
        shades[i] = (uint16_t)(shade < WHITE ? shade : WHITE);
    }
    draft_put_number(draft, draft->terrain, "cell", draft_real(grid->cell, 0));
    draft_put_number(draft, draft->terrain, "min", black);
    draft_put_number(draft, draft->terrain, "max", black + WHITE * step);
    const bool written = draft_write_heights(draft, shades, grid->columns, grid->rows);
    free(shades);
    return written;
}
