#include "sim/shape/shape.h"

#include <stdlib.h>

/* Boxes that come this near count as joined. */
#define SEAM THOUSANDTHS(2, 16)

bool shape_reserve(sim_shape *s, uint32_t part_count) {
    *s = (sim_shape){.parts = calloc(part_count, sizeof *s->parts)};
    s->part_count = s->parts != NULL ? part_count : 0;
    return s->parts != NULL;
}

bool shape_finish(sim_shape *s) {
    bounds *boxes = calloc(s->part_count + 1, sizeof *boxes);
    for (uint32_t i = 0; boxes != NULL && i < s->part_count; i++) {
        boxes[i] = bounds_of_points(s->parts[i].vertices, s->parts[i].vertex_count);
    }
    const bool built = boxes != NULL && tree_build(&s->tree, boxes, s->part_count);
    free(boxes);
    return built;
}

void shape_free(sim_shape *s) {
    for (uint32_t i = 0; i < s->part_count; i++) {
        convex_free(&s->parts[i]);
    }
    free(s->parts);
    tree_free(&s->tree);
}

static bool encloses(const bounds *outer, const bounds *inner) {
    const vec3 spare = vec3_sub(vec3_sub(outer->half, inner->half),
                                vec3_abs(vec3_sub(outer->middle, inner->middle)));
    return spare.x >= -SEAM && spare.y >= -SEAM && spare.z >= -SEAM;
}

/* Whether one other box covers all that lies just outside a face. */
static bool is_covered(const sim_shape *s, const bounds *boxes, uint32_t box, vec3 normal) {
    const vec3 out = vec3_round(normal, 30), half = boxes[box].half;
    const vec3 reach = {out.x * half.x, out.y * half.y, out.z * half.z};
    const bounds outside = {vec3_add(vec3_add(boxes[box].middle, reach), vec3_times(out, 2 * SEAM)),
                            vec3_sub(half, vec3_abs(reach))};
    tree_walk walk;
    tree_walk_start(&walk, &s->tree, (bounds){.middle = outside.middle});
    for (uint32_t other = 0; tree_walk_next(&walk, &other);) {
        if (other != box && encloses(&boxes[other], &outside)) {
            return true;
        }
    }
    return false;
}

bool shape_of_bare_boxes(sim_shape *s, const bounds *boxes, uint32_t count) {
    bool built = shape_reserve(s, count);
    for (uint32_t i = 0; built && i < count; i++) {
        const vec3 low = vec3_sub(boxes[i].middle, boxes[i].half);
        const vec3 high = vec3_add(boxes[i].middle, boxes[i].half);
        built = i == 0 ? convex_box(s->parts, low, high)
                       : convex_box_like(&s->parts[i], s->parts, low, high);
    }
    return built && shape_finish(s);
}

bool shape_of_boxes(sim_shape *s, const bounds *boxes, uint32_t count) {
    const bool built = shape_of_bare_boxes(s, boxes, count);
    for (uint32_t i = 0; built && i < count; i++) {
        for (uint32_t f = 0; f < s->parts[i].face_count; f++) {
            s->parts[i].faces[f].hidden = is_covered(s, boxes, i, s->parts[i].faces[f].normal);
        }
    }
    return built;
}

bool shape_raycast(const sim_shape *s, vec3 from, vec3 to, convex_span *span) {
    *span = (convex_span){.enter = INT64_MAX, .leave = -1};
    tree_walk walk;
    tree_walk_start(&walk, &s->tree, bounds_sweep((bounds){.middle = from}, vec3_sub(to, from), 2));
    for (uint32_t part = 0; tree_walk_next(&walk, &part);) {
        convex_span inside;
        if (convex_raycast(&s->parts[part], from, to, &inside)) {
            span->normal = inside.enter < span->enter ? inside.normal : span->normal;
            span->enter = fixed_min(span->enter, inside.enter);
            span->leave = fixed_max(span->leave, inside.leave);
        }
    }
    return span->leave >= 0;
}
