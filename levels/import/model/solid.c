#include "levels/import/model/solid.h"

#include <math.h>
#include <string.h>

#define SAMPLE_STEP 0.7   /* In cells: no cell that a surface crosses whole is missed. */
#define MOST_SAMPLES 1e9  /* Some seconds' work. */
#define BODY_SHARE 0.2    /* Of the typical thickness. */
#define FLATTEST 1e-6     /* A model's least extent, as a share of its greatest. */
#define THINNEST 0.008    /* A body's typical thickness, as a share of its greatest extent. */
#define STRAY_AREA 0.02   /* Of the whole surface, at each end of an axis. */
#define WORTH_ZOOMING 0.6 /* The share of a window's extent that is left. */

enum {
    MAX_ZOOMS = 4,
    AREA_BINS = 2048,
    MAX_CORNERS = 12, /* A triangle that is cut by six planes has at most nine. */
};

/* ---- Surfaces ---- */

/* In cells. */
typedef struct polygon {
    double corners[MAX_CORNERS][3];
    int count;
} polygon;

/* Keeps the side on which `sign` times the distance from the plane is not negative. */
static void clip(polygon *shape, int axis, double plane, double sign) {
    const polygon whole = *shape;
    shape->count = 0;
    for (int i = 0; i < whole.count && shape->count + 2 <= MAX_CORNERS; i++) {
        const double *from = whole.corners[i], *to = whole.corners[(i + 1) % whole.count];
        const double here = sign * (from[axis] - plane), there = sign * (to[axis] - plane);
        if (here >= 0) {
            memcpy(shape->corners[shape->count++], from, sizeof *whole.corners);
        }
        if ((here >= 0) != (there >= 0)) {
            for (int k = 0; k < 3; k++) {
                shape->corners[shape->count][k] =
                    from[k] + (to[k] - from[k]) * here / (here - there);
            }
            shape->count++;
        }
    }
}

static int steps_between(const double from[3], const double to[3]) {
    double most = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double apart = fabs(to[axis] - from[axis]);
        most = apart > most ? apart : most;
    }
    return 1 + (int)((most < SOLID_SIDE ? most : SOLID_SIDE) / SAMPLE_STEP);
}

static int cell_at(double place) {
    return place < 0 ? 0 : place < SOLID_SIDE ? (int)place : SOLID_SIDE - 1;
}

/* Draws lines to the shortest side from the corner that faces it, so that a sliver costs only its
 * length. Gives the count of samples. */
static int draw_triangle(solid *s, const double *const corners[3]) {
    const int sides[3] = {steps_between(corners[1], corners[2]),
                          steps_between(corners[2], corners[0]),
                          steps_between(corners[0], corners[1])};
    const int facing = sides[0] <= sides[1] && sides[0] <= sides[2] ? 0
                       : sides[1] <= sides[2]                       ? 1
                                                                    : 2;
    const double *apex = corners[facing], *left = corners[(facing + 1) % 3],
                 *right = corners[(facing + 2) % 3];
    const int lines = sides[facing], one = sides[(facing + 1) % 3], other = sides[(facing + 2) % 3];
    const int steps = one > other ? one : other;
    for (int line = 0; line <= lines; line++) {
        double step[3];
        for (int k = 0; k < 3; k++) {
            step[k] = (left[k] + (right[k] - left[k]) * line / lines - apex[k]) / steps;
        }
        for (int i = 0; i <= steps; i++) {
            s->marks[solid_index(cell_at(apex[0] + i * step[0]), cell_at(apex[1] + i * step[1]),
                                 cell_at(apex[2] + i * step[2]))] = CELL_SURFACE;
        }
    }
    return (lines + 1) * (steps + 1);
}

