/* `truewake trial`: how a class of boat really handles. */
#include "levels/load.h"
#include "levels/text/number.h"
#include "sim/level/polar.h"
#include "tools/cli/json_line.h"
#include "tools/cli/level/summary.h"
#include "tools/cli/print.h"
#include "tools/cli/trial/level.h"
#include "tools/cli/trial/plot.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define KNOT ((double)KNOT_METRES / 3600)

typedef struct trial_settings {
    const char *class, *level, *plot, *wind;
} trial_settings;

static const cli_option options[] = {
    {"CLASS", NULL, "A class's name, or its file", CLI_INTO(trial_settings, class),
     .required = true},
    {"--level", "LEVEL", "Where the class and the tick rate come from",
     CLI_INTO(trial_settings, level), .fallback = DEFAULT_LEVEL},
    {"--wind", "SPEED", "For a sail: in m/s (6), or in knots as in 12kn",
     CLI_INTO(trial_settings, wind)},
    {"--plot", "FILE", "Also draw the trial, in a PNG file", CLI_INTO(trial_settings, plot)},
};

#define PUT_FIGURE(key, ...) json_put_number(&line, #key, trial->figures.key);

static void put_stability(json_line *line, const stability *s) {
    json_put_number(line, "gm", s->gm);
    json_put_number(line, "list", s->list);
    json_put_number(line, "greatest_arm", s->greatest_arm);
    json_put_number(line, "vanishing_angle", s->vanishing_angle);
    if (s->warning[0] != '\0') {
        json_put_text(line, "warning", s->warning);
    } else {
        json_put_null(line, "warning");
    }
    json_open_array(line, "righting_curve");
    for (int heel = 0; heel < STABILITY_POINTS; heel++) {
        json_open_object(line, NULL);
        json_put_whole(line, "angle", heel);
        json_put_number(line, "arm", s->arms[heel]);
        json_close_object(line);
    }
    json_close_array(line);
}

static void put_targets(json_line *line, const sea_trial *trial) {
    json_open_array(line, "targets");
    for (uint32_t i = 0; i < trial->target_count; i++) {
        json_open_object(line, NULL);
        json_put_number(line, "angle", trial->targets[i].sailed.steered);
        json_put_number(line, "speed", trial->targets[i].sailed.speed);
        json_put_number(line, "target", trial->targets[i].speed);
        json_close_object(line);
    }
    json_close_array(line);
}

static void print_json(const sea_trial *trial, const level_report *warnings) {
    json_line line = json_line_begin(stdout);
    json_put_text(&line, "class", trial->class->name);
    json_put_decimal(&line, "length", trial->class->length);
    json_put_decimal(&line, "beam", trial->class->beam);
    json_put_number(&line, "draught", trial->stability.draught);
    json_put_decimal(&line, "mass", trial->class->mass);
    TRIAL_FIGURES(PUT_FIGURE)
    json_put_flag(&line, "capsized", trial->capsized);
    put_stability(&line, &trial->stability);
    json_put_number(&line, "wind", trial->class->drive == DRIVE_SAIL ? trial->wind : NAN);
    json_open_array(&line, "polar");
    for (int i = 0; trial->class->drive == DRIVE_SAIL && i < POLAR_POINTS; i++) {
        json_open_object(&line, NULL);
        json_put_number(&line, "angle", trial->polar[i].steered);
        json_put_number(&line, "speed", trial->polar[i].speed);
        json_put_number(&line, "to_windward", trial->polar[i].to_windward);
        json_close_object(&line);
    }
    json_close_array(&line);
    put_targets(&line, trial);
    summary_put_lines(&line, "class_warnings", warnings);
    json_line_end(&line);
}

static void print_figure(const sea_trial *trial, const char *label, double value,
                         const char *unit) {
    if (isnan(value)) {
        return;
    }
    if (strcmp(unit, "m") == 0) {
        print_line(stdout, "%-20s%8.2f m    %6.1f lengths", label, value, value / trial->length);
    } else if (strcmp(unit, "m/s") == 0) {
        print_line(stdout, "%-20s%8.2f m/s  %6.1f knots", label, value, value / KNOT);
    } else {
        print_line(stdout, "%-20s%8.2f %s", label, value, unit);
    }
}

