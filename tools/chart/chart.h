/* Axes, grids and labels over cairo. */
#ifndef TOOLS_CHART_CHART_H
#define TOOLS_CHART_CHART_H

#include "sim/schema/problem.h"

#include <cairo.h>
#include <stdint.h>

typedef struct chart_axis {
    const char *label;
    double low, high;
} chart_axis;

typedef struct chart {
    cairo_t *pen;
    double left, top, width, height; /* Pixels, within the axes. */
    chart_axis x, y;
} chart;

typedef struct chart_style {
    uint32_t colour; /* 0xRRGGBB */
    double size;
    double anchor; /* Of text: 0 is its left end and 1 its right. */
    bool bold;
} chart_style;

enum {
    CHART_INK = 0x1f2933,
    CHART_FAINT = 0x616e7c,
};

void chart_set_colour(cairo_t *pen, uint32_t colour, double opacity);

/* At a pixel on its baseline. Gives the text's width. */
double chart_text(cairo_t *pen, chart_style style, double x, double y, const char *format, ...)
    PRINTF_LIKE(5);

/* Widens an axis to take in a value. */
void chart_include(chart_axis *axis, double value);

/* Adds this share of an axis's span at each end that is not zero. */
void chart_pad(chart_axis *axis, double share);

/* Widens one of the axes, so that a unit is as long on both. */
void chart_make_square(chart *c);

/* The least of 1, 2 or 5 times a power of ten that reaches `least`. */
double chart_round_step(double least);

void chart_draw_frame(const chart *c, const char *title);

/* From values to pixels. */
double chart_x(const chart *c, double x);
double chart_y(const chart *c, double y);

/* Extends the pen's path to a point, and strokes that path within the axes. */
void chart_line_to(const chart *c, double x, double y);
void chart_stroke(const chart *c, uint32_t colour, double width);

/* Adds an entry to the legend, which grows leftward from `*right`, in pixels. */
void chart_add_key(const chart *c, double *right, uint32_t colour, const char *label);

#endif
