/* From polygons of land to heights. The ground slopes away from the shore on both sides. */
#include "levels/grid/distance.h"
#include "levels/import/terrain/geojson.h"
#include "levels/import/terrain/heights.h"
#include "levels/import/terrain/readers.h"
#include "levels/import/terrain/units.h"

#include <cairo.h>
#include <stdlib.h>

#define LEAST_MARGIN_M 250.0 /* Of sea, all round the land. */
#define MARGIN_SHARE 0.025
#define FARTHEST_PIXEL 1e6 /* Cairo's coordinates have 24 whole bits. */

enum {
    USUAL_CELLS = 2048, /* Along the longer side, at most. */
    HALF_COVERED = 128,
};

typedef struct coast_frame {
    double west, north;   /* In the file's coordinates. */
    ground_metres metres; /* Of the level, in one unit of those. */
    double span[2], cell;
} coast_frame;

typedef struct land_bounds {
    double west, south, east, north;
} land_bounds;

/* ---- Framing ---- */

static land_bounds bounds_of(const land_outline *land, double turn_of_west) {
    land_bounds box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const land_corner *at = land->corners; at < land->corners + land->count; at++) {
        const double x = at->x + (at->x < 0 ? turn_of_west : 0);
        box = (land_bounds){fmin(box.west, x), fmin(box.south, at->y), fmax(box.east, x),
                            fmax(box.north, at->y)};
    }
    return box;
}

/* Islands on both sides of the 180th meridian lie together. */
static void join_across_date_line(land_outline *land, land_bounds *box) {
    const land_bounds turned = bounds_of(land, 360);
    if (box->east - box->west > 180 && turned.east - turned.west < 90) {
        for (size_t i = 0; i < land->count; i++) {
            land->corners[i].x += land->corners[i].x < 0 ? 360 : 0;
        }
        *box = turned;
    }
}

static bool find_projection(level_draft *draft, const land_outline *land, const land_bounds *box,
                            projection_facts *projection) {
    const double middle[2] = {(box->west + box->east) / 2, (box->south + box->north) / 2};
    const char *colon = strrchr(land->crs, ':'), *code = colon ? colon + 1 : land->crs;
    if (!given(draft->options->grid.units) && code[0] && strcmp(code, "CRS84") != 0 &&
        strcmp(code, "4326") != 0) {
        sim_problem problem = {0};
        if (!strstr(land->crs, "EPSG")) {
            return draft_fail(draft, "has a \"crs\" that is no EPSG code (%s); give --units",
                              land->crs);
        }
        if (!units_ask_projection("epsg", code, middle, projection, &problem)) {
            return draft_fail(draft, "%s; or give --units, to do without its \"crs\"",
                              problem.message);
        }
    }
    const bool on_globe = fmax(-box->west, box->east) <= 360 && fmax(-box->south, box->north) <= 90;
    return units_settle(draft, projection, on_globe ? UNITS_DEGREES : UNITS_METRES, middle[1]);
}

/* A crop is in metres from the north-west corner of the land, before any --scale. */
static bool frame_part(level_draft *draft, const land_bounds *box, bool geographic,
                       coast_frame *frame) {
    const decimal *crop = draft->options->grid.crop;
    const double scale = draft_real(draft->options->grid.scale, 1);
    frame->north = box->north - draft_real(crop[1], 0) / frame->metres.north;
    if (geographic) {
        const double latitude = frame->north - draft_real(crop[3], 0) / 2 / frame->metres.north;
        frame->metres.east *=
            globe_degree_at(latitude).east / globe_degree_at((box->south + box->north) / 2).east;
    }
    frame->west = box->west + draft_real(crop[0], 0) / frame->metres.east;
    frame->metres = (ground_metres){frame->metres.east * scale, frame->metres.north * scale};
    frame->span[0] = draft_real(crop[2], 0) * scale;
    frame->span[1] = draft_real(crop[3], 0) * scale;
    return (frame->metres.east > 0 && frame->west < box->east && frame->north > box->south) ||
           draft_fail(draft, "--crop: must start within the land, in metres from its north-west");
}

