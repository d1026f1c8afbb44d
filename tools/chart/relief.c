#include "tools/chart/relief.h"

#include "sim/query/bed.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TINT_STOPS = 4,
    CONTOURS_WANTED = 10,
    SHORE_COLOUR = 0x33414e,
    SOUNDING_PIXELS = 84,
    BAR_WIDTH = 170,
    LOWEST_MOUNTAIN_M = 30,
};

typedef enum ground_kind {
    GROUND_WATER,
    GROUND_LAND,
    GROUND_LAVA,
    GROUND_KIND_COUNT,
} ground_kind;

typedef struct tint_scheme {
    const char *title;
    uint32_t stops[TINT_STOPS];
    uint32_t contour;
} tint_scheme;

static const tint_scheme schemes[GROUND_KIND_COUNT] = {
    [GROUND_WATER] = {"Depth", {0xe3f5f7, 0xaadcee, 0x74b4e0, 0x4585c4}, 0x1f5a96},
    [GROUND_LAND] = {"Height", {0xf1e6bd, 0xc3d49a, 0xbfa877, 0xeee7dd}, 0x6f5b34},
    [GROUND_LAVA] = {"Lava's depth", {0xffc247, 0xf98e2b, 0xe2561f, 0xb02a16}, 0x6e1407},
};

/* The depths or heights that are in view. */
typedef struct value_range {
    double low, high, contour_step;
} value_range;

typedef struct relief_pixel {
    float ground, depth; /* The depth is NAN outside every body of water. */
    ground_kind kind;
} relief_pixel;

/* The pixels have a rim of one, so that each has neighbours to take a slope from. */
typedef struct relief {
    int columns, rows;
    relief_pixel *pixels;
    value_range ranges[GROUND_KIND_COUNT];
    double exaggeration; /* Makes the typical slope show, whatever the scale. */
} relief;

relief_spot relief_spot_at(const level_map *map, const sim_level *level, const environment *env,
                           double left, double top) {
    const chart *c = &map->axes;
    const double x = ldexp(c->x.low + (left - c->left) / map->scale, 16);
    const double z = ldexp(c->y.high + (top - c->top) / map->scale, 16);
    relief_spot spot = {.x = (int32_t)fixed_limit(llround(x), INT32_MAX),
                        .z = (int32_t)fixed_limit(llround(z), INT32_MAX)};
    spot.body = environment_water_at(env, spot.x, spot.z);
    const int64_t floor = spot.body != NULL ? spot.body->now.floor : NO_FLOOR;
    spot.ground =
        ldexp((double)fixed_max(bed_height_under(level, env, spot.x, spot.z), floor), -16);
    spot.depth = spot.body ? ldexp(spot.body->now.surface, -16) - spot.ground : 0;
    return spot;
}

static relief_pixel *pixel_at(const relief *r, int column, int row) {
    return &r->pixels[(size_t)(row + 1) * (size_t)(r->columns + 2) + (size_t)(column + 1)];
}

static double value_of(const relief_pixel *pixel) {
    return pixel->kind == GROUND_LAND ? pixel->ground : pixel->depth;
}

static void sample(relief *r, const level_map *map, const sim_level *level,
                   const environment *env) {
    for (int row = -1; row <= r->rows; row++) {
        for (int column = -1; column <= r->columns; column++) {
            const relief_spot spot = relief_spot_at(map, level, env, map->axes.left + column + 0.5,
                                                    map->axes.top + row + 0.5);
            const ground_kind kind = spot.depth <= 0                      ? GROUND_LAND
                                     : spot.body->desc.kind == WATER_LAVA ? GROUND_LAVA
                                                                          : GROUND_WATER;
            *pixel_at(r, column, row) =
                (relief_pixel){(float)spot.ground, spot.body ? (float)spot.depth : NAN, kind};
        }
    }
}

/* Metres of rise in a pixel. */
typedef struct slope {
    double east, south;
} slope;