static bool draw_surfaces(solid *s, const model_mesh *mesh, sim_problem *problem) {
    const double per_unit[3] = {1 / solid_cell_size(s, 0), 1 / solid_cell_size(s, 1),
                                1 / solid_cell_size(s, 2)};
    const double slack = 0.01; /* So that a face which lies in a wall of the window is kept. */
    double samples = 0;
    for (size_t t = 0; t < mesh->count && samples < MOST_SAMPLES; t++) {
        polygon shape;
        shape.count = 3;
        bool within = true;
        for (int i = 0; i < 9; i++) {
            const double place =
                (mesh->triangles[t].corners[i / 3][i % 3] - s->window.low[i % 3]) * per_unit[i % 3];
            shape.corners[i / 3][i % 3] = place;
            within &= place >= -slack && place <= SOLID_SIDE + slack;
        }
        for (int axis = 0; !within && axis < 3; axis++) {
            clip(&shape, axis, -slack, 1);
            clip(&shape, axis, SOLID_SIDE + slack, -1);
        }
        for (int i = 2; i < shape.count; i++) {
            samples += draw_triangle(
                s, (const double *[]){shape.corners[0], shape.corners[i - 1], shape.corners[i]});
        }
    }
    return samples < MOST_SAMPLES ||
           problem_set(problem, "",
                       "has too many large faces that overlap; export a simpler version");
}

/* ---- What lies between them ---- */

/* The first cell of each of the lines that run along an axis. */
static int line_start(int axis, int line) {
    return line % SOLID_SIDE * solid_stride(axis == 0 ? 1 : 0) +
           line / SOLID_SIDE * solid_stride(axis == 2 ? 1 : 2);
}

static void look_along(solid *s, int axis) {
    const ptrdiff_t stride = solid_stride(axis);
    for (int line = 0; line < SOLID_SIDE * SOLID_SIDE; line++) {
        uint16_t *marks = s->marks + line_start(axis, line);
        uint16_t before = 0, after = 0;
        for (int i = 0, back = SOLID_SIDE - 1; i < SOLID_SIDE; i++, back--) {
            before |= (marks[i * stride] & CELL_SURFACE) ? CELL_SURFACE_BEFORE << axis : 0;
            after |= (marks[back * stride] & CELL_SURFACE) ? CELL_SURFACE_AFTER << axis : 0;
            marks[i * stride] |= before;
            marks[back * stride] |= after;
        }
    }
}

static bool is_between(int marks, int axis) {
    return (marks & CELL_SURFACE_BEFORE << axis) && (marks & CELL_SURFACE_AFTER << axis);
}

/* The tunnel of a catamaran has sides, but neither a floor nor ends. */
static bool is_inside(int marks, bool upright) {
    if (upright) {
        return is_between(marks, 0) && ((marks & CELL_SURFACE_BEFORE << 1) || is_between(marks, 2));
    }
    return is_between(marks, 0) + is_between(marks, 1) + is_between(marks, 2) >= 2;
}

/* ---- Thickness ---- */

static void measure_along(solid *s, int axis) {
    const int stride = solid_stride(axis);
    const double cell = solid_cell_size(s, axis);
    for (int line = 0; line < SOLID_SIDE * SOLID_SIDE; line++) {
        const int start = line_start(axis, line);
        for (int first = 0, end = 0; first < SOLID_SIDE; first = ++end) {
            while (end < SOLID_SIDE && (s->marks[start + end * stride] & CELL_FILLED)) {
                end++;
            }
            /* A sheet of no thickness still takes up one cell. */
            const float run = (float)((end - first - 0.95) * cell);
            for (int at = start + first * stride; at < start + end * stride; at += stride) {
                s->thickness[at] = axis == 0 || run < s->thickness[at] ? run : s->thickness[at];
            }
        }
    }
}

static void mark_body(solid *s) {
    double sum = 0, squares = 0;
    for (int i = 0; i < SOLID_CELLS; i++) {
        sum += s->thickness[i];
        squares += (double)s->thickness[i] * s->thickness[i];
    }
    s->typical_thickness = sum > 0 ? squares / sum : 0;
    for (int i = 0; i < SOLID_CELLS; i++) {
        s->marks[i] |= s->thickness[i] > BODY_SHARE * s->typical_thickness ? CELL_BODY : 0;
    }
}