/* Land that nearly fills a level has less sea round it. */
static void frame_all(level_draft *draft, const land_bounds *box, coast_frame *frame) {
    const double scale = draft_real(draft->options->grid.scale, 1);
    frame->metres = (ground_metres){frame->metres.east * scale, frame->metres.north * scale};
    const double width = (box->east - box->west) * frame->metres.east;
    const double depth = (box->north - box->south) * frame->metres.north;
    const double longer = fmax(width, depth);
    const double margin =
        fmax(0, fmin(fmax(LEAST_MARGIN_M, MARGIN_SHARE * longer), (LEVEL_MAX_METRES - longer) / 2));
    frame->west = box->west - margin / frame->metres.east;
    frame->north = box->north + margin / frame->metres.north;
    frame->span[0] = width + 2 * margin;
    frame->span[1] = depth + 2 * margin;
}

/* A round number of metres. */
static double cell_for(double span, double cells) {
    static const double steps[] = {1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10};
    const double least = fmax(1, span / cells), decade = pow(10, floor(log10(least)));
    size_t i = 0;
    while (i + 1 < sizeof steps / sizeof *steps && steps[i] * decade < least) {
        i++;
    }
    return steps[i] * decade;
}

static bool choose_frame(level_draft *draft, land_outline *land, coast_frame *frame) {
    const heightmap_desc *desc = &draft->options->grid;
    land_bounds box = bounds_of(land, 0);
    projection_facts projection = {0};
    if (!find_projection(draft, land, &box, &projection)) {
        return false;
    }
    if (projection.geographic) {
        join_across_date_line(land, &box);
    }
    frame->metres = projection.metres;
    if (!given(desc->crop[0])) {
        frame_all(draft, &box, frame);
    } else if (!frame_part(draft, &box, projection.geographic, frame)) {
        return false;
    }
    const double scale = draft_real(desc->scale, 1);
    const double fitting[2] = {floor(fmin(frame->span[0], LEVEL_MAX_METRES) / scale),
                               floor(fmin(frame->span[1], LEVEL_MAX_METRES) / scale)};
    if (!draft_check_span(draft, frame->span, fitting, ", in metres")) {
        return false;
    }
    const double longer = fmax(frame->span[0], frame->span[1]);
    frame->cell = draft_real(desc->cell, cell_for(longer, USUAL_CELLS));
    if (!given(desc->cell)) {
        draft_assume(draft, "samples are %g m apart (--cell)", frame->cell);
    }
    return longer / frame->cell < TERRAIN_MAX_SIDE ||
           draft_fail(draft,
                      "--cell: would make %.0f samples across, but a level has at most %d; give "
                      "--cell %g, or take a part with --crop",
                      longer / frame->cell + 1, TERRAIN_MAX_SIDE,
                      cell_for(longer, TERRAIN_MAX_SIDE - 1));
}

/* ---- Shaping ---- */

static double to_pixel(double metres, const coast_frame *frame) {
    return fmax(-FARTHEST_PIXEL, fmin(FARTHEST_PIXEL, metres / frame->cell + 0.5));
}

