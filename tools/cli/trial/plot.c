#include "tools/cli/trial/plot.h"

#include "tools/chart/canvas.h"
#include "tools/chart/chart.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    SHEET_WIDTH = 1440,
    SHEET_HEIGHT = 860,
    LOWER_HEIGHT = 400, /* A further row: stability, and beside it a sail's speeds. */
    BLUE = 0x0072b2,
    SKY = 0x56b4e9,
    GREEN = 0x009e73,
    ORANGE = 0xd55e00,
    PURPLE = 0xcc79a7,
    OCHRE = 0xe69f00,
};

#define RADIANS_PER_DEGREE 0.017453292519943295

/* ---- Speed ---- */

static void draw_speeds(cairo_t *pen, const sea_trial *trial) {
    static const struct {
        trial_leg leg;
        uint32_t colour;
        const char *label;
    } curves[] = {
        {LEG_ASTERN, SKY, "astern"}, {LEG_CRASH_STOP, ORANGE, "crash stop"},
        {LEG_COAST, GREEN, "coast"}, {LEG_BOOST, PURPLE, "boost"},
        {LEG_AHEAD, BLUE, "ahead"},  {LEG_ASHORE, OCHRE, "ashore"},
    };
    const size_t count = sizeof curves / sizeof *curves;
    chart c = {pen, 80, 150, 600, 350, {"seconds", 0, 0}, {"m/s along the hull", 0, 0}};
    for (size_t i = 0; i < count; i++) {
        const trial_track *track = &trial->tracks[curves[i].leg];
        for (const trial_fix *fix = track->fixes; fix < track->fixes + track->count; fix++) {
            /* The tail of a long coast would squeeze the rest into a corner. */
            const bool tail = curves[i].leg == LEG_COAST && fix->speed < track->fixes->speed / 5;
            chart_include(&c.x, tail ? 0 : fix->seconds);
            chart_include(&c.y, fix->speed);
        }
    }
    chart_pad(&c.x, 0);
    chart_pad(&c.y, 0.06);
    chart_draw_frame(&c, "Speed");
    double right = c.left + c.width;
    for (size_t i = 0; i < count; i++) {
        const trial_track *track = &trial->tracks[curves[i].leg];
        for (const trial_fix *fix = track->fixes; fix < track->fixes + track->count; fix++) {
            chart_line_to(&c, fix->seconds, fix->speed);
        }
        chart_stroke(&c, curves[i].colour, 2);
        if (track->count > 0) {
            chart_add_key(&c, &right, curves[i].colour, curves[i].label);
        }
    }
}

/* ---- Heave and roll ---- */

static void draw_decay(const chart *c, const trial_track *track, bool of_roll, uint32_t colour) {
    const trial_fix *first = track->fixes, *rest = &track->fixes[track->count - 1];
    const double start = of_roll ? first->roll - rest->roll : first->heave - rest->heave;
    for (const trial_fix *fix = first; fix <= rest && start != 0; fix++) {
        const double now = of_roll ? fix->roll - rest->roll : fix->heave - rest->heave;
        chart_line_to(c, fix->seconds, now / start);
    }
    chart_stroke(c, colour, 2);
}

static void draw_rocking(cairo_t *pen, const sea_trial *trial) {
    const double period = fmax(fmax(trial->figures.heave_period, trial->figures.roll_period), 0.5);
    const chart c = {
        pen, 80, 590, 600, 210, {"seconds", 0, 4 * period}, {"share of the start", -1, 1.1}};
    chart_draw_frame(&c, "Let go from a small lift or tilt");
    draw_decay(&c, &trial->tracks[LEG_ROLL], true, ORANGE);
    draw_decay(&c, &trial->tracks[LEG_HEAVE], false, BLUE);
    double right = c.left + c.width;
    chart_add_key(&c, &right, ORANGE, "roll");
    chart_add_key(&c, &right, BLUE, "heave");
}

/* ---- The turn ---- */

/* To scale, so that the drift angle shows. */
static void draw_hull(const chart *c, const sea_trial *trial, const trial_fix *fix) {
    const double side = trial->beam / 2, end = trial->length / 2;
    const double shoulder = end - trial_real(trial->class->bow_length);
    const double outline[][2] = {
        {0, end}, {side, shoulder}, {side, -end}, {-side, -end}, {-side, shoulder}};
    const double sine = sin(fix->turned * RADIANS_PER_DEGREE);
    const double cosine = cos(fix->turned * RADIANS_PER_DEGREE);
    for (size_t i = 0; i < sizeof outline / sizeof *outline; i++) {
        chart_line_to(c, fix->to_starboard + outline[i][0] * cosine + outline[i][1] * sine,
                      fix->ahead - outline[i][0] * sine + outline[i][1] * cosine);
    }
    cairo_close_path(c->pen);
    chart_set_colour(c->pen, SKY, 0.35);
    cairo_fill_preserve(c->pen);
    chart_stroke(c, CHART_INK, 1);
}

