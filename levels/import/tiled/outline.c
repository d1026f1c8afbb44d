#include "levels/import/tiled/outline.h"

#include "sim/shape/outline.h"

#include <math.h>

#define FULL_CIRCLE (2 * 3.14159265358979323846)

enum {
    ELLIPSE_CORNERS = 32
};

const cJSON *object_get(const tiled_object *object, const char *key) {
    const cJSON *value = tiled_get(object->own, key);
    return value ? value : tiled_get(object->template, key);
}

const cJSON *object_property(const tiled_object *object, const char *name) {
    const cJSON *value = tiled_property(object->own, name);
    return value ? value : tiled_property(object->template, name);
}

static double number_of(const tiled_object *object, const char *key, double otherwise) {
    return tiled_number(object_get(object, key), otherwise);
}

/* JSON gives a shape as a flag, and XML as an element. */
static bool has_shape(const tiled_object *object, const char *shape) {
    const cJSON *value = object_get(object, shape);
    return value && !cJSON_IsFalse(value);
}

/* An object's own frame, in its pixels. */
typedef struct object_frame {
    const tiled_map *map;
    point origin; /* On the plan. */
    double rotation;
    point corner, size; /* Of its box. */
} object_frame;

static point place(const object_frame *frame, double x, double y) {
    const point offset = layout_from_turned(&frame->map->layout, (point){x, y}, frame->rotation);
    return tiled_to_level(frame->map,
                          (point){frame->origin.x + offset.x, frame->origin.y + offset.y});
}

/* A tile hangs from its anchor. On an isometric map it stands upright, on a square of its width. */
static void hang_tile(object_frame *frame, const tiled_object *object) {
    const tiled_layout *layout = &frame->map->layout;
    const tiled_tileset unknown = {.tile_pixels = layout->tile_pixels, .anchor = {NAN, NAN}};
    const tiled_tileset *tileset = tiled_tileset_of(frame->map, object->gid);
    tileset = tileset ? tileset : &unknown;
    const bool isometric = layout->orientation == ISOMETRIC;
    const point anchor =
        isnan(tileset->anchor.x) ? (point){isometric ? 0.5 : 0, 1} : tileset->anchor;
    const point size = {frame->size.x > 0 ? frame->size.x : tileset->tile_pixels.x,
                        frame->size.y > 0 ? frame->size.y : tileset->tile_pixels.y};
    frame->size = size;
    frame->corner = (point){(tileset->offset.x / tileset->tile_pixels.x - anchor.x) * size.x,
                            (tileset->offset.y / tileset->tile_pixels.y - anchor.y) * size.y};
    if (isometric) {
        const point foot = layout_from_screen(
            layout, (point){frame->corner.x + size.x / 2, frame->corner.y + size.y});
        const double side = size.x * layout->tile_pixels.y / layout->tile_pixels.x;
        *frame = (object_frame){frame->map,
                                {frame->origin.x + foot.x, frame->origin.y + foot.y},
                                0,
                                {-side, -side},
                                {side, side}};
    }
}

static double distance(point a, point b) {
    return hypot(b.x - a.x, b.y - a.y);
}

static double bearing_of_side(point from, point to) {
    return atan2(to.y - from.y, to.x - from.x) * 360 / FULL_CIRCLE;
}

static void bound(object_outline *outline) {
    point low = outline->corners[0];
    point high = low;
    for (const point *p = outline->corners; p < outline->corners + outline->count; p++) {
        low = (point){fmin(low.x, p->x), fmin(low.y, p->y)};
        high = (point){fmax(high.x, p->x), fmax(high.y, p->y)};
    }
    outline->center = (point){(low.x + high.x) / 2, (low.y + high.y) / 2};
    outline->size = (point){high.x - low.x, high.y - low.y};
}

/* Seen from above, a turned box of an isometric map is no longer square-cornered. */
static void trace_box(const object_frame *frame, bool ellipse, object_outline *outline) {
    const point corner = frame->corner, size = frame->size;
    const point a = place(frame, corner.x, corner.y), b = place(frame, corner.x + size.x, corner.y),
                c = place(frame, corner.x + size.x, corner.y + size.y),
                d = place(frame, corner.x, corner.y + size.y);
    outline->count = ellipse ? ELLIPSE_CORNERS : 4;
    for (uint32_t i = 0; i < outline->count; i++) {
        const double turn = FULL_CIRCLE * i / ELLIPSE_CORNERS;
        outline->corners[i] = ellipse ? place(frame, corner.x + size.x * (1 + cos(turn)) / 2,
                                              corner.y + size.y * (1 + sin(turn)) / 2)
                                      : (const point[]){a, b, c, d}[i];
    }
    bound(outline);
    outline->kind = OUTLINE_POLYGON;
    const double slack = 1e-6 * distance(a, c);
    if (fabs(distance(a, c) - distance(b, d)) <= slack &&
        (!ellipse || fabs(distance(a, b) - distance(a, d)) <= slack)) {
        outline->kind = ellipse ? OUTLINE_DISC : OUTLINE_BOX;
        outline->size = (point){distance(a, b), distance(a, d)};
        outline->heading = bearing_of_side(a, b);
    }
}

