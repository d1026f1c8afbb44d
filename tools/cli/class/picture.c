#include "tools/cli/class/picture.h"

#include "tools/chart/canvas.h"
#include "tools/chart/chart.h"

#include <math.h>
#include <stdlib.h>

enum {
    WIDTH = 1400,
    HEIGHT = 1000,
    MARGIN = 70,
    HEADING = 90,
    ORANGE = 0xe8590c,
    BLUE = 0x0072b2,
};

/* A view along one axis of the hull. */
typedef struct view {
    chart frame;
    int right, up, toward; /* Axes. The last points at the eye, if `facing` is 1. */
    int facing;
} view;

/* ---- The model, with a depth for each pixel, since cairo would take minutes over a large one ----
 */

typedef struct painter {
    uint32_t *pixels;
    size_t stride;
    float *nearness; /* WIDTH by HEIGHT. */
} painter;

/* Pale, so that the boxes stand out. */
static uint32_t shade(const view *v, const mesh_triangle *triangle) {
    double normal[3];
    const double size = mesh_normal(triangle, normal);
    const double lit =
        fabs(0.85 * v->facing * normal[v->toward] + 0.45 * normal[v->up] + 0.25 * normal[v->right]);
    const double light = 0.45 + 0.45 * (size > 0 ? lit / size : 1);
    uint32_t colour = 0;
    for (int channel = 0; channel < 3; channel++) {
        colour = colour << 8 | (uint32_t)((110 + 0.55 * triangle->colour[channel]) * light);
    }
    return colour;
}

/* A corner on the sheet, and how near the eye it is. */
typedef struct spot {
    double x, y, nearness;
} spot;

static spot between(spot from, spot to, double y) {
    const double share = (y - from.y) / (to.y - from.y);
    return (spot){from.x + share * (to.x - from.x), y,
                  from.nearness + share * (to.nearness - from.nearness)};
}

static void paint_row(const painter *p, const chart *frame, spot left, spot right,
                      uint32_t colour) {
    const int end = (int)ceil(fmax(fmin(right.x, frame->left + frame->width), 0));
    for (int x = (int)ceil(fmin(fmax(left.x, frame->left), WIDTH)); x < end; x++) {
        const float near = (float)(left.nearness + (right.nearness - left.nearness) * (x - left.x) /
                                                       (right.x - left.x));
        float *nearest = &p->nearness[(size_t)left.y * WIDTH + (size_t)x];
        if (near > *nearest) {
            *nearest = near;
            p->pixels[(size_t)left.y * p->stride + (size_t)x] = colour;
        }
    }
}

static void paint_triangle(const painter *p, const view *v, const mesh_triangle *triangle) {
    spot s[3];
    for (int i = 0; i < 3; i++) {
        const float *corner = triangle->corners[i];
        const spot next = {chart_x(&v->frame, corner[v->right]), chart_y(&v->frame, corner[v->up]),
                           (double)v->facing * corner[v->toward]};
        int at = i;
        for (; at > 0 && s[at - 1].y > next.y; at--) {
            s[at] = s[at - 1];
        }
        s[at] = next;
    }
    const int first = (int)ceil(fmin(fmax(s[0].y, v->frame.top), HEIGHT));
    const int end = (int)ceil(fmax(fmin(s[2].y, v->frame.top + v->frame.height), 0));
    const uint32_t colour = first < end ? shade(v, triangle) : 0;
    for (int y = first; y < end; y++) {
        const spot one = between(s[0], s[2], y);
        const spot other = y < s[1].y ? between(s[0], s[1], y) : between(s[1], s[2], y);
        paint_row(p, &v->frame, one.x < other.x ? one : other, one.x < other.x ? other : one,
                  colour);
    }
}

static void paint_model(const view *v, const model_mesh *mesh, float *nearness) {
    cairo_surface_t *surface = cairo_get_target(v->frame.pen);
    cairo_surface_flush(surface);
    const painter p = {(uint32_t *)(void *)cairo_image_surface_get_data(surface),
                       (size_t)cairo_image_surface_get_stride(surface) / sizeof(uint32_t),
                       nearness};
    for (size_t i = 0; p.pixels && i < mesh->count; i++) {
        paint_triangle(&p, v, &mesh->triangles[i]);
    }
    cairo_surface_mark_dirty(surface);
}

/* ---- The hull ---- */

