/* A boat is longest from stem to stern, and its two sides are alike. Its rig stands up, its cockpit
 * opens upward, and its bow is finer than its stern. */
#include "levels/import/model/axes.h"

#include "sim/number/assert.h"

#include <ctype.h>
#include <math.h>

#define STRAY_WEIGHT 0.01   /* At each end of a body, so that a thick mast is no part of it. */
#define LIKENESS_DOUBT 0.04 /* Mirror images that are this near in likeness tell nothing. */
#define LEAST_RIG 0.3       /* In lengths; no keel is as deep. */
#define LEAST_COCKPIT 0.15  /* Of the body. */
#define LEAST_ASKEW 0.03    /* Radians. */
#define SIDES_ALIKE 0.9
#define HALF_TURN 3.14159265358979323846
#define TOP_AREA 0.35     /* Of the base's. */
#define SHORTEST_BASE 0.4 /* Of the height. */
#define END_SHARE 0.2
#define FINENESS_DOUBT 0.03

enum {
    MAX_SWINGS = 4
};

bool direction_parse(model_direction *direction, const char *text) {
    const char *letter = text + (*text == '+' || *text == '-');
    *direction = (model_direction){.axis = tolower((unsigned char)*letter) - 'x',
                                   .sign = *text == '-' ? -1 : 1};
    return direction->axis >= 0 && direction->axis < 3 && letter[1] == '\0';
}

const char *direction_name(model_direction direction) {
    static const char *const names[2][3] = {{"-x", "-y", "-z"}, {"+x", "+y", "+z"}};
    return names[direction.sign > 0][direction.axis];
}

/* Where the body lies along an axis, in cells. */
typedef struct body_span {
    int first, end;
    double middle;
} body_span;

static body_span span_along(const solid *s, int axis) {
    double weights[SOLID_SIDE] = {0}, total = 0, moment = 0;
    for (int i = 0; i < SOLID_CELLS; i++) {
        if (s->marks[i] & CELL_BODY) {
            weights[solid_place(i, axis)] += s->thickness[i];
        }
    }
    for (int i = 0; i < SOLID_SIDE; i++) {
        total += weights[i];
        moment += weights[i] * i;
    }
    body_span span = {.middle = moment / total};
    double passed = 0;
    for (int i = 0; i < SOLID_SIDE; i++) {
        span.end += passed < (1 - STRAY_WEIGHT) * total;
        passed += weights[i];
        span.first += passed < STRAY_WEIGHT * total;
    }
    return span;
}

static double extent_along(const solid *s, const body_span spans[3], int axis) {
    return (spans[axis].end - spans[axis].first) * solid_cell_size(s, axis);
}

/* The share of the cells with a mark that their mirror image covers. */
static double likeness(const solid *s, const body_span spans[3], int axis, cell_mark mark) {
    const int twice_middle = (int)floor(2 * spans[axis].middle);
    double filled = 0, covered = 0;
    for (int i = 0; i < SOLID_CELLS; i++) {
        if (s->marks[i] & mark) {
            const int place = solid_place(i, axis);
            bool found = false;
            for (int image = twice_middle - place; image <= twice_middle - place + 1; image++) {
                found |= image >= 0 && image < SOLID_SIDE &&
                         (s->marks[i + (image - place) * solid_stride(axis)] & mark);
            }
            filled++;
            covered += found;
        }
    }
    return covered / filled;
}

/* Whether the body is a broad base with a narrow top, rather than a hull that lies along the axis.
 * A boat of few voxels is so, since its sails are as thick as its hull. */
static bool stands_on_base(const solid *s, const body_span spans[3], int axis) {
    double areas[SOLID_SIDE] = {0}, base = 0;
    for (int i = 0; i < SOLID_CELLS; i++) {
        areas[solid_place(i, axis)] += (s->marks[i] & CELL_BODY) != 0;
    }
    const body_span span = spans[axis];
    const int height = span.end - span.first;
    int narrow = 0;
    for (int i = 0; i < height; i++) {
        base = i < END_SHARE * height ? fmax(base, areas[span.first + i]) : base;
        narrow += areas[span.first + i] < TOP_AREA * base;
    }
    const double length =
        fmax(extent_along(s, spans, (axis + 1) % 3), extent_along(s, spans, (axis + 2) % 3));
    return 2 * narrow > height && length > SHORTEST_BASE * extent_along(s, spans, axis);
}

