/* A map's sheet: its frame, scale bar, labels and legend. */
#include "tools/chart/map.h"

#include "tools/chart/canvas.h"
#include "tools/chart/features.h"
#include "tools/chart/relief.h"

#include <math.h>
#include <string.h>

enum {
    LEFT_MARGIN = 66,
    TOP_MARGIN = 62,
    BOTTOM_MARGIN = 74,
    LEGEND_WIDTH = 220,
    LEAST_SHEET_WIDTH = 640,
    LEAST_SHEET_HEIGHT = 620, /* The longest legend. */
    TICK_PIXELS = 70,
    LABEL_SIZE = 12,
};

bool map_reserve(level_map *map, map_label_box box) {
    const chart *c = &map->axes;
    if (map->label_count == MAP_MAX_LABELS || box.left < c->left || box.top < c->top ||
        box.right > c->left + c->width || box.bottom > c->top + c->height) {
        return false;
    }
    for (const map_label_box *other = map->labels; other < map->labels + map->label_count;
         other++) {
        if (box.left < other->right && other->left < box.right && box.top < other->bottom &&
            other->top < box.bottom) {
            return false;
        }
    }
    map->labels[map->label_count++] = box;
    return true;
}

void map_label(level_map *map, double x, double z, uint32_t colour, const char *text) {
    cairo_t *pen = map->axes.pen;
    if (!text[0] || map->label_count == MAP_MAX_LABELS) {
        return;
    }
    cairo_select_font_face(pen, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(pen, LABEL_SIZE);
    cairo_text_extents_t extents;
    cairo_text_extents(pen, text, &extents);
    const double width = extents.x_advance;
    const double sides[][2] = {{15, -7}, {-15 - width, -7}, {-width / 2, 11}, {-width / 2, -27}};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        const double left = chart_x(&map->axes, x) + sides[i][0];
        const double top = chart_y(&map->axes, z) + sides[i][1];
        if (map_reserve(map, (map_label_box){left - 2, top, left + width + 2, top + 15})) {
            cairo_move_to(pen, left, top + LABEL_SIZE - 1);
            cairo_text_path(pen, text);
            chart_set_colour(pen, 0xffffff, 0.85);
            cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
            cairo_set_line_width(pen, 3);
            cairo_stroke_preserve(pen);
            chart_set_colour(pen, colour, 1);
            cairo_fill(pen);
            return;
        }
    }
}

void map_add_key(level_map *map, uint32_t colour, const char *label) {
    cairo_t *pen = map->axes.pen;
    chart_set_colour(pen, colour, 1);
    cairo_rectangle(pen, map->key_left, map->key_top, 12, 12);
    cairo_fill(pen);
    chart_text(pen, (chart_style){CHART_INK, 13, 0, false}, map->key_left + 20, map->key_top + 11,
               "%s", label);
    map->key_top += 22;
}

static void draw_ticks(const level_map *map, bool of_x) {
    const chart *c = &map->axes;
    const double step = chart_round_step(TICK_PIXELS / map->scale);
    const double last = of_x ? c->x.high : c->y.low;
    for (long i = lround(ceil((of_x ? c->x.low : c->y.high) / step)); (double)i * step <= last;
         i++) {
        const double value = (double)i * step;
        const double left = of_x ? floor(chart_x(c, value)) : c->left - 5;
        const double top = of_x ? c->top + c->height : floor(chart_y(c, value));
        chart_set_colour(c->pen, CHART_INK, 1);
        cairo_rectangle(c->pen, left, top, of_x ? 1 : 5, of_x ? 5 : 1);
        cairo_fill(c->pen);
        chart_text(c->pen, (chart_style){CHART_FAINT, 12, of_x ? 0.5 : 1, false},
                   of_x ? left : left - 4, top + (of_x ? 19 : 5), "%g", value);
    }
}