static slope slope_at(const relief *r, int column, int row) {
    return (slope){
        (pixel_at(r, column + 1, row)->ground - pixel_at(r, column - 1, row)->ground) / 2,
        (pixel_at(r, column, row + 1)->ground - pixel_at(r, column, row - 1)->ground) / 2};
}

static void measure(relief *r) {
    for (int kind = 0; kind < GROUND_KIND_COUNT; kind++) {
        r->ranges[kind] = (value_range){.low = INFINITY, .high = -INFINITY};
    }
    double squares = 0;
    double sloping = 0;
    for (int row = 0; row < r->rows; row++) {
        for (int column = 0; column < r->columns; column++) {
            const relief_pixel *pixel = pixel_at(r, column, row);
            value_range *range = &r->ranges[pixel->kind];
            range->low = fmin(range->low, value_of(pixel));
            range->high = fmax(range->high, value_of(pixel));
            const slope rise = slope_at(r, column, row);
            squares += rise.east * rise.east + rise.south * rise.south;
            sloping += rise.east != 0 || rise.south != 0;
        }
    }
    r->exaggeration = squares > 0 ? 0.6 / sqrt(squares / sloping) : 0;
    for (value_range *range = r->ranges; range < r->ranges + GROUND_KIND_COUNT; range++) {
        range->contour_step =
            chart_round_step(fmax((range->high - range->low) / CONTOURS_WANTED, 0.1));
    }
}

static uint32_t blend(uint32_t from, uint32_t to, double share) {
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const double start = from >> shift & 255;
        colour |= (uint32_t)(start + ((to >> shift & 255) - start) * share + 0.5) << shift;
    }
    return colour;
}

/* The shallows, which matter most to a boat, get more than their share of the tints. Low land stays
 * green. */
static uint32_t tint_at(ground_kind kind, const value_range *range, double share) {
    const double span = range->high - range->low;
    const double hilly = fmax(1.0 / (TINT_STOPS - 1), fmin(1, span / LOWEST_MOUNTAIN_M));
    share = span > 0 ? share : kind == GROUND_LAND ? 1 : 0.3;
    const double place = (TINT_STOPS - 1) * (kind == GROUND_LAND ? share * hilly : pow(share, 0.7));
    const int stop = (int)fmin(place, TINT_STOPS - 2);
    return blend(schemes[kind].stops[stop], schemes[kind].stops[stop + 1], place - stop);
}

/* How much of a pixel a line covers, that lies `gap` metres above or below it. */
static double line_cover(double gap, double rise, double half_width) {
    return rise > 0 ? fmax(0, fmin(1, half_width + 0.5 - fabs(gap) / rise)) : 0;
}

/* A terrace at the very height of a contour would otherwise get a line along both of its edges. */
static bool has_lower_neighbour(const relief *r, int column, int row, double height) {
    return fminf(fminf(pixel_at(r, column - 1, row)->ground, pixel_at(r, column + 1, row)->ground),
                 fminf(pixel_at(r, column, row - 1)->ground,
                       pixel_at(r, column, row + 1)->ground)) < height - 1e-3;
}

static uint32_t colour_at(const relief *r, int column, int row) {
    const relief_pixel *pixel = pixel_at(r, column, row);
    const value_range *range = &r->ranges[pixel->kind];
    const double value = value_of(pixel);
    const double span = range->high - range->low;
    uint32_t colour = tint_at(pixel->kind, range, span > 0 ? (value - range->low) / span : 0);

    const slope rise = slope_at(r, column, row);
    const double steepness = hypot(rise.east, rise.south);
    const double light = /* From the north-west. */
        (rise.east + rise.south) * r->exaggeration / hypot(1, steepness * r->exaggeration);
    colour = blend(colour, light > 0 ? 0xffffff : 0x1c2430,
                   fabs(light) * (pixel->kind == GROUND_LAND ? 0.26 : 0.09));

    /* Contours fade where they would crowd together. */
    const double room = fmin(1, range->contour_step / (6 * steepness + 1e-12));
    const double gap = remainder(value, range->contour_step);
    const double height = pixel->ground + (pixel->kind == GROUND_LAND ? -gap : gap);
    const double contour =
        has_lower_neighbour(r, column, row, height) ? line_cover(gap, steepness, 0.4) : 0;
    colour = blend(colour, schemes[pixel->kind].contour, 0.5 * room * room * contour);
    return isnan(pixel->depth)
               ? colour
               : blend(colour, SHORE_COLOUR, line_cover(pixel->depth, steepness, 0.6));
}