static int longest_axis(const solid *s, const body_span spans[3], model_direction up, int usual) {
    const int standing = up.sign != 0 ? up.axis : usual;
    const int one = (standing + 1) % 3, other = (standing + 2) % 3;
    const int level = extent_along(s, spans, other) > extent_along(s, spans, one) ? other : one;
    const bool on_end = up.sign == 0 &&
                        extent_along(s, spans, standing) > extent_along(s, spans, level) &&
                        !stands_on_base(s, spans, standing);
    return on_end ? standing : level;
}

static int upright_axis(const solid *s, const body_span spans[3], int along, int usual) {
    if (usual != along && likeness(s, spans, usual, CELL_BODY) < SIDES_ALIKE) {
        return usual;
    }
    const int one = (along + 1) % 3, other = (along + 2) % 3;
    const double gap =
        likeness(s, spans, one, CELL_FILLED) - likeness(s, spans, other, CELL_FILLED);
    if (fabs(gap) > LIKENESS_DOUBT) {
        return gap < 0 ? one : other;
    }
    if (usual != along) {
        return usual;
    }
    return extent_along(s, spans, one) < extent_along(s, spans, other) ? one : other;
}

/* These two give the sign of the side that is up, or 0 if they cannot tell. */

static int side_of_rig(const solid *s, const body_span spans[3], int axis, int along) {
    const mesh_box all = solid_extent(s, CELL_FILLED);
    const double after = all.high[axis] - solid_position(s, axis, spans[axis].end);
    const double before = solid_position(s, axis, spans[axis].first) - all.low[axis];
    const double least = LEAST_RIG * extent_along(s, spans, along);
    return (after - before > least) - (before - after > least);
}

static int side_of_cockpit(const solid *s, int axis) {
    double body = 0, open = 0;
    for (int i = 0; i < SOLID_CELLS; i++) {
        if (s->marks[i] & CELL_BODY) {
            body++;
            open += !(s->marks[i] & CELL_SURFACE_AFTER << axis) -
                    !(s->marks[i] & CELL_SURFACE_BEFORE << axis);
        }
    }
    return (open > LEAST_COCKPIT * body) - (open < -LEAST_COCKPIT * body);
}

static model_direction guess_up(const solid *s, const body_span spans[3], int along, int usual) {
    const int axis = upright_axis(s, spans, along, usual);
    const int rig = side_of_rig(s, spans, axis, along), cockpit = side_of_cockpit(s, axis);
    if (rig != 0) {
        return (model_direction){axis, rig, "its rig stands on that side"};
    }
    if (cockpit != 0) {
        return (model_direction){axis, cockpit, "it is open on that side"};
    }
    return (model_direction){axis, 1,
                             axis == usual ? "is usual in such a file, and suits its shape"
                                           : "that leaves its sides alike"};
}

static model_direction guess_forward(const solid *s, const body_span spans[3], int along, int up) {
    const int across = 3 - along - up;
    double widths[SOLID_SIDE] = {0};
    for (int column = 0; column < SOLID_SIDE * SOLID_SIDE; column++) {
        const int station = column / SOLID_SIDE;
        const int foot = station * solid_stride(along) + column % SOLID_SIDE * solid_stride(across);
        bool covered = false;
        for (int height = spans[up].first; height < spans[up].end; height++) {
            covered |= (s->marks[foot + height * solid_stride(up)] & CELL_BODY) != 0;
        }
        widths[station] += covered;
    }
    body_span span = spans[along];
    while (span.first > 0 && widths[span.first - 1] > 0) {
        span.first--;
    }
    while (span.end < SOLID_SIDE && widths[span.end] > 0) {
        span.end++;
    }
    double low_end = 0, high_end = 0;
    for (int i = 0; i < END_SHARE * (span.end - span.first); i++) {
        low_end += widths[span.first + i];
        high_end += widths[span.end - 1 - i];
    }
    if (fabs(low_end - high_end) <= FINENESS_DOUBT * fmax(low_end, high_end)) {
        return (model_direction){along, 1, "it is longest that way, though its ends are alike"};
    }
    return (model_direction){along, high_end < low_end ? 1 : -1, "that end is the finer"};
}