/* Five blocks, black and white in turn. */
static void draw_scale_bar(const level_map *map) {
    const chart *c = &map->axes;
    const double block = chart_round_step(24 / map->scale);
    const double pixels = block * map->scale;
    const double top = c->top + c->height + 42.5;
    for (int i = 0; i < 5; i++) {
        cairo_rectangle(c->pen, c->left + i * pixels, top, pixels, 7);
        chart_set_colour(c->pen, CHART_INK, i % 2 == 0);
        cairo_fill_preserve(c->pen);
        chart_set_colour(c->pen, CHART_INK, 1);
        cairo_stroke(c->pen);
    }
    const bool far = 5 * block >= 1000;
    chart_text(c->pen, (chart_style){CHART_INK, 13, 0, false}, c->left + 5 * pixels + 8, top + 8,
               "%g %s", 5 * block / (far ? 1000 : 1), far ? "km" : "m");
}

static void draw_frame(const level_map *map, const map_desc *desc) {
    const chart *c = &map->axes;
    const level_desc *level = level_describe(desc->level);
    const chart_style note = {CHART_FAINT, 13, 0, false};
    const char *title = desc->title && text_is_plain(desc->title, strlen(desc->title)) &&
                                strlen(desc->title) < sizeof level->name
                            ? desc->title
                            : "";
    chart_text(c->pen, (chart_style){CHART_INK, 22, 0, true}, c->left, 30, "%s", title);
    const double used =
        chart_text(c->pen, note, c->left, 50, "%g × %g m. North is up; x runs east and z south.",
                   map_real(level->size[0]), map_real(level->size[1]));
    const wind_desc *wind = PART_OF(level->wind);
    if (wind && wind->speed > 0) {
        chart_text(c->pen, note, c->left + used, 50, " Wind %g m/s from %g°.",
                   map_real(wind->speed), map_real(wind->from));
    }
    chart_set_colour(c->pen, CHART_INK, 1);
    cairo_set_line_width(c->pen, 1);
    cairo_rectangle(c->pen, c->left - 0.5, c->top - 0.5, c->width + 1, c->height + 1);
    cairo_stroke(c->pen);
    draw_ticks(map, true);
    draw_ticks(map, false);
    draw_scale_bar(map);
}

static void lay_out(level_map *map, const map_desc *desc) {
    const decimal *size = level_describe(desc->level)->size;
    const bool whole = desc->east <= desc->west || desc->south <= desc->north;
    const double west = whole ? -map_real(size[0]) / 2 : desc->west;
    const double north = whole ? -map_real(size[1]) / 2 : desc->north;
    const double across = whole ? map_real(size[0]) : desc->east - desc->west;
    const double down = whole ? map_real(size[1]) : desc->south - desc->north;
    const double scale =
        (desc->pixels > 0 ? desc->pixels : MAP_DEFAULT_PIXELS) / fmax(across, down);
    const double width = fmax(1, round(across * scale));
    const double height = fmax(1, round(down * scale));
    cairo_t *pen = sheet_open((int)fmax(LEFT_MARGIN + width + LEGEND_WIDTH, LEAST_SHEET_WIDTH),
                              (int)fmax(TOP_MARGIN + height + BOTTOM_MARGIN, LEAST_SHEET_HEIGHT));
    *map = (level_map){.axes = {pen, LEFT_MARGIN, TOP_MARGIN, width, height,
                                .x = {.low = west, .high = west + width / scale},
                                .y = {.low = north + height / scale, .high = north}},
                       .scale = scale,
                       .key_left = LEFT_MARGIN + width + 26,
                       .key_top = TOP_MARGIN};
}

bool map_open(level_map *map, const map_desc *desc, sim_problem *problem) {
    environment env;
    lay_out(map, desc);
    bool drawn = environment_init(&env, desc->level);
    if (drawn) {
        environment_set_tick(&env, 0);
        drawn = relief_draw(map, desc->level, &env);
    }
    if (drawn) {
        features_draw(map, desc, &env);
        relief_draw_soundings(map, desc->level, &env);
        draw_frame(map, desc);
    } else {
        cairo_destroy(map->axes.pen);
    }
    environment_free(&env);
    return drawn || problem_set(problem, "", "the chart does not fit in memory");
}

bool map_finish(level_map *map, const char *path, sim_problem *problem) {
    return sheet_finish(map->axes.pen, path, problem);
}