static void paint(const relief *r, const chart *c) {
    cairo_surface_t *sheet = cairo_get_target(c->pen);
    cairo_surface_flush(sheet);
    uint32_t *data = (void *)cairo_image_surface_get_data(sheet);
    const size_t stride = (size_t)cairo_image_surface_get_stride(sheet) / sizeof *data;
    for (int row = 0; data && row < r->rows; row++) {
        uint32_t *line = data + (size_t)(c->top + row) * stride + (size_t)c->left;
        for (int column = 0; column < r->columns; column++) {
            line[column] = colour_at(r, column, row);
        }
    }
    cairo_surface_mark_dirty(sheet);
}

static double to_tenths(double value) {
    return round(value * 10) / 10 + 0.0; /* The sum is never -0. */
}

static void add_scale(level_map *map, ground_kind kind, const value_range *range) {
    cairo_t *pen = map->axes.pen;
    const double left = map->key_left;
    const double top = map->key_top;
    if (range->low == range->high) {
        char text[NAME_CAPACITY];
        (void)snprintf(text, sizeof text, "%s %g m", schemes[kind].title, to_tenths(range->low));
        map_add_key(map, tint_at(kind, range, 0), text);
        return;
    }
    chart_text(pen, (chart_style){CHART_INK, 13, 0, true}, left, top + 11, "%s",
               schemes[kind].title);
    chart_text(pen, (chart_style){CHART_FAINT, 11, 0, false}, left, top + 27, "contours every %g m",
               range->contour_step);
    for (int i = 0; i < BAR_WIDTH; i++) {
        chart_set_colour(pen, tint_at(kind, range, i / (BAR_WIDTH - 1.0)), 1);
        cairo_rectangle(pen, left + i, top + 33, 1, 12);
        cairo_fill(pen);
    }
    chart_text(pen, (chart_style){CHART_INK, 12, 0, false}, left, top + 59, "%g",
               to_tenths(range->low));
    chart_text(pen, (chart_style){CHART_INK, 12, 1, false}, left + BAR_WIDTH, top + 59, "%g m",
               to_tenths(range->high));
    map->key_top += 76;
}

bool relief_draw(level_map *map, const sim_level *level, const environment *env) {
    relief r = {.columns = (int)map->axes.width, .rows = (int)map->axes.height};
    r.pixels = calloc((size_t)(r.columns + 2) * (size_t)(r.rows + 2), sizeof *r.pixels);
    if (!r.pixels) {
        return false;
    }
    sample(&r, map, level, env);
    measure(&r);
    paint(&r, &map->axes);
    for (ground_kind kind = 0; kind < GROUND_KIND_COUNT; kind++) {
        if (r.ranges[kind].low <= r.ranges[kind].high) {
            add_scale(map, kind, &r.ranges[kind]);
        }
    }
    free(r.pixels);
    return true;
}

void relief_draw_soundings(level_map *map, const sim_level *level, const environment *env) {
    const chart *c = &map->axes;
    const double step = fmax(SOUNDING_PIXELS, fmax(c->width, c->height) / 16);
    for (int row = 1; row * step < c->height; row++) {
        for (int column = 1; column * step < c->width; column++) {
            const double left = c->left + column * step;
            const double top = c->top + row * step;
            const double depth = relief_spot_at(map, level, env, left, top).depth;
            if (depth >= 0.05 && (row + column) % 2 == 0 &&
                map_reserve(map, (map_label_box){left - 12, top - 7, left + 12, top + 7})) {
                chart_text(c->pen, (chart_style){0x17436f, 11, 0.5, false}, left, top + 4, "%.*f",
                           depth < 9.95, depth);
            }
        }
    }
}