/* From the nearest axis to the body's longest or shortest, in radians about `up`. */
static double angle_off_axes(const solid *s, int up) {
    const int one = (up + 1) % 3, other = (up + 2) % 3;
    const double middles[2] = {span_along(s, one).middle, span_along(s, other).middle};
    double squares = 0, product = 0;
    for (int i = 0; i < SOLID_CELLS; i++) {
        if (s->marks[i] & CELL_BODY) {
            const double a = (solid_place(i, one) - middles[0]) * solid_cell_size(s, one);
            const double b = (solid_place(i, other) - middles[1]) * solid_cell_size(s, other);
            squares += s->thickness[i] * (a * a - b * b);
            product += s->thickness[i] * a * b;
        }
    }
    return remainder(atan2(2 * product, squares) / 2, HALF_TURN / 2);
}

static mesh_transform swing_by(double radians, int up) {
    const int one = (up + 1) % 3, other = (up + 2) % 3;
    mesh_transform swing = {0};
    swing.rows[up][up] = 1;
    swing.rows[one][one] = swing.rows[other][other] = cos(radians);
    swing.rows[other][one] = sin(radians);
    swing.rows[one][other] = -sin(radians);
    return swing;
}

static double likeness_of_sides(const solid *s, int up) {
    const body_span spans[3] = {span_along(s, 0), span_along(s, 1), span_along(s, 2)};
    return fmax(likeness(s, spans, (up + 1) % 3, CELL_BODY),
                likeness(s, spans, (up + 2) % 3, CELL_BODY));
}

bool axes_straighten(model_axes *axes, mesh_transform *swing, solid *s, model_mesh *mesh,
                     int usual_up, sim_problem *problem) {
    const int up = axes->up.sign != 0 ? axes->up.axis : usual_up;
    double more = angle_off_axes(s, up), askew = 0;
    *swing = swing_by(0, up);
    if (fabs(more) < LEAST_ASKEW) {
        return true;
    }
    const double before = likeness_of_sides(s, up);
    /* Seen at an angle, a catamaran's tunnel is partly filled, so the first swing falls short. */
    bool built = true;
    for (int i = 0; built && i < MAX_SWINGS && fabs(more) > LEAST_ASKEW / 4; i++) {
        const mesh_transform trial = swing_by(-more, up);
        sim_problem unfit;
        mesh_move(mesh, &trial);
        askew += more;
        built = solid_build_round_body(s, mesh, &unfit);
        more = built ? angle_off_axes(s, up) : 0;
    }
    if (built && likeness_of_sides(s, up) > fmax(before + LIKENESS_DOUBT, SIDES_ALIKE)) {
        *swing = swing_by(-askew, up);
        axes->askew = askew * 180 / HALF_TURN;
        return true;
    }
    const mesh_transform back = swing_by(askew, up);
    mesh_move(mesh, &back);
    return solid_build_round_body(s, mesh, problem);
}

void axes_guess(model_axes *axes, const solid *s, int usual_up) {
    const body_span spans[3] = {span_along(s, 0), span_along(s, 1), span_along(s, 2)};
    const int along =
        axes->forward.sign != 0 ? axes->forward.axis : longest_axis(s, spans, axes->up, usual_up);
    if (axes->up.sign == 0) {
        axes->up = guess_up(s, spans, along, usual_up);
    }
    if (axes->forward.sign == 0) {
        axes->forward = guess_forward(s, spans, along, axes->up.axis);
    }
}

mesh_transform axes_turn(const model_axes *axes) {
    const model_direction up = axes->up, forward = axes->forward;
    ASSERT(up.axis != forward.axis && up.sign != 0 && forward.sign != 0);
    const int handedness = (up.axis + 1) % 3 == forward.axis ? 1 : -1;
    mesh_transform turn = {0};
    turn.rows[0][3 - up.axis - forward.axis] = handedness * up.sign * forward.sign;
    turn.rows[1][up.axis] = up.sign;
    turn.rows[2][forward.axis] = forward.sign;
    return turn;
}
