#include "levels/import/model/outline.h"

#include <math.h>

/* Shares of the broadest layer's area. */
#define DECK_AREA 0.55
#define CABIN_AREA 0.2
#define BOTTOM_AREA 0.08

#define STEP_IN \
    0.8 /* Of the area just below it: a cabin stands in so sharply, and no hull's side does. */

#define TALLEST_HULL 0.6  /* In lengths, with all that stands on it. */
#define DEEPEST_KEEL 0.3  /* In lengths. */
#define TALLEST_CABIN 0.8 /* In beams above the deck. */
#define SPAR_AREA 0.04    /* Of the greatest section. A bowsprit has less, and so have oars. */
#define NEAR_ENOUGH 0.03  /* Of an extent. */

static mesh_box turned_box(const mesh_box *box, const mesh_transform *turn) {
    mesh_box turned;
    for (int axis = 0; axis < 3; axis++) {
        const double *row = turn->rows[axis];
        const double one = row[0] * box->low[0] + row[1] * box->low[1] + row[2] * box->low[2];
        const double other = row[0] * box->high[0] + row[1] * box->high[1] + row[2] * box->high[2];
        turned.low[axis] = fmin(one, other);
        turned.high[axis] = fmax(one, other);
    }
    return turned;
}

static mesh_box window_round(const mesh_box *body, const mesh_box *model) {
    const double length = mesh_box_size(body, 2);
    mesh_box window;
    for (int axis = 0; axis < 3; axis++) {
        const double margin = 0.15 * mesh_box_size(body, axis);
        const double below = axis == 1 ? DEEPEST_KEEL * length : margin;
        window.low[axis] = fmax(body->low[axis] - below, model->low[axis]);
        window.high[axis] = fmin(body->high[axis] + margin, model->high[axis]);
    }
    window.high[1] = fmin(window.high[1],
                          body->low[1] + fmax(TALLEST_HULL * length, 2 * mesh_box_size(body, 0)));
    return window;
}

/* The cells with a mark in each slice across an axis, within some layers. */
typedef struct profile {
    double areas[SOLID_SIDE];
    double greatest;
} profile;

static profile profile_along(const solid *s, int axis, cell_mark mark, int first_layer,
                             int end_layer) {
    profile p = {0};
    for (int i = 0; i < SOLID_CELLS; i++) {
        if ((s->marks[i] & mark) && solid_place(i, 1) >= first_layer &&
            solid_place(i, 1) < end_layer) {
            p.areas[solid_place(i, axis)]++;
        }
    }
    for (int i = 0; i < SOLID_SIDE; i++) {
        p.greatest = fmax(p.greatest, p.areas[i]);
    }
    return p;
}

/* How many slices from one end have less than a share of the greatest area. */
static int slices_under(const profile *p, double share, bool from_high_end) {
    int count = 0;
    while (p->areas[from_high_end ? SOLID_SIDE - 1 - count : count] < share * p->greatest) {
        count++;
    }
    return count;
}

/* How many slices from one end are clear of the hull. A pointed end's area grows with the square of
 * the distance from its tip. If the model goes on well past that, it is a spar that does. */
static int slices_clear(const profile *body, const profile *filled, bool from_high_end) {
    const int thin = slices_under(body, SPAR_AREA, from_high_end);
    const int tip = thin - (slices_under(body, 4 * SPAR_AREA, from_high_end) - thin);
    const int empty = slices_under(filled, 1e-9, from_high_end);
    const int solid_from = slices_under(body, 1e-9, from_high_end);
    return tip <= empty + NEAR_ENOUGH * SOLID_SIDE ? empty : tip > solid_from ? tip : solid_from;
}

/* The grid gives an edge only to within a cell, and the model's own is exact. */
static double settle_on(double found, double exact, double tolerance) {
    return fabs(found - exact) <= tolerance ? exact : found;
}

static void find_ends(hull_outline *outline, const solid *s, int axis, const mesh_box *model) {
    const profile body =
        profile_along(s, axis, CELL_BODY, outline->first_layer, outline->end_layer);
    const profile filled =
        profile_along(s, axis, CELL_FILLED, outline->first_layer, outline->end_layer);
    const double low = solid_position(s, axis, slices_clear(&body, &filled, false) + 0.25);
    const double high =
        solid_position(s, axis, SOLID_SIDE - slices_clear(&body, &filled, true) - 0.25);
    outline->box.low[axis] = settle_on(low, model->low[axis], NEAR_ENOUGH * (high - low));
    outline->box.high[axis] = settle_on(high, model->high[axis], NEAR_ENOUGH * (high - low));
}

static void find_layers(hull_outline *outline, const solid *s, const mesh_box *model) {
    const profile body = profile_along(s, 1, CELL_BODY, 0, SOLID_SIDE);
    const profile filled = profile_along(s, 1, CELL_FILLED, 0, SOLID_SIDE);
    int deck = slices_under(&body, DECK_AREA, false);
    while (deck < SOLID_SIDE && body.areas[deck] >= DECK_AREA * body.greatest &&
           (deck < 2 || body.areas[deck] >= STEP_IN * body.areas[deck - 2])) {
        deck++;
    }
    outline->first_layer = slices_under(&body, BOTTOM_AREA, false);
    outline->end_layer = deck;
    find_ends(outline, s, 0, model);
    const double cell = solid_cell_size(s, 1);
    const double highest = deck + TALLEST_CABIN * mesh_box_size(&outline->box, 0) / cell;
    for (int layer = deck; layer < SOLID_SIDE && layer < highest; layer++) {
        outline->end_layer =
            filled.areas[layer] >= CABIN_AREA * body.greatest ? layer + 1 : outline->end_layer;
    }
    outline->deck = solid_position(s, 1, deck);
    outline->box.low[1] =
        settle_on(solid_position(s, 1, outline->first_layer), model->low[1], 2 * cell);
    outline->box.high[1] = solid_position(s, 1, outline->end_layer);
}

bool outline_find(hull_outline *outline, solid *s, const model_mesh *mesh,
                  const mesh_transform *turn, sim_problem *problem) {
    const mesh_box model = mesh_bounds(mesh), unturned = solid_extent(s, CELL_BODY);
    const mesh_box body = turned_box(&unturned, turn);
    if (!solid_build(s, mesh, window_round(&body, &model), true, problem)) {
        return false;
    }
    find_layers(outline, s, &model);
    find_ends(outline, s, 2, &model);
    return true;
}