#define PRINT_FIGURE(key, label, unit) print_figure(trial, label, trial->figures.key, unit);

static void print_summary(const sea_trial *trial, const level_report *warnings) {
    const class_desc *class = trial->class;
    print_line(stdout, "%s: %g x %g m, draught %g m, %.0f kg", class->name, trial->length,
               trial->beam, trial->stability.draught, trial_real(class->mass));
    TRIAL_FIGURES(PRINT_FIGURE)
    const stability *s = &trial->stability;
    print_line(stdout, "%-20s%8.2f m", "GM", s->gm);
    print_line(stdout, "%-20s%8.2f m", "Best righting arm", s->greatest_arm);
    print_figure(trial, "Stability vanishes", s->vanishing_angle, "degrees");
    if (class->drive == DRIVE_SAIL) {
        print_line(stdout, "It set out with %.3g m/s of wind on the port beam.", trial->wind);
    }
    for (const polar_target *at = trial->targets; at < trial->targets + trial->target_count; at++) {
        print_line(stdout, "At %5.1f degrees    %8.2f knots, and %.2f by its polar",
                   at->sailed.steered, at->sailed.speed / KNOT, at->speed / KNOT);
    }
    if (s->warning[0] != '\0') {
        print_line(stdout, "Warning: %s", s->warning);
    } else if (trial->capsized) {
        print_line(stdout, "It capsized: widen it, lower its center_of_mass or raise its "
                           "keel_position.");
    }
    summary_print_lines("Warning", warnings);
}

/* In m/s; NAN if the text is no speed that a wind may have. */
static double read_wind(const char *text) {
    static const char *const knots[] = {"kn", "kt", "kts", "knots"};
    double speed = 0;
    const char *end = number_read(text, '.', &speed), *unit = end + strspn(end, " ");
    double scale = *unit == '\0' || strcmp(unit, "m/s") == 0 ? 1 : NAN;
    for (size_t i = 0; i < sizeof knots / sizeof *knots; i++) {
        scale = strcasecmp(unit, knots[i]) == 0 ? KNOT : scale;
    }
    return end > text && speed >= 0 && speed * scale <= MAX_WIND_MPS ? speed * scale : NAN;
}

static cli_status try_class(const cli_context *context, const sim_level *range, double wind,
                            const char *plot, const level_report *warnings) {
    sea_trial trial;
    sim_problem problem = {0};
    cli_status status = CLI_OK;
    if (sea_trial_run(&trial, range, wind, context->path)) {
        (context->json ? print_json : print_summary)(&trial, warnings);
        status = !plot || trial_plot(&trial, plot, &problem) ? CLI_OK : print_problem(&problem);
    } else {
        status = print_error("out of memory");
    }
    sea_trial_free(&trial);
    return status;
}

static cli_status run(const cli_context *context, const void *given_settings) {
    const trial_settings *settings = given_settings;
    /* A plot replaces an earlier one, so a slip must not be able to name the class's own file. */
    const char *ending = settings->plot ? strrchr(settings->plot, '.') : ".png";
    if (!ending || strcasecmp(ending, ".png") != 0) {
        return print_error("--plot: must end in .png, not \"%s\"", settings->plot);
    }
    const double wind = settings->wind ? read_wind(settings->wind) : TRIAL_WIND_MPS;
    if (isnan(wind)) {
        return print_error("--wind: must be from 0 to %d m/s, or knots as in 12kn, not \"%s\"",
                           MAX_WIND_MPS, settings->wind);
    }
    level_report report = {0}, warnings = {0};
    sim_level *range = trial_level_load(settings->class, settings->level, &report, &warnings);
    const cli_status status =
        range ? try_class(context, range, wind, settings->plot, &warnings) : print_report(&report);
    level_destroy(range);
    return status;
}

const cli_command cli_trial = {"trial", "Measure how a class of boat handles",
                               CLI_OPTIONS(trial_settings, options), run};
