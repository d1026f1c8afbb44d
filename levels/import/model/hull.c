/* Floats the columns of a survey, and makes one box of neighbours that are alike. */
#include "levels/import/model/hull.h"

#include "levels/import/model/rig.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SUNK_SHARE 0.35  /* Of the volume under the deck, if the draught is guessed. */
#define LEAST_DEPTH 0.12 /* Metres, from the bottom to the deck. */
#define LEAST_SUNK 0.08  /* Metres: with less, a hull cannot float steadily. */
#define LEAST_STEP 0.025 /* Metres: a class's box is at least 0.02 each way. */
#define FIN_WIDTH 0.04   /* In beams. */
#define LEAST_FIN 0.25   /* In depths of the hull. */

enum {
    DEPTH_STEPS = 8
};

/* ---- The waterline ---- */

/* In columns times steps. */
static double volume_under(const hull_survey *survey, double steps) {
    double volume = 0;
    for (int i = 0; i < HULL_ROWS * HULL_COLUMNS; i++) {
        const hull_column *column = &survey->columns[i / HULL_COLUMNS][i % HULL_COLUMNS];
        volume += fmax(fmin(steps, column->brim) - column->bottom, 0);
    }
    return volume;
}

/* In metres above the bottom, and in the middle of a step, where the waterplane is in no doubt. */
static double guess_waterline(const hull_survey *survey, double depth) {
    const double wanted = SUNK_SHARE * volume_under(survey, depth / survey->step);
    int steps = 0;
    for (; (steps + 1.5) * survey->step < depth; steps++) {
        const double volume = volume_under(survey, steps + 0.5);
        const double waterplane = 2 * (volume_under(survey, steps + 1) - volume);
        if (volume + waterplane / 2 >= wanted && volume * survey->step > LEAST_SUNK * waterplane) {
            break;
        }
    }
    return (steps + 0.5) * survey->step;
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
            for (int x = survey_cell(survey, 0, 0.45); x <= survey_cell(survey, 0, 0.55); x++) {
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
    hull->lopsided = !survey_take(survey);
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
    const double canvas = rig_canvas(s, axes);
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
    hull->rig = rig_find(mesh, canvas * scale * scale, hull->length, hull->height - hull->draught);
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
