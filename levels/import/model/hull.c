/* The hull is cut into upright columns, each with a bottom and a top, and neighbours that are alike
 * become one box. */
#include "levels/import/model/hull.h"

#include "levels/import/model/outline.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SUNK_SHARE 0.35  /* Of the volume under the deck, if the draught is guessed. */
#define LEAST_DEPTH 0.12 /* Metres, from the bottom to the deck. */
#define LEAST_SUNK 0.08  /* Metres: with less, a hull cannot float steadily. */
#define LEAST_STEP 0.025 /* Metres: a class's box is at least 0.02 each way. */
#define LOPSIDED 0.15    /* Sides that differ by more, as a proa's do, are left different. */
#define FIN_WIDTH 0.04   /* In beams. */
#define LEAST_FIN 0.25   /* In depths of the hull. */

enum {
    DEPTH_STEPS = 8,
    MAST_STEPS = 2,
    PLUMBS_A_SIDE = 5,
    MAX_PLUMBS = 2 * PLUMBS_A_SIDE * PLUMBS_A_SIDE, /* In a column and its mirror image. */
};

/* What a plumb line meets in the hull, or the middling one of several; in steps above its bottom.
 */
typedef struct hull_column {
    int bottom;
    int brim;  /* How high water could be held in it. */
    int floor; /* Where one would stand. */
    double coverage;
} hull_column;

/* The outermost cells of body in one slice across the hull. */
typedef struct station_sides {
    int first, last;
} station_sides;

typedef struct hull_survey {
    const solid *solid;
    hull_outline outline;
    double scale; /* Metres to the mesh's unit. */
    double step;  /* Metres. */
    station_sides sides[SOLID_SIDE];
    hull_column columns[HULL_ROWS][HULL_COLUMNS]; /* From the stern, and from starboard. */
} hull_survey;

static bool is_hull(const hull_column *column) {
    return column->brim > column->bottom;
}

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

/* The cell of the solid that lies a share of the way across or along the hull. */
static int cell_within(const hull_survey *survey, int axis, double share) {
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
                  cell_within(survey, 0, (column + (across + 0.5) / PLUMBS_A_SIDE) / HULL_COLUMNS),
                  cell_within(survey, 2, (row + (along + 0.5) / PLUMBS_A_SIDE) / HULL_ROWS));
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

/* In columns times steps. */
static double volume_under(const hull_survey *survey, double steps) {
    double volume = 0;
    for (int i = 0; i < HULL_ROWS * HULL_COLUMNS; i++) {
        const hull_column *column = &survey->columns[i / HULL_COLUMNS][i % HULL_COLUMNS];
        volume += fmax(fmin(steps, column->brim) - column->bottom, 0);
    }
    return volume;
}

/* In metres above the bottom. It is in the middle of a step, where the waterplane is in no doubt.
 */
static double guess_waterline(const hull_survey *survey, double depth) {
    const double wanted = SUNK_SHARE * volume_under(survey, depth / survey->step);
    double steps = 0.5;
    for (; (steps + 1) * survey->step < depth; steps++) {
        const double volume = volume_under(survey, steps);
        const double waterplane = 2 * (volume_under(survey, steps + 0.5) - volume);
        if (volume + waterplane / 2 >= wanted && volume * survey->step > LEAST_SUNK * waterplane) {
            break;
        }
    }
    return steps * survey->step;
}

/* A column at the hull's edge rises to its brim, as a bulwark. One within it comes only to its
 * floor, but that is above the water, and leaves no gap under a neighbour. */
