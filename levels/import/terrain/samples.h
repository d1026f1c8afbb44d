/* From the numbers in a file to heights in metres. */
#ifndef LEVELS_IMPORT_TERRAIN_SAMPLES_H
#define LEVELS_IMPORT_TERRAIN_SAMPLES_H

#include "levels/grid/reshape.h"
#include "levels/import/draft/draft.h"
#include "levels/import/external/terrain_results.h"

#include <math.h>
#include <string.h>

/* An image has no scale, so the defaults give it one with both sea and land. */
#define DEFAULT_CELL UNITS(2)
#define DEFAULT_LOWEST (-20.0)
#define DEFAULT_RISE 60.0

typedef struct sample_grid {
    terrain_desc grid; /* Its heights hold the bits of floats, and NaN for a hole. */
    sample_form form;
    double white; /* Or 0, if the samples' type has none. */
    double cell_x, cell_z;
    projection_facts projection;
} sample_grid;

static inline size_t samples_count(const sample_grid *samples) {
    return (size_t)samples->grid.columns * samples->grid.rows;
}

static inline float samples_get(const sample_grid *samples, size_t index) {
    float value;
    memcpy(&value, &samples->grid.heights[index], sizeof value);
    return value;
}

static inline void samples_set(sample_grid *samples, size_t index, float value) {
    memcpy(&samples->grid.heights[index], &value, sizeof value);
}

/* The cell of a file that has none of its own, which is then told to the user. */
double samples_default_cell(level_draft *draft);

/* Refuses so many samples if they would span too much. */
bool samples_check_span(level_draft *draft, const sample_grid *samples, double columns, double rows,
                        const char *more_advice);

/* Flips and crops a whole file that has no cell of its own, and gives it one. */
bool samples_frame(level_draft *draft, sample_grid *samples);

/* Scales them, fills their holes, and writes the draft's heightmap. */
bool samples_to_heightmap(level_draft *draft, sample_grid *samples);

#endif