/* Gives each sample the share of its surroundings that is land, out of 255. */
static bool paint_land(const land_outline *land, const coast_frame *frame, terrain_desc *grid) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_A8, (int)grid->columns, (int)grid->rows);
    cairo_t *pen = cairo_create(surface);
    for (const land_corner *at = land->corners; at < land->corners + land->count; at++) {
        (at->starts_ring ? cairo_move_to : cairo_line_to)(
            pen, to_pixel((at->x - frame->west) * frame->metres.east, frame),
            to_pixel((frame->north - at->y) * frame->metres.north, frame));
    }
    cairo_fill(pen);
    cairo_surface_flush(surface);
    const bool ok = cairo_status(pen) == CAIRO_STATUS_SUCCESS;
    const uint8_t *pixels = cairo_image_surface_get_data(surface);
    const size_t stride = (size_t)cairo_image_surface_get_stride(surface);
    for (size_t row = 0, i = 0; ok && row < grid->rows; row++) {
        for (size_t column = 0; column < grid->columns; column++) {
            grid->heights[i++] = pixels[row * stride + column];
        }
    }
    cairo_destroy(pen);
    cairo_surface_destroy(surface);
    return ok;
}

static bool is_by_shore(const terrain_desc *grid, size_t column, size_t row) {
    const int32_t *at = grid->heights + row * grid->columns + column;
    const ptrdiff_t down = grid->columns;
    const bool dry = *at >= HALF_COVERED;
    return (column > 0 && (at[-1] >= HALF_COVERED) != dry) ||
           (column + 1 < grid->columns && (at[1] >= HALF_COVERED) != dry) ||
           (row > 0 && (at[-down] >= HALF_COVERED) != dry) ||
           (row + 1 < grid->rows && (at[down] >= HALF_COVERED) != dry);
}

/* Both sides start at one slope, so the shore falls between samples where the outline does. */
static bool shape_ground(terrain_desc *grid, const map_heights *heights) {
    uint16_t *distances = calloc((size_t)grid->columns * grid->rows, sizeof *distances);
    if (!distances) {
        return false;
    }
    for (size_t row = 0, i = 0; row < grid->rows; row++) {
        for (size_t column = 0; column < grid->columns; column++) {
            distances[i++] = is_by_shore(grid, column, row) ? 0 : DISTANCE_FAR;
        }
    }
    distance_spread(distances, NULL, grid->columns, grid->rows);
    const double cell = draft_real(grid->cell, 0), shelf = heights_shelf_width(cell) / cell;
    const double depth = heights->sea - heights->bed, rise = heights->land - heights->sea;
    for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++) {
        const double cover = grid->heights[i] / 255.0 - 0.5;
        const double cells = distances[i] == DISTANCE_FAR ? INFINITY
                             : distances[i] == 0          ? fabs(cover)
                                                 : 0.5 + (double)distances[i] / DISTANCE_STEP;
        const double height = cover > 0 ? rise * heights_slope(cells / shelf * depth / rise)
                                        : -depth * heights_slope(cells / shelf);
        grid->heights[i] = (int32_t)lround((heights->sea + height) * 65536);
    }
    free(distances);
    return true;
}

static uint64_t samples_across(double span, double cell) {
    return (uint64_t)fmax(1, floor(span / cell + 1e-6)) + 1;
}

bool import_coast(level_draft *draft, const heightmap_file *file) {
    land_outline land = {0};
    coast_frame frame = {0};
    map_heights heights;
    terrain_desc grid = {0};
    sim_problem problem = {.message = "does not fit in memory"};
    bool ok = geojson_read(draft, file, &land) && choose_frame(draft, &land, &frame) &&
              draft_choose_heights(draft, &heights);
    if (ok) {
        draft_assume(draft, "the land is its %zu polygon%s, and the rest is sea", land.polygons,
                     land.polygons == 1 ? "" : "s");
        if (land.others > 0) {
            draft_warn(draft, "skipped its lines and points, of which it has %zu", land.others);
        }
        grid.cell = llround(frame.cell * (double)DECIMAL_ONE);
        ok = grid_allocate(&grid, samples_across(frame.span[0], frame.cell),
                           samples_across(frame.span[1], frame.cell), &problem) &&
                     paint_land(&land, &frame, &grid) && shape_ground(&grid, &heights)
                 ? heights_write(draft, &grid)
                 : draft_fail_option(draft, &problem);
    }
    free(grid.heights);
    free(land.corners);
    return ok;
}
