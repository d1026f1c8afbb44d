/* `truewake level plot`: a level as a sea chart. */
#include "levels/load.h"
#include "tools/chart/map.h"
#include "tools/cli/json_line.h"
#include "tools/cli/level/rectangle.h"
#include "tools/cli/print.h"

typedef struct plot_settings {
    const char *level;
    const char *output;
    const char *crop;
    int64_t pixels;
} plot_settings;

/* clang-format off */
static const cli_option options[] = {
    {"LEVEL", NULL, "A level's file, or a stock level's name", CLI_INTO(plot_settings, level), .fallback = DEFAULT_LEVEL},
    {"--output", "FILE", "The PNG file to write", CLI_INTO(plot_settings, output), .required = true, .alias = "-o"},
    {"--crop", "X,Z,W,H", "Show only this part: its north-west corner and its size, in metres", CLI_INTO(plot_settings, crop)},
    {"--pixels", "N", "Along the map's longer side", CLI_INTO(plot_settings, pixels), .min = MAP_MIN_PIXELS, .max = MAP_MAX_PIXELS, .fallback = "1000"},
};
/* clang-format on */

static cli_status draw(const cli_context *context, const plot_settings *settings,
                       const map_desc *desc) {
    level_map map;
    sim_problem problem = {0};
    if (!map_open(&map, desc, &problem) || !map_finish(&map, settings->output, &problem)) {
        return print_problem(&problem);
    }
    if (context->json) {
        json_line line = json_line_begin(stdout);
        json_put_text(&line, "output", settings->output);
        json_put_number(&line, "left", map.axes.left);
        json_put_number(&line, "top", map.axes.top);
        json_put_number(&line, "pixels_per_metre", map.scale);
        json_line_end(&line);
    } else {
        print_line(stdout, "Wrote %s", settings->output);
    }
    return CLI_OK;
}

static cli_status plot(const cli_context *context, const void *given_settings) {
    const plot_settings *settings = given_settings;
    double crop[4] = {0};
    if (settings->crop && (!rectangle_parse(settings->crop, 2 * MAX_COORDINATE_M, crop) ||
                           crop[2] < 1 || crop[3] < 1)) {
        return print_error(
            "--crop: must be X,Z,W,H in metres, such as -100,-50,200,100, not \"%s\"",
            settings->crop);
    }
    level_report report = {0};
    sim_level *level = level_load(settings->level, &report);
    if (!level) {
        return print_report(&report);
    }
    const char *name = level_describe(level)->name;
    const cli_status status = draw(context, settings,
                                   &(map_desc){.level = level,
                                               .title = name[0] ? name : settings->level,
                                               .pixels = (int)settings->pixels,
                                               .west = crop[0],
                                               .north = crop[1],
                                               .east = crop[0] + crop[2],
                                               .south = crop[1] + crop[3]});
    level_destroy(level);
    return status;
}

const cli_command cli_level_plot = {"level plot", "Draw a level as a sea chart",
                                    CLI_OPTIONS(plot_settings, options), plot};
