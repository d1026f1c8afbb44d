/* truewake replay plot: tracks and events over the level's chart. */
#include "sim/query/classes.h"
#include "sim/query/query.h"
#include "tools/chart/map.h"
#include "tools/cli/json_line.h"
#include "tools/cli/level/rectangle.h"
#include "tools/cli/print.h"
#include "tools/cli/replay/common.h"
#include "tools/cli/replay/progress.h"
#include "tools/cli/replay/tracks.h"

#include <inttypes.h>
#include <math.h>

typedef struct plot_settings {
    const char *file;
    const char *output;
    span_settings span;
    const char *crop;
    int64_t pixels;
} plot_settings;

/* clang-format off */
static const cli_option options[] = {
    {"FILE", NULL, "A recording", CLI_INTO(plot_settings, file), .required = true},
    {"--output", "FILE", "The PNG file to write", CLI_INTO(plot_settings, output), .required = true, .alias = "-o"},
    SPAN_OPTIONS(plot_settings),
    {"--crop", "X,Z,W,H", "Show this rectangle, in metres, in place of one around the tracks", CLI_INTO(plot_settings, crop)},
    {"--pixels", "N", "Along the map's longer side", CLI_INTO(plot_settings, pixels), .min = MAP_MIN_PIXELS, .max = MAP_MAX_PIXELS, .fallback = "1000"},
};
/* clang-format on */

#define LEAST_MARGIN_M 30.0
#define WHOLE_TURN 6.283185307179586

static uint32_t colour_of(entity_ref entity) {
    static const uint32_t colours[] = {0xc2410c, 0x6d28d9, 0x047857, 0xbe185d,
                                       0x1e3a8a, 0x854d0e, 0x0e7490, 0x4d7c0f};
    return entity.kind == ENTITY_BOAT
               ? colours[id_slot(entity.id) % (sizeof colours / sizeof *colours)]
               : CHART_INK;
}

/* Impacts are red, and the other hues are spread round the wheel. */
static uint32_t colour_of_event(event_type type) {
    static const uint32_t colours[] = {0xef1111, 0x9ca3af, 0xf3e3b5, 0xff9f1c, 0x84e04a,
                                       0xffe600, 0xff5fd2, 0x111111, 0x16a34a, 0xa855f7,
                                       0x2563eb, 0x22e5e5, 0xa0622d, 0x7f1d1d};
    return colours[type % (sizeof colours / sizeof *colours)];
}

/* Around the tracks, within the level, and no more than twice as long as wide. */
static void frame_tracks(const track_log *log, map_desc *desc) {
    chart_axis axes[2] = {{.low = INFINITY, .high = -INFINITY},
                          {.low = INFINITY, .high = -INFINITY}};
    for (const track_fix *fix = log->fixes; fix < log->fixes + log->fix_count; fix++) {
        chart_include(&axes[0], fix->x);
        chart_include(&axes[1], fix->z);
    }
    const double longer = fmax(axes[0].high - axes[0].low, axes[1].high - axes[1].low);
    double *const edges[2][2] = {{&desc->west, &desc->east}, {&desc->north, &desc->south}};
    for (int i = 0; i < 2 && log->fix_count > 0; i++) {
        const double wall = map_real(level_describe(desc->level)->size[i]) / 2;
        const double margin =
            fmax(LEAST_MARGIN_M + longer / 20, (longer / 2 - (axes[i].high - axes[i].low)) / 2);
        *edges[i][0] = fmax(axes[i].low - margin, -wall);
        *edges[i][1] = fmin(axes[i].high + margin, wall);
    }
}

/* A track is broken where its owner was absent, or was moved faster than anything can go. */
static void draw_tracks(const level_map *map, const track_log *log, uint32_t tick_rate) {
    const double reach = MAX_SPEED_MPS * (double)log->ticks_per_look / tick_rate;
    const track_fix *end = log->fixes + log->fix_count;
    for (const track_fix *fix = log->fixes, *next = fix + 1; fix < end; fix++, next++) {
        chart_line_to(&map->axes, fix->x, fix->z);
        if (next == end || !track_continues(fix, next) || next->look > fix->look + 1 ||
            hypotf(next->x - fix->x, next->z - fix->z) > reach) {
            chart_stroke(&map->axes, colour_of(fix->entity),
                         fix->entity.kind == ENTITY_BOAT ? 1.6 : 0.8);
        }
    }
}

static bool is_shown(const map_desc *desc, double x, double z) {
    return x >= desc->west && x <= desc->east && z >= desc->north && z <= desc->south;
}

