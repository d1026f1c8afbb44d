#include "levels/import/model/survey.h"

#include <math.h>
#include <stdlib.h>

#define LOPSIDED 0.15 /* Sides that differ by more, as a proa's do, are left different. */

enum {
    MAST_STEPS = 2,
    PLUMBS_A_SIDE = 5,
    MAX_PLUMBS = 2 * PLUMBS_A_SIDE * PLUMBS_A_SIDE, /* In a column and its mirror image. */
};

/* ---- Plumb lines ---- */

static int steps_up_to(const hull_survey *survey, double layer) {
    const double height = solid_position(survey->solid, 1, layer) - survey->outline.box.low[1];
    return (int)lround(fmax(height, 0) * survey->scale / survey->step);
}

/* A station at a fine end, which has no body of its own, takes the sides of the one within it. */
static void find_sides(hull_survey *survey) {
    for (int i = 0; i < SOLID_SIDE; i++) {
        const int z = i < SOLID_SIDE / 2 ? SOLID_SIDE / 2 + i : SOLID_SIDE - 1 - i;
        station_sides sides = {SOLID_SIDE, -1};
        for (int y = survey->outline.first_layer; y < survey->outline.end_layer; y++) {
            for (int x = 0; x < SOLID_SIDE; x++) {
                if (survey->solid->marks[solid_index(x, y, z)] & CELL_BODY) {
                    sides = (station_sides){x < sides.first ? x : sides.first,
                                            x > sides.last ? x : sides.last};
                }
            }
        }
        survey->sides[z] =
            sides.last >= 0 || i == 0 ? sides : survey->sides[z + (i < SOLID_SIDE / 2 ? -1 : 1)];
    }
}

/* The lowest run of filled cells. A thin one counts only between hulls, where it is their bridge.
 */
static hull_column plumb(const hull_survey *survey, int x, int z) {
    const uint16_t *marks = survey->solid->marks;
    const int end = survey->outline.end_layer;
    int y = survey->outline.first_layer;
    while (y < end && !(marks[solid_index(x, y, z)] & CELL_FILLED)) {
        y++;
    }
    if (y == end || x < survey->sides[z].first || x > survey->sides[z].last) {
        return (hull_column){0};
    }
    const int bottom = steps_up_to(survey, y);
    int floor = y;
    for (; y < end && (marks[solid_index(x, y, z)] & CELL_FILLED); y++) {
        floor = (marks[solid_index(x, y, z)] & CELL_SURFACE) ? y : floor;
    }
    const bool roofed = y == end && (marks[solid_index(x, y - 1, z)] & CELL_SURFACE_AFTER << 1);
    const int brim = steps_up_to(survey, y - 0.5);
    return (hull_column){bottom, brim > bottom ? brim : bottom + 1,
                         roofed ? brim : steps_up_to(survey, floor + 0.5), 1};
}

typedef struct plumb_lines {
    int bottoms[MAX_PLUMBS], brims[MAX_PLUMBS], floors[MAX_PLUMBS];
    int met, dropped;
} plumb_lines;

int survey_cell(const hull_survey *survey, int axis, double share) {
    const mesh_box *box = &survey->outline.box;
    const double at = box->low[axis] + share * mesh_box_size(box, axis);
    const double cell =
        (at - survey->solid->window.low[axis]) / solid_cell_size(survey->solid, axis);
    return (int)fmin(fmax(cell, 0), SOLID_SIDE - 1);
}

static void drop_lines(plumb_lines *lines, const hull_survey *survey, int row, int column) {
    for (int i = 0; i < PLUMBS_A_SIDE * PLUMBS_A_SIDE; i++, lines->dropped++) {
        const int across = i % PLUMBS_A_SIDE, along = i / PLUMBS_A_SIDE;
        const hull_column met =
            plumb(survey,
                  survey_cell(survey, 0, (column + (across + 0.5) / PLUMBS_A_SIDE) / HULL_COLUMNS),
                  survey_cell(survey, 2, (row + (along + 0.5) / PLUMBS_A_SIDE) / HULL_ROWS));
        if (is_hull(&met)) {
            lines->bottoms[lines->met] = met.bottom;
            lines->brims[lines->met] = met.brim;
            lines->floors[lines->met++] = met.floor;
        }
    }
}

