#include "sim/level/form.h"

#include "sim/level/blocks.h"

#include <stdlib.h>

enum {
    MAX_STATIONS = 4 /* Rows of skids on each side of amidships. */
};

/* The hull's box, narrowing to a stem over `bow_length`. */
static bool build_prism(convex *part, const boat_rig *rig, decimal bow_length) {
    const class_desc *c = rig->desc;
    const decimal side = c->beam / 2, end = c->length / 2;
    const decimal corners[][3] = {{side, 0, end - bow_length},
                                  {side, 0, -end},
                                  {-side, 0, -end},
                                  {-side, 0, end - bow_length},
                                  {0, 0, end}};
    vec3 outline[5];
    for (int i = 0; i < 5; i++) {
        outline[i] = rig_lever(rig, corners[i]);
    }
    return convex_prism(part, outline, bow_length >= MILLI(10) ? 5 : 4,
                        rig->origin.y - decimal_to_fixed(c->draught, 16),
                        rig->origin.y + decimal_to_fixed(c->height - c->draught, 16));
}

static bool build_boxes(boat_rig *rig) {
    const class_desc *c = rig->desc;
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
        boxes[i].middle = vec3_add(boxes[i].middle, rig->origin);
    }
    const bool built = shape_of_boxes(&rig->form, boxes, count);
    free(boxes);
    return built;
}

static bool build_shapes(boat_rig *rig) {
    const class_desc *c = rig->desc;
    if (c->boxes.count > 0 || c->blocks.count > 0) {
        return build_boxes(rig);
    }
    return shape_reserve(&rig->form, 1) && build_prism(rig->form.parts, rig, c->bow_length) &&
           shape_finish(&rig->form);
}

/* Leaves out a point that an earlier one already stands for. */
static void add_skid(boat_rig *rig, vec3 point) {
    for (uint32_t i = 0; i < rig->skid_count; i++) {
        if (vec3_largest(vec3_sub(rig->skids[i], point)) < THOUSANDTHS(50, 16)) {
            return;
        }
    }
    if (rig->skid_count < RIG_MAX_SKIDS) {
        rig->skids[rig->skid_count++] = point;
    }
}

/* The corner that stands out most in a direction, with the hull scaled to a cube. */
static vec3 outermost(const sim_shape *form, vec3 toward) {
    const vec3 half = shape_bounds(form).half;
    const vec3 direction = {toward.x * ONE(32) / half.x, toward.y * ONE(32) / half.y,
                            toward.z * ONE(32) / half.z};
    vec3 best = form->parts[0].vertices[0];
    for (const convex *part = form->parts; part < form->parts + form->part_count; part++) {
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            best = vec3_dot(part->vertices[i], direction) > vec3_dot(best, direction)
                       ? part->vertices[i]
                       : best;
        }
    }
    return best;
}

/* The lowest point of the hull over a spot, if it has one. */
static void add_skid_under(boat_rig *rig, int64_t x, int64_t z) {
    const bounds box = shape_bounds(&rig->form);
    const int64_t bottom = box.middle.y - box.half.y, height = 2 * box.half.y;
    convex_span span;
    if (shape_cast(&rig->form, (vec3){x, bottom, z}, (vec3){x, bottom + height, z}, &span)) {
        add_skid(rig, (vec3){x, bottom + fixed_mul(height, span.enter, 30), z});
    }
}

/* The float points and the hull's corners, then enough between them that a rock is not missed. */
static void place_skids(boat_rig *rig) {
    for (int i = 0; i < FLOAT_POINTS; i++) {
        add_skid(rig, rig->floats[i]);
    }
    for (int64_t y = -1; y <= 1; y += 2) {
        for (int64_t x = -1; x <= 1; x += 2) {
            add_skid(rig, outermost(&rig->form, (vec3){x, y, 16}));
            add_skid(rig, outermost(&rig->form, (vec3){x, y, -16}));
            add_skid(rig, outermost(&rig->form, (vec3){4 * x, 4 * y, 1}));
            add_skid(rig, outermost(&rig->form, (vec3){4 * x, 4 * y, -1}));
        }
    }
    const bounds box = shape_bounds(&rig->form);
    const int64_t stations = fixed_min(box.half.z / (5 * ONE(16)), MAX_STATIONS);
    for (int64_t i = -stations; i <= stations; i++) {
        const int64_t z = box.middle.z + i * box.half.z * 4 / 5 / (stations + 1);
        for (int64_t side = i == 0 ? 0 : -1; side <= (i != 0); side++) {
            add_skid_under(rig, box.middle.x + side * (box.half.x - 4), z);
        }
    }
}

static void measure(boat_rig *rig) {
    const bounds box = shape_bounds(&rig->form);
    vec3 points[RIG_MAX_SKIDS + PART_COUNT + 2] = {vec3_sub(box.middle, box.half),
                                                   vec3_add(box.middle, box.half)};
    uint32_t count = 2;
    rig->radius = vec3_length(vec3_add(vec3_abs(box.middle), box.half)) + 1;
    for (uint32_t i = 0; i < rig->skid_count + PART_COUNT; i++) {
        points[count] = i < PART_COUNT ? rig->parts[i] : rig->skids[i - PART_COUNT];
        rig->radius = fixed_max(rig->radius, vec3_length(points[count++]) + 1);
    }
    rig->box = bounds_of_points(points, count);
}

bool form_build(boat_rig *rig, sim_problem *problem) {
    if (!build_shapes(rig)) {
        return problem_set(problem, "", "does not fit in memory");
    }
    place_skids(rig);
    measure(rig);
    return true;
}
