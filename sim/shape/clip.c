#include "sim/shape/clip.h"

enum {
    MAX_CORNERS = 2 * CONVEX_MAX_RING + 2 /* Each cut adds one at most. */
};

/* Points this near each other say the same thing. */
#define SAME_POINT THOUSANDTHS(20, 16)

typedef struct polygon {
    uint32_t count;
    vec3 corners[MAX_CORNERS];
} polygon;

/* Of the faces that hold the foremost vertex, the one that looks most squarely along `toward`. */
static const convex_face *facing_side(const convex *part, vec3 toward) {
    uint32_t foremost = 0;
    int64_t farthest = INT64_MIN;
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        const int64_t reach = vec3_dot(part->vertices[i], toward);
        foremost = reach > farthest ? i : foremost;
        farthest = fixed_max(farthest, reach);
    }
    const convex_face *best = part->faces;
    int64_t squarest = INT64_MIN;
    for (const convex_face *face = part->faces; face < part->faces + part->face_count; face++) {
        const int64_t facing = vec3_dot(face->normal, toward);
        if (facing > squarest &&
            face->offset - vec3_along(part->vertices[foremost], face->normal) <= 2) {
            best = face;
            squarest = facing;
        }
    }
    return best;
}

/* Keeps what is behind a plane. False if that is everything, and `to` is then not filled. */
static bool cut(const polygon *from, vec3 on_plane, vec3 outward, polygon *to) {
    int64_t heights[MAX_CORNERS], highest = 0;
    const int64_t offset = vec3_dot(on_plane, outward);
    for (uint32_t i = 0; i < from->count; i++) {
        heights[i] = vec3_dot(from->corners[i], outward) - offset;
        highest = fixed_max(highest, heights[i]);
    }
    to->count = 0;
    for (uint32_t i = 0, last = from->count - 1;
         highest > 0 && i < from->count && to->count + 2 <= MAX_CORNERS; last = i++) {
        if ((heights[last] > 0) != (heights[i] > 0)) {
            const int64_t share =
                fixed_ratio(fixed_abs(heights[last]), fixed_abs(heights[last] - heights[i]), 28);
            to->corners[to->count++] =
                vec3_add(from->corners[last],
                         vec3_scale(vec3_sub(from->corners[i], from->corners[last]), share, 28));
        }
        if (heights[i] <= 0) {
            to->corners[to->count++] = from->corners[i];
        }
    }
    return highest > 0;
}

static void keep(patch *found, const convex_face *face, vec3 point) {
    found->gaps[found->count] = vec3_along(point, face->normal) - face->offset;
    found->points[found->count++] = point;
}

/* The index of the corner that lies farthest along a direction from `from`, and how far. */
static uint32_t farthest_along(const polygon *p, vec3 from, vec3 direction, int64_t *distance) {
    uint32_t best = 0;
    *distance = INT64_MIN;
    for (uint32_t i = 0; i < p->count; i++) {
        const int64_t along = vec3_dot(vec3_sub(p->corners[i], from), direction);
        best = along > *distance ? i : best;
        *distance = fixed_max(*distance, along);
    }
    return best;
}

/* The deepest corner, the one farthest from it, and the farthest on each side of those two. */
static void choose_points(const polygon *p, const convex_face *face, uint32_t max_points,
                          patch *found) {
    int64_t distance = 0;
    const vec3 first =
        p->corners[farthest_along(p, p->corners[0], vec3_negate(face->normal), &distance)];
    keep(found, face, first);
    vec3 span = {0};
    for (uint32_t i = 0; i < p->count; i++) {
        const vec3 to_corner = vec3_sub(p->corners[i], first);
        span = vec3_dot(to_corner, to_corner) > vec3_dot(span, span) ? to_corner : span;
    }
    if (max_points < 2 || vec3_largest(span) < SAME_POINT) {
        return;
    }
    keep(found, face, vec3_add(first, span));
    vec3 across = vec3_round(vec3_cross(span, face->normal), 30);
    for (int side = 0; side < 2 && found->count < max_points;
         side++, across = vec3_negate(across)) {
        const uint32_t corner = farthest_along(p, first, across, &distance);
        if (distance > SAME_POINT * vec3_largest(span)) {
            keep(found, face, p->corners[corner]);
        }
    }
}

void clip_to_face(const convex *owner, const convex_face *face, const convex *other,
                  const pose *frame, int64_t reach, uint32_t max_points, patch *found) {
    polygon buffers[2];
    polygon *current = &buffers[0], *spare = &buffers[1];
    const convex_face *side =
        facing_side(other, basis_undo(&frame->axes, vec3_negate(face->normal)));
    current->count = side->count;
    for (uint32_t i = 0; i < side->count; i++) {
        current->corners[i] = pose_apply(frame, other->vertices[other->loops[side->first + i]]);
    }
    const uint16_t *loop = owner->loops + face->first;
    for (uint32_t i = 0, last = face->count - 1U; i < face->count; last = i++) {
        const vec3 start = owner->vertices[loop[last]];
        const vec3 outward =
            vec3_round(vec3_cross(vec3_sub(owner->vertices[loop[i]], start), face->normal), 30);
        if (cut(current, start, outward, spare)) {
            polygon *const used = current;
            current = spare;
            spare = used;
        }
    }
    spare->count = 0;
    for (uint32_t i = 0; i < current->count; i++) {
        spare->corners[spare->count] = current->corners[i];
        spare->count += vec3_along(current->corners[i], face->normal) - face->offset <= reach;
    }
    found->count = 0;
    if (spare->count > 0) {
        choose_points(spare, face, max_points, found);
    }
}
