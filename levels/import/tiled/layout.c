#include "levels/import/tiled/layout.h"

#include <math.h>
#include <string.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

enum {
    LARGEST_TILE = 65536
};

static void read_stagger(tiled_layout *layout, const cJSON *map) {
    const double side =
        layout->orientation == HEXAGONAL
            ? fmax(0, tiled_number(tiled_get(map, "hexsidelength"), 0)) / layout->tile_pixels.x
            : 0;
    layout->shifts_columns = !strcmp(tiled_text(tiled_get(map, "staggeraxis")), "x");
    layout->shifts_even = !strcmp(tiled_text(tiled_get(map, "staggerindex")), "even");
    double *step = layout->shifts_columns ? &layout->step.x : &layout->step.y;
    *step = (*step + fmin(side, *step)) / 2;
}

bool layout_read(tiled_layout *layout, const cJSON *map, sim_problem *problem) {
    static const char *const names[] = {"orthogonal", "isometric", "oblique", "staggered",
                                        "hexagonal"};
    const char *name = tiled_text(tiled_get(map, "orientation"));
    *layout = (tiled_layout){.tile_pixels = {tiled_number(tiled_get(map, "tilewidth"), NAN),
                                             tiled_number(tiled_get(map, "tileheight"), NAN)}};
    while (name[0] && strcmp(name, names[layout->orientation]) != 0) {
        if (layout->orientation++ == HEXAGONAL) {
            return problem_set(
                problem, "",
                "is \"%.32s\", not orthogonal, isometric, oblique, staggered or hexagonal", name);
        }
    }
    const point pixels = layout->tile_pixels;
    if (!(pixels.x >= 1 && pixels.y >= 1 && fmax(pixels.x, pixels.y) <= LARGEST_TILE)) {
        return problem_set(problem, "", "needs a tilewidth and a tileheight from 1 to %d",
                           LARGEST_TILE);
    }
    const bool slanted = layout->orientation == ISOMETRIC || layout->orientation == STAGGERED;
    layout->tile = layout->step = (point){1, slanted ? 1 : pixels.y / pixels.x};
    if (layout_is_staggered(layout)) {
        read_stagger(layout, map);
    }
    if (layout->orientation == OBLIQUE) {
        layout->shear = (point){tiled_number(tiled_get(map, "skewx"), 0) / pixels.y,
                                tiled_number(tiled_get(map, "skewy"), 0) / pixels.x};
    }
    const double area = fabs(1 - layout->shear.x * layout->shear.y);
    return (area > 1e-6 && area < 1e6) ||
           problem_set(problem, "", "has a skewx and a skewy that flatten its tiles");
}

static point skewed(const tiled_layout *layout, point pixels) {
    return (point){pixels.x + layout->shear.x * pixels.y, pixels.y + layout->shear.y * pixels.x};
}

point layout_from_screen(const tiled_layout *layout, point pixels) {
    const point shear = layout->shear;
    const double area = 1 - shear.x * shear.y;
    const double across = (pixels.x - shear.x * pixels.y) / area / layout->tile_pixels.x;
    const double down = (pixels.y - shear.y * pixels.x) / area / layout->tile_pixels.y;
    return layout->orientation == ISOMETRIC ? (point){down + across, down - across}
                                            : (point){across, down * layout->tile.y};
}

point layout_from_object(const tiled_layout *layout, point pixels) {
    return layout->orientation == ISOMETRIC
               ? (point){pixels.x / layout->tile_pixels.y, pixels.y / layout->tile_pixels.y}
               : layout_from_screen(layout, skewed(layout, pixels));
}

point layout_from_turned(const tiled_layout *layout, point pixels, double degrees) {
    if (layout->orientation == ISOMETRIC) {
        pixels = (point){(pixels.x - pixels.y) * layout->tile_pixels.x / layout->tile_pixels.y / 2,
                         (pixels.x + pixels.y) / 2};
    }
    pixels = skewed(layout, pixels);
    const double cosine = cos(degrees * RADIANS_PER_DEGREE);
    const double sine = sin(degrees * RADIANS_PER_DEGREE);
    return layout_from_screen(
        layout, (point){pixels.x * cosine - pixels.y * sine, pixels.x * sine + pixels.y * cosine});
}

point layout_extent(const tiled_layout *layout, double columns, double rows) {
    const bool staggered = layout_is_staggered(layout);
    return (point){(columns - 1) * layout->step.x +
                       layout->tile.x * (staggered && !layout->shifts_columns ? 1.5 : 1),
                   (rows - 1) * layout->step.y +
                       layout->tile.y * (staggered && layout->shifts_columns ? 1.5 : 1)};
}

static point transposed(point p, bool really) {
    return really ? (point){p.y, p.x} : p;
}

/* On a staggered map a place belongs to the tile whose centre is nearest, which is in one of two
 * rows. */
point layout_tile_at(const tiled_layout *layout, point place) {
    if (!layout_is_staggered(layout)) {
        return (point){floor(place.x / layout->step.x), floor(place.y / layout->step.y)};
    }
    const point at = transposed(place, layout->shifts_columns);
    const point step = transposed(layout->step, layout->shifts_columns);
    const double rows_down =
        (at.y - transposed(layout->tile, layout->shifts_columns).y / 2) / step.y;
    point best = {0, 0};
    double least = INFINITY;
    for (int i = 0; i < 2; i++) {
        const double row = floor(rows_down) + i;
        const double shift = (fmod(row, 2) == 0) == layout->shifts_even ? 0.5 : 0;
        const double columns_across = at.x / step.x - shift - 0.5;
        const double column = floor(columns_across + 0.5);
        const double apart = hypot((columns_across - column) * step.x, (rows_down - row) * step.y);
        best = apart < least ? (point){column, row} : best;
        least = fmin(apart, least);
    }
    return transposed(best, layout->shifts_columns);
}
