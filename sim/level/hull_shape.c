#include "sim/level/hull_shape.h"

#include "sim/level/blocks.h"

#include <stdlib.h>

enum {
    MAX_STATIONS = 4 /* Rows of ground points on each side of amidships. */
};

/* The hull's box, narrowing to a stem over `bow_length`. */
static bool build_prism(convex *part, const compiled_class *class, decimal bow_length) {
    const class_desc *c = class->desc;
    const decimal side = c->beam / 2, end = c->length / 2;
    const decimal corners[][3] = {{side, 0, end - bow_length},
                                  {side, 0, -end},
                                  {-side, 0, -end},
                                  {-side, 0, end - bow_length},
                                  {0, 0, end}};
    vec3 outline[5];
    for (int i = 0; i < 5; i++) {
        outline[i] = class_lever(class, corners[i]);
    }
    return convex_prism(part, outline, bow_length >= MILLI(10) ? 5 : 4,
                        class->origin.y - decimal_to_fixed(c->draught, 16),
                        class->origin.y + decimal_to_fixed(c->height - c->draught, 16));
}

static bool build_boxes(compiled_class *class) {
    const class_desc *c = class->desc;
    const uint32_t blocks = blocks_list(c, NULL), count = blocks + c->boxes.count;
    bounds *boxes = calloc(count, sizeof *boxes);
    if (boxes == NULL) {
        return false;
    }
    blocks_list(c, boxes);
    for (uint32_t i = 0; i < c->boxes.count; i++) {
        boxes[blocks + i] = (bounds){vec3_from_decimals(c->boxes.items[i].center, 16),
                                     vec3_from_decimals(c->boxes.items[i].size, 15)};
    }
    for (uint32_t i = 0; i < count; i++) {
        boxes[i].middle = vec3_add(boxes[i].middle, class->origin);
    }
    /* A built hull has merged its blocks into boxes, and hides their faces itself. */
    const bool is_built = c->blocks.count > 0 && blocks == 0;
    const bool built =
        (is_built ? shape_of_bare_boxes : shape_of_boxes)(&class->shape, boxes, count);
    free(boxes);
    return built;
}

static bool build_shapes(compiled_class *class) {
    const class_desc *c = class->desc;
    if (c->boxes.count > 0 || c->blocks.count > 0) {
        return build_boxes(class);
    }
    return shape_reserve(&class->shape, 1) &&
           build_prism(class->shape.parts, class, c->bow_length) && shape_finish(&class->shape);
}

/* Leaves out a point within 5 cm of an earlier point. */
static void add_ground_point(compiled_class *class, vec3 point) {
    for (uint32_t i = 0; i < class->ground_point_count; i++) {
        if (vec3_largest(vec3_sub(class->ground_points[i], point)) < THOUSANDTHS(50, 16)) {
            return;
        }
    }
    if (class->ground_point_count < CLASS_MAX_GROUND_POINTS) {
        class->ground_points[class->ground_point_count++] = point;
    }
}

/* The corner that stands out most in a direction, with the hull scaled to a cube. */
static vec3 outermost(const sim_shape *shape, vec3 toward) {
    const vec3 half = shape_bounds(shape).half;
    ASSERT(half.x > 0 && half.y > 0 && half.z > 0);
    const vec3 direction = {toward.x * ONE(32) / half.x, toward.y * ONE(32) / half.y,
                            toward.z * ONE(32) / half.z};
    vec3 best = shape->parts[0].vertices[0];
    int64_t farthest = vec3_dot(best, direction);
    for (const convex *part = shape->parts; part < shape->parts + shape->part_count; part++) {
        /* A prism's corners come in two rings, and only one of those can be outermost. */
        ASSERT(part->ring > 0 && direction.y != 0);
        const vec3 *ring = part->vertices + (direction.y > 0 ? part->ring : 0);
        for (const vec3 *corner = ring; corner < ring + part->ring; corner++) {
            if (vec3_dot(*corner, direction) > farthest) {
                farthest = vec3_dot(*corner, direction);
                best = *corner;
            }
        }
    }
    return best;
}

/* The lowest point of the hull over a spot, if it has one. */
static void add_ground_point_under(compiled_class *class, int64_t x, int64_t z) {
    const bounds box = shape_bounds(&class->shape);
    const int64_t bottom = box.middle.y - box.half.y, height = 2 * box.half.y;
    convex_span span;
    if (shape_raycast(&class->shape, (vec3){x, bottom, z}, (vec3){x, bottom + height, z}, &span)) {
        add_ground_point(class, (vec3){x, bottom + fixed_mul(height, span.enter, 30), z});
    }
}

/* The float points and the hull's corners, then enough points between them that a rock is not
 * missed. */
static void place_ground_points(compiled_class *class) {
    for (int i = 0; i < FLOAT_POINTS; i++) {
        add_ground_point(class, class->floats[i]);
    }
    for (int64_t y = -1; y <= 1; y += 2) {
        for (int64_t x = -1; x <= 1; x += 2) {
            add_ground_point(class, outermost(&class->shape, (vec3){x, y, 16}));
            add_ground_point(class, outermost(&class->shape, (vec3){x, y, -16}));
            add_ground_point(class, outermost(&class->shape, (vec3){4 * x, 4 * y, 1}));
            add_ground_point(class, outermost(&class->shape, (vec3){4 * x, 4 * y, -1}));
        }
    }
    const bounds box = shape_bounds(&class->shape);
    const int64_t stations = fixed_min(box.half.z / (5 * ONE(16)), MAX_STATIONS);
    for (int64_t i = -stations; i <= stations; i++) {
        const int64_t z = box.middle.z + i * box.half.z * 4 / 5 / (stations + 1);
        for (int64_t side = i == 0 ? 0 : -1; side <= (i != 0); side++) {
            add_ground_point_under(class, box.middle.x + side * (box.half.x - 4), z);
        }
    }
}

static void measure(compiled_class *class) {
    const bounds box = shape_bounds(&class->shape);
    vec3 points[CLASS_MAX_GROUND_POINTS + PART_COUNT + 2] = {vec3_sub(box.middle, box.half),
                                                             vec3_add(box.middle, box.half)};
    uint32_t count = 2;
    class->radius = vec3_length(vec3_add(vec3_abs(box.middle), box.half)) + 1;
    for (uint32_t i = 0; i < class->ground_point_count + PART_COUNT; i++) {
        points[count] = i < PART_COUNT ? class->parts[i] : class->ground_points[i - PART_COUNT];
        class->radius = fixed_max(class->radius, vec3_length(points[count++]) + 1);
    }
    class->box = bounds_of_points(points, count);
}

bool hull_shape_build(compiled_class *class, sim_problem *problem) {
    if (!build_shapes(class)) {
        return problem_set(problem, "", "does not fit in memory");
    }
    place_ground_points(class);
    measure(class);
    return true;
}
