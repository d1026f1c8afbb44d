#include "tools/chart/chart.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    GRID_COLOUR = 0xe4e7eb,
    ZERO_COLOUR = 0x9aa5b1,
    GRID_PIXELS = 48, /* The least between two lines. */
};

void chart_set_colour(cairo_t *pen, uint32_t colour, double opacity) {
    cairo_set_source_rgba(pen, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0,
                          (colour & 255) / 255.0, opacity);
}

double chart_text(cairo_t *pen, chart_style style, double x, double y, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    cairo_select_font_face(pen, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           style.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(pen, style.size);
    cairo_text_extents_t extents;
    cairo_text_extents(pen, text, &extents);
    chart_set_colour(pen, style.colour, 1);
    cairo_move_to(pen, x - style.anchor * extents.x_advance, y);
    cairo_show_text(pen, text);
    cairo_new_path(pen);
    return extents.x_advance;
}

void chart_include(chart_axis *axis, double value) {
    axis->low = fmin(axis->low, value);
    axis->high = fmax(axis->high, value);
}

void chart_pad(chart_axis *axis, double share) {
    const double margin = share * (axis->high - axis->low);
    axis->low -= axis->low != 0 ? margin : 0;
    axis->high += margin > 0 ? margin : 1;
}

static void widen(chart_axis *axis, double span) {
    const double middle = (axis->low + axis->high) / 2;
    axis->low = middle - span / 2;
    axis->high = middle + span / 2;
}

void chart_make_square(chart *c) {
    const double per_pixel =
        fmax((c->x.high - c->x.low) / c->width, (c->y.high - c->y.low) / c->height);
    widen(&c->x, per_pixel * c->width);
    widen(&c->y, per_pixel * c->height);
}

double chart_x(const chart *c, double x) {
    return c->left + c->width * (x - c->x.low) / (c->x.high - c->x.low);
}

double chart_y(const chart *c, double y) {
    return c->top + c->height * (c->y.high - y) / (c->y.high - c->y.low);
}

void chart_line_to(const chart *c, double x, double y) {
    cairo_line_to(c->pen, chart_x(c, x), chart_y(c, y));
}

void chart_stroke(const chart *c, uint32_t colour, double width) {
    cairo_path_t *path = cairo_copy_path(c->pen);
    cairo_save(c->pen);
    cairo_new_path(c->pen);
    cairo_rectangle(c->pen, c->left, c->top, c->width, c->height);
    cairo_clip(c->pen);
    cairo_append_path(c->pen, path);
    chart_set_colour(c->pen, colour, 1);
    cairo_set_line_width(c->pen, width);
    cairo_set_line_join(c->pen, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(c->pen);
    cairo_restore(c->pen);
    cairo_path_destroy(path);
}

double chart_round_step(double least) {
    const double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void draw_grid(const chart *c, bool of_x) {
    const chart_axis *axis = of_x ? &c->x : &c->y;
    const double step =
        chart_round_step((axis->high - axis->low) * GRID_PIXELS / (of_x ? c->width : c->height));
    for (long i = lround(ceil(axis->low / step)); (double)i * step <= axis->high; i++) {
        const double value = (double)i * step;
        const double at = floor(of_x ? chart_x(c, value) : chart_y(c, value)) + 0.5;
        cairo_move_to(c->pen, of_x ? at : c->left, of_x ? c->top : at);
        cairo_rel_line_to(c->pen, of_x ? 0 : c->width, of_x ? c->height : 0);
        chart_stroke(c, i == 0 ? ZERO_COLOUR : GRID_COLOUR, 1);
        chart_text(c->pen, (chart_style){CHART_FAINT, 13, of_x ? 0.5 : 1, false},
                   of_x ? at : c->left - 8, of_x ? c->top + c->height + 18 : at + 4, "%g", value);
    }
}

void chart_draw_frame(const chart *c, const char *title) {
    const chart_style label = {CHART_FAINT, 13, 0.5, false};
    draw_grid(c, true);
    draw_grid(c, false);
    cairo_rectangle(c->pen, c->left + 0.5, c->top + 0.5, c->width - 1, c->height - 1);
    chart_stroke(c, ZERO_COLOUR, 1);
    chart_text(c->pen, (chart_style){CHART_INK, 16, 0, true}, c->left, c->top - 12, "%s", title);
    chart_text(c->pen, label, c->left + c->width / 2, c->top + c->height + 38, "%s", c->x.label);
    cairo_save(c->pen);
    cairo_translate(c->pen, c->left - 46, c->top + c->height / 2);
    cairo_rotate(c->pen, -acos(0));
    chart_text(c->pen, label, 0, 0, "%s", c->y.label);
    cairo_restore(c->pen);
}

void chart_add_key(const chart *c, double *right, uint32_t colour, const char *label) {
    *right -= chart_text(c->pen, (chart_style){CHART_INK, 13, 1, false}, *right, c->top - 12, "%s",
                         label);
    chart_set_colour(c->pen, colour, 1);
    cairo_rectangle(c->pen, *right - 20, c->top - 18, 15, 3);
    cairo_fill(c->pen);
    *right -= 34;
}