/* A dimension line in the margin, and a leader to the fix that it measures. */
static void draw_measure(const chart *c, const trial_fix *fix, bool ahead, const char *label) {
    if (isnan(fix->ahead)) {
        return;
    }
    const uint32_t colour = ahead ? GREEN : ORANGE;
    const double inset = 0.05 * (c->x.high - c->x.low);
    const double x = ahead ? c->x.low + inset : fix->to_starboard;
    const double y = ahead ? fix->ahead : c->y.low + inset / 2;
    chart_line_to(c, ahead ? x : 0, ahead ? 0 : y);
    chart_line_to(c, x, y);
    chart_stroke(c, colour, 2);
    chart_line_to(c, x, y);
    chart_line_to(c, fix->to_starboard, fix->ahead);
    cairo_set_dash(c->pen, (const double[]){4, 4}, 2, 0);
    chart_stroke(c, colour, 1);
    cairo_set_dash(c->pen, NULL, 0, 0);
    cairo_save(c->pen);
    cairo_translate(c->pen, chart_x(c, ahead ? x : x / 2), chart_y(c, ahead ? y / 2 : y));
    cairo_rotate(c->pen, ahead ? -90 * RADIANS_PER_DEGREE : 0);
    chart_text(c->pen, (chart_style){colour, 13, 0.5, true}, 0, -7, "%s %.1f m", label,
               fabs(ahead ? y : x));
    cairo_restore(c->pen);
}

static void draw_turn(cairo_t *pen, const sea_trial *trial) {
    const trial_track *track = &trial->tracks[LEG_TURN];
    chart c = {pen, 760, 150, 650, 650, {"metres to starboard", 0, 0}, {"metres ahead", 0, 0}};
    for (const trial_fix *fix = track->fixes; fix < track->fixes + track->count; fix++) {
        chart_include(&c.x, fix->to_starboard);
        chart_include(&c.y, fix->ahead);
    }
    const double margin = 0.6 * trial->length + 0.1 * fmax(c.x.high - c.x.low, c.y.high - c.y.low);
    c.x = (chart_axis){c.x.label, c.x.low - margin, c.x.high + margin};
    c.y = (chart_axis){c.y.label, c.y.low - margin, c.y.high + margin};
    chart_make_square(&c);
    chart_draw_frame(&c, "Full rudder from top speed");
    for (const trial_fix *fix = track->fixes; fix < track->fixes + track->count; fix++) {
        chart_line_to(&c, fix->to_starboard, fix->ahead);
    }
    chart_stroke(&c, BLUE, 2);
    const int stride = trial->figures.tactical_diameter > 4 * trial->length ? 45 : 90;
    for (int degrees = 0; degrees < 360; degrees += stride) {
        const trial_fix fix = trial_fix_at_turn(track, degrees);
        if (!isnan(fix.ahead)) {
            draw_hull(&c, trial, &fix);
        }
    }
    const trial_fix quarter = trial_fix_at_turn(track, 90), half = trial_fix_at_turn(track, 180);
    draw_measure(&c, &quarter, true, "advance");
    draw_measure(&c, &half, false, "tactical diameter");
}

/* ---- Stability ---- */

static void draw_stability(cairo_t *pen, const sea_trial *trial, double width) {
    const stability *s = &trial->stability;
    chart c = {pen,
               80,
               SHEET_HEIGHT + 30,
               width,
               LOWER_HEIGHT - 90,
               {"degrees of heel", 0, STABILITY_POINTS - 1},
               {"righting arm in metres", 0, 0}};
    for (int heel = 0; heel < STABILITY_POINTS; heel++) {
        chart_include(&c.y, s->arms[heel]);
    }
    const double span = fmax(c.y.high - c.y.low, 0.01);
    c.y = (chart_axis){c.y.label, c.y.low - 0.08 * span, c.y.high + 0.15 * span};
    chart_draw_frame(&c, "Stability");
    chart_line_to(&c, 0, 0);
    chart_line_to(&c, c.x.high, 0);
    chart_stroke(&c, CHART_FAINT, 1);

    /* The curve sets out along the line that reaches GM at one radian. */
    chart_line_to(&c, 0, s->arms[0]);
    chart_line_to(&c, 1 / RADIANS_PER_DEGREE, s->arms[0] + s->gm);
    cairo_set_dash(pen, (const double[]){4, 4}, 2, 0);
    chart_stroke(&c, GREEN, 1.5);
    cairo_set_dash(pen, NULL, 0, 0);
    for (int heel = 0; heel < STABILITY_POINTS; heel++) {
        chart_line_to(&c, heel, s->arms[heel]);
    }
    chart_stroke(&c, BLUE, 2);

    char label[64];
    double right = c.left + c.width;
    if (s->vanishing_angle < c.x.high) {
        chart_line_to(&c, s->vanishing_angle, c.y.low);
        chart_line_to(&c, s->vanishing_angle, c.y.high);
        chart_stroke(&c, ORANGE, 1.5);
        (void)snprintf(label, sizeof label, "vanishes at %.0f°", s->vanishing_angle);
        chart_add_key(&c, &right, ORANGE, label);
    }
    (void)snprintf(label, sizeof label, "GM %.2f m", s->gm);
    chart_add_key(&c, &right, GREEN, label);
    (void)snprintf(label, sizeof label, "greatest arm %.2f m", s->greatest_arm);
    chart_add_key(&c, &right, BLUE, label);
}