static int compare_steps(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static int median(int *steps, int count) {
    qsort(steps, (size_t)count, sizeof *steps, compare_steps);
    return count > 0 ? steps[count / 2] : 0;
}

/* ---- Columns ---- */

static void survey_columns(hull_survey *survey, bool mirrored) {
    for (int row = 0; row < HULL_ROWS; row++) {
        for (int column = 0; column < HULL_COLUMNS; column++) {
            plumb_lines lines = {0};
            drop_lines(&lines, survey, row, column);
            if (mirrored) {
                drop_lines(&lines, survey, row, HULL_COLUMNS - 1 - column);
            }
            survey->columns[row][column] =
                (hull_column){median(lines.bottoms, lines.met), median(lines.brims, lines.met),
                              median(lines.floors, lines.met), (double)lines.met / lines.dropped};
        }
    }
}

static double bulk_of(const hull_column *column) {
    return column->coverage * (column->brim - column->bottom);
}

static bool is_lopsided(const hull_survey *survey) {
    double bulk = 0, difference = 0;
    for (int i = 0; i < HULL_ROWS * HULL_COLUMNS; i++) {
        const hull_column *row = survey->columns[i / HULL_COLUMNS];
        const double here = bulk_of(&row[i % HULL_COLUMNS]);
        bulk += here;
        difference += fabs(here - bulk_of(&row[HULL_COLUMNS - 1 - i % HULL_COLUMNS]));
    }
    return difference > LOPSIDED * bulk;
}

/* Drops the columns that are mostly outside the hull. Each row and each side keeps its best, so
 * that the boxes have the hull's whole length and beam. */
static void trim_columns(hull_survey *survey) {
    double best_in_row[HULL_ROWS] = {0}, best_in_column[HULL_COLUMNS] = {0};
    for (int i = 0; i < HULL_ROWS * HULL_COLUMNS; i++) {
        const int row = i / HULL_COLUMNS, column = i % HULL_COLUMNS;
        best_in_row[row] = fmax(best_in_row[row], survey->columns[row][column].coverage);
        best_in_column[column] =
            fmax(best_in_column[column], survey->columns[row][column].coverage);
    }
    for (int i = 0; i < HULL_ROWS * HULL_COLUMNS; i++) {
        const int row = i / HULL_COLUMNS, column = i % HULL_COLUMNS;
        const bool at_side = column == 0 || column == HULL_COLUMNS - 1;
        const double least =
            fmin(fmin(0.5, best_in_row[row]), at_side ? best_in_column[column] : 1);
        if (survey->columns[row][column].coverage < least) {
            survey->columns[row][column] = (hull_column){0};
        }
    }
}

/* A column that stands well above those before and behind it is a mast, or a wheel. */
static void fell_masts(hull_survey *survey) {
    for (int i = HULL_COLUMNS; i < (HULL_ROWS - 1) * HULL_COLUMNS; i++) {
        const int row = i / HULL_COLUMNS, column = i % HULL_COLUMNS;
        hull_column *here = &survey->columns[row][column];
        const hull_column *aft = &survey->columns[row - 1][column],
                          *fore = &survey->columns[row + 1][column];
        const int brim = aft->brim > fore->brim ? aft->brim : fore->brim;
        const int floor = aft->floor > fore->floor ? aft->floor : fore->floor;
        here->brim = here->brim > brim + MAST_STEPS && brim > here->bottom ? brim : here->brim;
        here->floor = here->floor > floor + MAST_STEPS ? floor : here->floor;
    }
}

bool survey_take(hull_survey *survey) {
    find_sides(survey);
    survey_columns(survey, false);
    const bool alike = !is_lopsided(survey);
    if (alike) {
        survey_columns(survey, true);
    }
    trim_columns(survey);
    fell_masts(survey);
    return alike;
}