static void draw_hull(const view *v, const found_hull *hull) {
    const chart *c = &v->frame;
    for (const mesh_box *box = hull->boxes; box < hull->boxes + hull->box_count; box++) {
        const double left = chart_x(c, box->low[v->right]), top = chart_y(c, box->high[v->up]);
        cairo_rectangle(c->pen, left, top, chart_x(c, box->high[v->right]) - left,
                        chart_y(c, box->low[v->up]) - top);
    }
    chart_set_colour(c->pen, ORANGE, 0.15);
    cairo_fill_preserve(c->pen);
    chart_stroke(c, ORANGE, 0.8);
    if (v->up == 1) {
        chart_line_to(c, c->x.low, 0);
        chart_line_to(c, c->x.high, 0);
        chart_stroke(c, BLUE, 2);
    }
    chart_set_colour(c->pen, CHART_INK, 1);
    cairo_arc(c->pen, chart_x(c, hull->helm[v->right]), chart_y(c, hull->helm[v->up]), 4, 0,
              2 * acos(-1));
    cairo_fill(c->pen);
}

/* ---- The sheet ---- */

/* All of the model that is near the hull, with a margin. */
static mesh_box what_to_show(const found_hull *hull, const model_mesh *mesh) {
    mesh_box box = mesh_bounds(mesh);
    for (int axis = 0; axis < 3; axis++) {
        const double reach = hull->length * (axis == 0   ? 0.6
                                             : axis == 1 ? 1.8
                                                         : 0.9) +
                             hull->beam / 2;
        box.low[axis] = fmax(box.low[axis], -reach) - 0.04 * hull->length;
        box.high[axis] = fmin(box.high[axis], reach) + 0.04 * hull->length;
    }
    return box;
}

static view view_of(cairo_t *pen, const mesh_box *box, double scale, double left, double top,
                    int right, int up) {
    static const char *const labels[] = {"x: metres to port", "y: metres up", "z: metres forward"};
    const chart frame = {pen,
                         left,
                         top,
                         scale * mesh_box_size(box, right),
                         scale * mesh_box_size(box, up),
                         {labels[right], box->low[right], box->high[right]},
                         {labels[up], box->low[up], box->high[up]}};
    return (view){frame, right, up, 3 - right - up, (right + 1) % 3 == up ? 1 : -1};
}

bool hull_picture_draw(const char *path, const found_hull *hull, const model_mesh *mesh,
                       sim_problem *problem) {
    float *nearness = malloc(sizeof *nearness * WIDTH * HEIGHT);
    if (!nearness) {
        return problem_set(problem, "", "out of memory");
    }
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        nearness[i] = -INFINITY;
    }
    const mesh_box box = what_to_show(hull, mesh);
    const double across = mesh_box_size(&box, 0), high = mesh_box_size(&box, 1),
                 along = mesh_box_size(&box, 2);
    const double scale = fmin((WIDTH - 3 * MARGIN) / (along + across),
                              (HEIGHT - HEADING - 2.3 * MARGIN) / (high + across));
    cairo_t *pen = sheet_open(WIDTH, HEIGHT);
    const view views[] = {
        view_of(pen, &box, scale, MARGIN, HEADING, 2, 1),
        view_of(pen, &box, scale, MARGIN, HEADING + scale * high + 1.3 * MARGIN, 2, 0),
        view_of(pen, &box, scale, 2.3 * MARGIN + scale * along, HEADING, 0, 1)};
    static const char *const titles[] = {"From starboard: the bow is on the right", "From above",
                                         "From ahead"};
    for (int i = 0; i < 3; i++) {
        chart_draw_frame(&views[i].frame, titles[i]);
        paint_model(&views[i], mesh, nearness);
        draw_hull(&views[i], hull);
    }
    free(nearness);
    chart_text(pen, (chart_style){CHART_INK, 20, 0, true}, MARGIN, 40,
               "%g × %.2f m, draught %.2f m", hull->length, hull->beam, hull->draught);
    const chart legend = {.pen = pen, .top = 50};
    double right = WIDTH - MARGIN;
    chart_add_key(&legend, &right, CHART_INK, "the helm");
    chart_add_key(&legend, &right, BLUE, "the waterline");
    chart_add_key(&legend, &right, ORANGE, "the class's hull");
    return sheet_finish(pen, path, problem);
}