static void draw_events(level_map *map, const map_desc *desc, const track_log *log) {
    cairo_t *pen = map->axes.pen;
    for (const track_mark *mark = log->marks; mark < log->marks + log->mark_count; mark++) {
        if (is_shown(desc, mark->x, mark->z)) {
            cairo_new_path(pen);
            cairo_arc(pen, chart_x(&map->axes, mark->x), chart_y(&map->axes, mark->z), 3.2, 0,
                      WHOLE_TURN);
            chart_set_colour(pen, colour_of_event(mark->type), 1);
            cairo_fill_preserve(pen);
            chart_set_colour(pen, CHART_INK, 1);
            cairo_set_line_width(pen, 0.8);
            cairo_stroke(pen);
        }
    }
    for (event_type type = 0; type < EVENT_TYPE_COUNT; type++) {
        if (log->event_counts[type] > 0) {
            char label[NAME_CAPACITY];
            snprintf(label, sizeof label, "%s (%" PRIu64 ")", event_info_of(type)->name,
                     log->event_counts[type]);
            map_add_key(map, colour_of_event(type), label);
        }
    }
}

/* Where they are at the end. */
static void draw_boats(level_map *map, const twr_replay *replay) {
    for (uint32_t i = 0; i < world_count(replay->world, ENTITY_BOAT); i++) {
        sim_boat boat;
        world_read(replay->world, ENTITY_BOAT, i, boat.fields);
        const boat_reading reading = world_read_boat(replay->world, &boat);
        const entity_ref entity = {ENTITY_BOAT, boat.id};
        const double x = print_metres(reading.position.x), z = print_metres(reading.position.z);
        map_draw_hull(map, world_class_of(replay->world, &boat)->desc, x, z,
                      map_real(reading.heading), colour_of(entity));
        char name[NAME_CAPACITY];
        map_label(map, x, z, colour_of(entity), replay_name(replay, entity, name));
    }
}

static cli_status draw(const twr_replay *replay, const track_log *log, map_desc desc,
                       const char *output) {
    const uint64_t last_tick = world_tick(replay->world);
    const char *name = level_describe(replay->level)->name;
    char title[4 * NAME_CAPACITY];
    snprintf(title, sizeof title, "%s%sticks %" PRIu64 " to %" PRIu64, name,
             name[0] != '\0' ? ", " : "",
             log->ticks <= replay->tick ? replay->tick - log->ticks : 0, last_tick);
    desc.title = title;
    level_map map;
    sim_problem problem = {0};
    if (!map_open(&map, &desc, &problem)) {
        return print_problem(&problem);
    }
    draw_tracks(&map, log, level_tick_rate(replay->level));
    draw_boats(&map, replay);
    draw_events(&map, &desc, log);
    return map_finish(&map, output, &problem) ? CLI_OK : print_problem(&problem);
}

static void print_result(const track_log *log, const char *output, bool json) {
    if (!json) {
        print_line(stdout, "Wrote %s", output);
        return;
    }
    json_line line = json_line_begin(stdout);
    json_put_text(&line, "output", output);
    json_open_object(&line, "events");
    for (event_type type = 0; type < EVENT_TYPE_COUNT; type++) {
        json_put_whole(&line, event_info_of(type)->name, (int64_t)log->event_counts[type]);
    }
    json_close_object(&line);
    json_line_end(&line);
}

static cli_status plot(twr_replay *replay, uint64_t last_tick, const plot_settings *settings,
                       const double crop[4], bool json) {
    track_log *log = tracks_create(replay->world);
    if (log == NULL) {
        return print_error("out of memory");
    }
    replay_progress progress = progress_begin(replay);
    while (replay->tick < last_tick && twr_replay_step(replay)) {
        tracks_note_step(log, replay->world);
        progress_update(&progress);
    }
    progress_end(&progress);
    tracks_finish(log, replay->world);
    map_desc desc = {.level = replay->level,
                     .pixels = (int)settings->pixels,
                     .west = crop[0],
                     .north = crop[1],
                     .east = crop[0] + crop[2],
                     .south = crop[1] + crop[3],
                     .without_boats = true};
    if (settings->crop == NULL) {
        frame_tracks(log, &desc);
    }
    const cli_status status = draw(replay, log, desc, settings->output);
    if (status == CLI_OK) {
        print_result(log, settings->output, json);
    }
    tracks_destroy(log);
    return status == CLI_OK ? replay_conclude(replay) : status;
}

static cli_status run(const cli_context *context, const void *given) {
    const plot_settings *settings = given;
    double crop[4] = {0};
    if (settings->crop != NULL && (!rectangle_parse(settings->crop, 2 * MAX_COORDINATE_M, crop) ||
                                   fmin(crop[2], crop[3]) < 1)) {
        return print_error("--crop: must be X,Z,W,H in metres, not \"%s\"", settings->crop);
    }
    twr_replay replay;
    uint64_t last_tick = 0;
    cli_status status =
        replay_open_span(&replay, settings->file, &settings->span, context, &last_tick);
    if (status == CLI_OK) {
        status = plot(&replay, last_tick, settings, crop, context->json);
    }
    twr_replay_close(&replay);
    return status;
}

const cli_command cli_replay_plot = {
    .name = "replay plot",
    .summary = "Draw a recording's tracks and events on its level's chart",
    CLI_OPTIONS(plot_settings, options),
    .run = run,
};