bool solid_build(solid *s, const model_mesh *mesh, mesh_box window, bool upright,
                 sim_problem *problem) {
    memset(s, 0, sizeof *s);
    s->window = window;
    if (!draw_surfaces(s, mesh, problem)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        look_along(s, axis);
    }
    for (int i = 0; i < SOLID_CELLS; i++) {
        s->marks[i] |= is_inside(s->marks[i], upright) ? CELL_FILLED : 0;
    }
    for (int axis = 0; axis < 3; axis++) {
        measure_along(s, axis);
    }
    mark_body(s);
    return s->typical_thickness > 0 ||
           problem_set(problem, "", "has no hull: nothing in it encloses any space");
}

/* ---- Closing in ---- */

mesh_box solid_extent(const solid *s, cell_mark mark) {
    int low[3] = {SOLID_SIDE, SOLID_SIDE, SOLID_SIDE}, high[3] = {0};
    for (int i = 0; i < SOLID_CELLS; i++) {
        for (int axis = 0; (s->marks[i] & mark) && axis < 3; axis++) {
            const int place = solid_place(i, axis);
            low[axis] = place < low[axis] ? place : low[axis];
            high[axis] = place >= high[axis] ? place + 1 : high[axis];
        }
    }
    mesh_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = solid_position(s, axis, low[axis]);
        box.high[axis] = solid_position(s, axis, high[axis]);
    }
    return box;
}

static double greatest_extent(const mesh_box *box) {
    return fmax(mesh_box_size(box, 0), fmax(mesh_box_size(box, 1), mesh_box_size(box, 2)));
}

/* False if that would gain little. */
static bool narrow_window(mesh_box *window, const mesh_box *body) {
    const mesh_box before = *window;
    const double margin = greatest_extent(body) / 2;
    bool worth_it = false;
    for (int axis = 0; axis < 3; axis++) {
        window->low[axis] = fmax(before.low[axis], body->low[axis] - margin);
        window->high[axis] = fmin(before.high[axis], body->high[axis] + margin);
        worth_it |= mesh_box_size(window, axis) < WORTH_ZOOMING * mesh_box_size(&before, axis);
    }
    return worth_it;
}

/* Bounds all but the outermost of the surface, to within a bin. */
static mesh_box bulk_bounds(const model_mesh *mesh, const mesh_box *whole) {
    double areas[3][AREA_BINS] = {0}, total = 0;
    for (const mesh_triangle *t = mesh->triangles; t < mesh->triangles + mesh->count; t++) {
        double normal[3];
        const double area = mesh_normal(t, normal);
        for (int i = 0; i < 9; i++) {
            const int axis = i % 3;
            const double share =
                (t->corners[i / 3][axis] - whole->low[axis]) / mesh_box_size(whole, axis);
            areas[axis][(int)(share * (AREA_BINS - 1))] += area;
        }
        total += 3 * area;
    }
    mesh_box bulk = *whole;
    for (int axis = 0; axis < 3; axis++) {
        const double bin = mesh_box_size(whole, axis) / AREA_BINS;
        double before = 0, after = 0;
        for (int i = 0; i < AREA_BINS; i++) {
            before += areas[axis][i];
            after += areas[axis][AREA_BINS - 1 - i];
            bulk.low[axis] += before < STRAY_AREA * total ? bin : 0;
            bulk.high[axis] -= after < STRAY_AREA * total ? bin : 0;
        }
    }
    return bulk;
}

bool solid_build_round_body(solid *s, const model_mesh *mesh, sim_problem *problem) {
    mesh_box window = mesh_bounds(mesh), body = window;
    const double least =
        fmin(mesh_box_size(&window, 0), fmin(mesh_box_size(&window, 1), mesh_box_size(&window, 2)));
    if (least <= FLATTEST * greatest_extent(&window)) {
        return problem_set(problem, "", "has no hull: it is flat");
    }
    const mesh_box bulk = bulk_bounds(mesh, &window);
    (void)narrow_window(&window, &bulk);
    for (int zoom = 0; zoom == 0 || (zoom <= MAX_ZOOMS && narrow_window(&window, &body)); zoom++) {
        if (!solid_build(s, mesh, window, false, problem)) {
            return false;
        }
        body = solid_extent(s, CELL_BODY);
    }
    return s->typical_thickness >= THINNEST * greatest_extent(&body) ||
           problem_set(problem, "",
                       "has no hull: it is all sheets and spars, which enclose no space");
}