/* Half circles on the shorter sides of its box. */
static void trace_capsule(const object_frame *frame, object_outline *outline) {
    const point half = {frame->size.x / 2, frame->size.y / 2};
    const double radius = fmin(fabs(half.x), fabs(half.y));
    for (outline->count = 0; outline->count < ELLIPSE_CORNERS; outline->count++) {
        const double turn = FULL_CIRCLE * (outline->count + 0.5) / ELLIPSE_CORNERS;
        const point out = {radius * cos(turn), radius * sin(turn)};
        outline->corners[outline->count] =
            place(frame, frame->corner.x + half.x + out.x + copysign(fabs(half.x) - radius, out.x),
                  frame->corner.y + half.y + out.y + copysign(fabs(half.y) - radius, out.y));
    }
    bound(outline);
    outline->kind = OUTLINE_POLYGON;
}

static bool trace_points(const object_frame *frame, const cJSON *points, object_outline *outline,
                         sim_problem *problem) {
    const int count = cJSON_GetArraySize(points);
    if (count < 2 || count > SOLID_MAX_POINTS) {
        return problem_set(problem, "", "it has %d points, but may have from 2 to %d", count,
                           SOLID_MAX_POINTS);
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, points) {
        outline->corners[outline->count++] = place(frame, tiled_number(tiled_get(item, "x"), NAN),
                                                   tiled_number(tiled_get(item, "y"), NAN));
    }
    bound(outline);
    return true;
}

bool outline_of_object(const tiled_map *map, const tiled_object *object, object_outline *outline,
                       sim_problem *problem) {
    const point at = layout_from_object(
        &map->layout, (point){number_of(object, "x", 0), number_of(object, "y", 0)});
    object_frame frame = {map,
                          {at.x + object->layer->offset.x, at.y + object->layer->offset.y},
                          number_of(object, "rotation", 0),
                          {0, 0},
                          {number_of(object, "width", 0), number_of(object, "height", 0)}};
    const bool measured = !isnan(frame.size.x + frame.size.y);
    if (object_get(object, "gid")) {
        hang_tile(&frame, object);
    }
    const cJSON *polygon = object_get(object, "polygon");
    const cJSON *polyline = object_get(object, "polyline");
    outline->count = 0;
    outline->heading = fmod(frame.rotation, 360);
    if (polygon || polyline) {
        outline->kind = polygon ? OUTLINE_POLYGON : OUTLINE_LINE;
        if (!trace_points(&frame, polygon ? polygon : polyline, outline, problem)) {
            return false;
        }
    } else if (has_shape(object, "point") || frame.size.x == 0 || frame.size.y == 0) {
        outline->kind = OUTLINE_POINT;
        outline->corners[outline->count++] = place(&frame, frame.size.x / 2, frame.size.y / 2);
        bound(outline);
    } else if (has_shape(object, "capsule")) {
        trace_capsule(&frame, outline);
    } else {
        trace_box(&frame, has_shape(object, "ellipse"), outline);
    }
    bool sound = measured;
    for (uint32_t i = 0; i < outline->count; i++) {
        sound &= fabs(outline->corners[i].x) + fabs(outline->corners[i].y) < 1e9;
    }
    return sound || problem_set(problem, "", "its place, size or rotation is not a usable number");
}

bool outline_is_self_crossing(const object_outline *outline) {
    vec3 corners[SOLID_MAX_POINTS];
    for (uint32_t i = 0; i < outline->count; i++) {
        const point at = outline->corners[i];
        corners[i] = (vec3){fixed_limit(llround(ldexp(at.x, 8)), OUTLINE_MAX_COORDINATE), 0,
                            fixed_limit(llround(ldexp(at.y, 8)), OUTLINE_MAX_COORDINATE)};
    }
    return outline->kind == OUTLINE_POLYGON && outline_crosses_itself(corners, outline->count);
}

void outline_of_segment(point from, point to, double width, object_outline *outline) {
    const double length = distance(from, to);
    const double share = length > 0 ? width / 2 / length : 0;
    const point side = {(to.y - from.y) * share, (from.x - to.x) * share};
    outline->kind = OUTLINE_BOX;
    outline->count = 4;
    outline->corners[0] = (point){from.x + side.x, from.y + side.y};
    outline->corners[1] = (point){to.x + side.x, to.y + side.y};
    outline->corners[2] = (point){to.x - side.x, to.y - side.y};
    outline->corners[3] = (point){from.x - side.x, from.y - side.y};
    bound(outline);
    outline->size = (point){length, width};
    outline->heading = bearing_of_side(from, to);
}