/* ---- Wind angles ---- */

static void draw_polar(cairo_t *pen, const sea_trial *trial) {
    const polar_point *first = trial->polar, *end = first + POLAR_POINTS;
    chart c = {pen,
               760,
               SHEET_HEIGHT + 30,
               650,
               LOWER_HEIGHT - 90,
               {"degrees steered off the true wind", 0, 180},
               {"m/s over the ground", 0, 0}};
    for (const polar_point *point = first; point < end; point++) {
        chart_include(&c.y, point->speed);
    }
    chart_pad(&c.y, 0.08);
    char title[64];
    (void)snprintf(title, sizeof title, "Speed in %.3g m/s of wind", trial->wind);
    chart_draw_frame(&c, title);
    for (const polar_point *point = first; point < end; point++) {
        chart_line_to(&c, point->steered, point->to_windward);
    }
    chart_stroke(&c, GREEN, 2);
    for (const polar_point *point = first; point < end; point++) {
        chart_line_to(&c, point->steered, point->speed);
    }
    chart_stroke(&c, BLUE, 2);
    double right = c.left + c.width;
    if (trial->target_count > 0) {
        chart_set_colour(pen, ORANGE, 1);
        for (const polar_target *at = trial->targets; at < trial->targets + trial->target_count;
             at++) {
            cairo_arc(pen, chart_x(&c, at->sailed.steered), chart_y(&c, at->speed), 3, 0,
                      2 * acos(-1));
            cairo_fill(pen);
        }
        chart_add_key(&c, &right, ORANGE, "its polar");
    }
    chart_add_key(&c, &right, GREEN, "gained to windward");
    chart_add_key(&c, &right, BLUE, "along the course");
}

/* ---- The sheet ---- */

static void draw_figure(cairo_t *pen, double *x, const char *label, double value,
                        const char *unit) {
    if (!isnan(value)) {
        const double above =
            chart_text(pen, (chart_style){CHART_FAINT, 12, 0, false}, *x, 76, "%s", label);
        const double below = chart_text(pen, (chart_style){CHART_INK, 15, 0, false}, *x, 96,
                                        "%.*f %s", fabs(value) < 10 ? 2 : 1, value, unit);
        *x += fmax(above, below) + 22;
    }
}

#define DRAW_FIGURE(key, label, unit) draw_figure(pen, &x, label, trial->figures.key, unit);

static void draw_heading(cairo_t *pen, const sea_trial *trial) {
    const class_desc *class = trial->class;
    double x = 80;
    const double width =
        chart_text(pen, (chart_style){CHART_INK, 24, 0, true}, x, 44, "%s", class->name);
    chart_text(pen, (chart_style){CHART_FAINT, 15, 0, false}, x + width + 16, 44,
               "%g × %g m, draught %g m, %.0f kg%s", trial->length, trial->beam,
               trial->stability.draught, trial_real(class->mass),
               trial->capsized ? ". It capsized during the trial." : "");
    chart_text(pen, (chart_style){ORANGE, 13, 0, true}, x, 18, "%s", trial->stability.warning);
    TRIAL_FIGURES(DRAW_FIGURE)
}

bool trial_plot(const sea_trial *trial, const char *path, sim_problem *problem) {
    const bool sails = trial->class->drive == DRIVE_SAIL;
    cairo_t *pen = sheet_open(SHEET_WIDTH, SHEET_HEIGHT + LOWER_HEIGHT);
    draw_heading(pen, trial);
    draw_speeds(pen, trial);
    draw_rocking(pen, trial);
    draw_turn(pen, trial);
    draw_stability(pen, trial, sails ? 600 : 1330);
    if (sails) {
        draw_polar(pen, trial);
    }
    return sheet_finish(pen, path, problem);
}