static int top_of(const hull_survey *survey, int row, int column, double waterline) {
    static const int neighbours[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const hull_column *here = &survey->columns[row][column];
    double top = fmax(fmax(here->floor, here->bottom + 1), floor(waterline / survey->step) + 1);
    for (int i = 0; i < 4; i++) {
        const int r = row + neighbours[i][0], c = column + neighbours[i][1];
        if (r < 0 || r == HULL_ROWS || c < 0 || c == HULL_COLUMNS ||
            !is_hull(&survey->columns[r][c])) {
            return here->brim;
        }
        top = fmax(top, survey->columns[r][c].bottom + 1);
    }
    return (int)fmin(top, here->brim);
}

/* ---- Boxes ---- */

typedef struct column_span {
    int bottom, top; /* Equal where there is none, or once it is in a box. */
} column_span;

static bool all_alike(const column_span *spans, int count, column_span model) {
    for (int i = 0; i < count; i++) {
        if (spans[i].bottom != model.bottom || spans[i].top != model.top) {
            return false;
        }
    }
    return true;
}

/* Each box is a whole run across the hull, so a symmetric hull gets symmetric boxes. */
static void merge_columns(found_hull *hull, column_span spans[HULL_ROWS][HULL_COLUMNS], double step,
                          double waterline) {
    for (int i = 0; i < HULL_ROWS * HULL_COLUMNS; i++) {
        const int row = i / HULL_COLUMNS, column = i % HULL_COLUMNS;
        const column_span span = spans[row][column];
        int width = 1, end = row;
        while (column + width < HULL_COLUMNS && all_alike(&spans[row][column + width], 1, span)) {
            width++;
        }
        for (; span.top > span.bottom && end < HULL_ROWS &&
               all_alike(&spans[end][column], width, span);
             end++) {
            memset(&spans[end][column], 0, (size_t)width * sizeof span);
        }
        if (end > row) {
            hull->boxes[hull->box_count++] = (mesh_box){
                {hull->beam * ((double)column / HULL_COLUMNS - 0.5), span.bottom * step - waterline,
                 hull->length * ((double)row / HULL_ROWS - 0.5)},
                {hull->beam * ((double)(column + width) / HULL_COLUMNS - 0.5),
                 span.top * step - waterline, hull->length * ((double)end / HULL_ROWS - 0.5)}};
        }
    }
}

/* At the lowest place on the centre line near the stern, or as soon after as there is a deck. */
static void place_helm(found_hull *hull, column_span spans[HULL_ROWS][HULL_COLUMNS], double step,
                       double waterline) {
    int lowest = INT_MAX;
    for (int row = HULL_ROWS / 8; row <= (lowest < INT_MAX ? HULL_ROWS / 4 : HULL_ROWS / 2);
         row++) {
        const column_span span = spans[row][HULL_COLUMNS / 2];
        if (span.top > span.bottom && span.top <= lowest) {
            lowest = span.top;
            hull->helm[1] = span.top * step - waterline;
            hull->helm[2] = hull->length * ((row + 0.5) / HULL_ROWS - 0.5);
        }
    }
}

/* The longest plate under the centre line, which is too thin for any column. Its heights are metres
 * above the hull's bottom, and it has none if there is no fin. */
static mesh_box find_fin(const hull_survey *survey, const found_hull *hull, double depth) {
    const solid *s = survey->solid;
    const mesh_box *box = &survey->outline.box;
    const double stern = box->low[2] * survey->scale + hull->length / 2;
    const double half = fmax(FIN_WIDTH * hull->beam, LEAST_STEP) / 2;
    mesh_box best = {0}, run = {0};
    for (int z = 0; z < SOLID_SIDE; z++) {
        double foot = 0;
        for (int y = 0; foot == 0 && y < survey->outline.first_layer; y++) {
            for (int x = cell_within(survey, 0, 0.45); x <= cell_within(survey, 0, 0.55); x++) {
                foot = (s->marks[solid_index(x, y, z)] & CELL_FILLED)
                           ? (solid_position(s, 1, y) - box->low[1]) * survey->scale
                           : foot;
            }
        }
        const double aft = solid_position(s, 2, z) * survey->scale - stern;
        const double fore = aft + solid_cell_size(s, 2) * survey->scale;
        run = foot > -LEAST_FIN * depth
                  ? (mesh_box){0}
                  : (mesh_box){{-half, fmin(foot, run.low[1]), run.low[1] < 0 ? run.low[2] : aft},
                               {half, 0, fore}};
        best = mesh_box_size(&run, 2) > fmax(mesh_box_size(&best, 2), LEAST_STEP) ? run : best;
    }
    return best;
}

static void make_boxes(found_hull *hull, const hull_survey *survey, double waterline) {
    column_span spans[HULL_ROWS][HULL_COLUMNS];
    for (int i = 0; i < HULL_ROWS * HULL_COLUMNS; i++) {
        const int row = i / HULL_COLUMNS, column = i % HULL_COLUMNS;
        spans[row][column] = (column_span){survey->columns[row][column].bottom,
                                           top_of(survey, row, column, waterline)};
    }
    place_helm(hull, spans, survey->step, waterline);
    merge_columns(hull, spans, survey->step, waterline);
}

/* ---- The whole ---- */

/* The lowest column may be a step or two above the model's very lowest point. */
static int lowest_step(const hull_survey *survey) {
    int lowest = INT_MAX;
    for (int i = 0; i < HULL_ROWS * HULL_COLUMNS; i++) {
        const hull_column *column = &survey->columns[i / HULL_COLUMNS][i % HULL_COLUMNS];
        lowest = is_hull(column) && column->bottom < lowest ? column->bottom : lowest;
    }
    return lowest;
}

static bool float_hull(found_hull *hull, hull_survey *survey, const hull_wishes *wishes,
                       double *waterline, sim_problem *problem) {
    const double depth = (survey->outline.deck - survey->outline.box.low[1]) * survey->scale;
    if (depth < LEAST_DEPTH) {
        return problem_set(problem, "",
                           "has no hull that would float: at this length it is only %.2f m deep",
                           depth);
    }
    survey->step = fmax(depth / DEPTH_STEPS, LEAST_STEP);
    find_sides(survey);
    survey_columns(survey, false);
    hull->lopsided = is_lopsided(survey);
    if (!hull->lopsided) {
        survey_columns(survey, true);
    }
    trim_columns(survey);
    fell_masts(survey);
    if (lowest_step(survey) * survey->step >= depth) {
        return problem_set(problem, "", "has no hull: its parts are too small and far apart");
    }
    mesh_box fin = find_fin(survey, hull, depth);
    hull->has_fin = fin.low[1] < 0;
    const double keel = hull->has_fin ? fin.low[1] : lowest_step(survey) * survey->step;
    *waterline = wishes->draught > 0 ? keel + wishes->draught : guess_waterline(survey, depth);
    hull->draught = *waterline - keel;
    hull->height = depth - keel;
    if (*waterline <= 0 || *waterline >= depth) {
        return problem_set(problem, "--draught", "must be between %.2f and %.2f m for this hull",
                           fmax(-keel, 0), hull->height);
    }
    make_boxes(hull, survey, *waterline);
    if (hull->has_fin) {
        fin.low[1] -= *waterline;
        fin.high[1] = lowest_step(survey) * survey->step - *waterline;
        hull->boxes[hull->box_count++] = fin;
    }
    return true;
}

static bool survey_hull(found_hull *hull, solid *s, model_mesh *mesh, model_axes *axes,
                        const hull_wishes *wishes, sim_problem *problem) {
    mesh_transform swing;
    if (!solid_build_round_body(s, mesh, problem) ||
        !axes_straighten(axes, &swing, s, mesh, wishes->usual_up, problem)) {
        return false;
    }
    axes_guess(axes, s, wishes->usual_up);
    const mesh_transform turn = axes_turn(axes);
    mesh_move(mesh, &turn);
    hull_survey survey = {.solid = s};
    if (!outline_find(&survey.outline, s, mesh, &turn, problem)) {
        return false;
    }
    const mesh_box *box = &survey.outline.box;
    const double scale = survey.scale = wishes->length / mesh_box_size(box, 2);
    *hull = (found_hull){.length = wishes->length, .beam = mesh_box_size(box, 0) * scale};
    double waterline = 0;
    if (!float_hull(hull, &survey, wishes, &waterline, problem)) {
        return false;
    }
    const mesh_transform place = {{{scale, 0, 0, -scale * (box->low[0] + box->high[0]) / 2},
                                   {0, scale, 0, -scale * box->low[1] - waterline},
                                   {0, 0, scale, -scale * (box->low[2] + box->high[2]) / 2}}};
    mesh_move(mesh, &place);
    const mesh_transform upright = mesh_transform_then(&swing, &turn);
    hull->placing = mesh_transform_then(&upright, &place);
    return true;
}

bool hull_find(found_hull *hull, model_mesh *mesh, model_axes *axes, const hull_wishes *wishes,
               sim_problem *problem) {
    if (mesh->count == 0) {
        return problem_set(problem, "", "has no hull: it has no faces");
    }
    solid *s = malloc(sizeof *s);
    const bool found = s ? survey_hull(hull, s, mesh, axes, wishes, problem)
                         : problem_set(problem, "", "does not fit in memory");
    free(s);
    return found;
}
