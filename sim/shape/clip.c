#include "sim/shape/clip.h"

enum {
    /* A cut adds one corner to a convex polygon, but rounding may dent it, and a cut then at worst
     * doubles the count of corners. */
    MAX_CORNERS = 4 * CONVEX_MAX_RING + 2
};

/* Contact points this near each other count as one. */
#define SAME_POINT THOUSANDTHS(20, 16)

typedef struct polygon {
    uint32_t count;
    vec3 corners[MAX_CORNERS];
} polygon;

/* A polygon that is being cut down, and room for the next cut. */
typedef struct cutting {
    polygon *current, *spare;
} cutting;

/* Of the faces that hold the foremost vertex, the face whose normal is nearest to `toward`. */
static const convex_face *incident_face(const convex *part, vec3 toward) {
    const uint32_t ring = part->ring, candidates = ring != 0 ? ring : part->vertex_count;
    uint32_t foremost = 0;
    int64_t farthest = INT64_MIN;
    for (uint32_t i = 0; i < candidates; i++) {
        const int64_t reach = vec3_dot(part->vertices[i], toward);
        foremost = reach > farthest ? i : foremost;
        farthest = fixed_max(farthest, reach);
    }
    if (ring != 0) {
        const convex_face *after = &part->faces[foremost],
                          *before = &part->faces[foremost > 0 ? foremost - 1 : ring - 1];
        const convex_face *side =
            vec3_dot(vec3_sub(after->normal, before->normal), toward) >= 0 ? after : before;
        return vec3_dot(side->normal, toward) >= fixed_abs(toward.y) * ONE(30)
                   ? side
                   : &part->faces[ring + (toward.y > 0)];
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

/* Keeps what lies no farther than `offset` along a direction. */
static inline void cut(cutting *c, vec3 outward, int64_t offset) {
    polygon *from = c->current, *to = c->spare;
    int64_t heights[MAX_CORNERS], highest = 0;
    const uint32_t count = from->count < MAX_CORNERS / 2 ? from->count : MAX_CORNERS / 2;
    for (uint32_t i = 0; i < count; i++) {
        heights[i] = vec3_dot(from->corners[i], outward) - offset;
        highest = fixed_max(highest, heights[i]);
    }
    if (highest == 0) {
        return;
    }
    vec3 *end = to->corners;
    for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
        if ((heights[last] > 0) != (heights[i] > 0)) {
            const int64_t whole = fixed_abs(heights[last] - heights[i]),
                          part = fixed_abs(heights[last]);
            const int64_t share = whole < ONE(34) ? part * ONE(28) / whole : part / (whole >> 28);
            *end++ = vec3_add(from->corners[last],
                              vec3_scale(vec3_sub(from->corners[i], from->corners[last]),
                                         fixed_min(share, ONE(28)), 28));
        }
        *end = from->corners[i];
        end += heights[i] <= 0;
    }
    ASSERT(end <= to->corners + MAX_CORNERS);
    to->count = (uint32_t)(end - to->corners);
    *c = (cutting){to, from};
}

static void cut_to_loop(cutting *c, const convex *owner, const convex_face *face, int64_t slack) {
    const uint16_t *loop = owner->loops + face->first;
    for (uint32_t i = 0, last = face->count - 1U; i < face->count; last = i++) {
        const vec3 start = owner->vertices[loop[last]];
        const vec3 outward =
            vec3_round(vec3_cross(vec3_sub(owner->vertices[loop[i]], start), face->normal), 30);
        cut(c, outward, vec3_dot(start, outward) + slack * vec3_largest(outward));
    }
}

/* The side of a prism is an upright rectangle, whose edges are known without any product. */
static void cut_to_side(cutting *c, const convex *owner, const convex_face *face, int64_t slack) {
    const uint16_t *loop = owner->loops + face->first;
    const vec3 low = owner->vertices[loop[0]], high = owner->vertices[loop[2]];
    const vec3 along = {face->normal.z, 0, -face->normal.x}, back = {-along.x, 0, -along.z};
    cut(c, along, vec3_dot(high, along) + slack * ONE(30));
    cut(c, back, vec3_dot(low, back) + slack * ONE(30));
    cut(c, (vec3){0, 1, 0}, high.y + slack);
    cut(c, (vec3){0, -1, 0}, slack - low.y);
}

/* The clipped corners that are near enough to the face to be contact points. */
typedef struct candidates {
    uint32_t count, deepest;
    const vec3 *points[MAX_CORNERS];
    int64_t gaps[MAX_CORNERS];
} candidates;

static void keep(patch *found, const candidates *c, uint32_t index) {
    ASSERT(found->count < PATCH_MAX_POINTS && index < c->count);
    found->gaps[found->count] = c->gaps[index];
    found->points[found->count++] = *c->points[index];
}

/* The deepest corner, the one farthest from it, and the farthest on each side of those two. */
static void choose_points(const candidates *c, vec3 normal, uint32_t max_points, patch *found) {
    const vec3 first = *c->points[c->deepest];
    uint32_t second = c->deepest;
    int64_t longest = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        const vec3 span = vec3_sub(*c->points[i], first);
        second = vec3_dot(span, span) > longest ? i : second;
        longest = fixed_max(longest, vec3_dot(span, span));
    }
    keep(found, c, c->deepest);
    if (max_points < 2 || longest < SAME_POINT * SAME_POINT) {
        return;
    }
    keep(found, c, second);
    if (c->count == 2) {
        return;
    }
    const vec3 span = vec3_sub(*c->points[second], first),
               across = vec3_round(vec3_cross(span, normal), 30);
    for (int64_t side = 1; side >= -1 && found->count < max_points; side -= 2) {
        uint32_t best = c->count;
        int64_t farthest = SAME_POINT * vec3_largest(span);
        for (uint32_t i = 0; i < c->count; i++) {
            const int64_t distance = side * vec3_dot(vec3_sub(*c->points[i], first), across);
            best = distance > farthest ? i : best;
            farthest = fixed_max(farthest, distance);
        }
        if (best < c->count) {
            keep(found, c, best);
        }
    }
}

FLATTENED void clip_to_face(const convex *owner, const convex_face *face, const convex *other,
                            const pose *frame, int64_t reach, int64_t slack, uint32_t max_points,
                            patch *found) {
    polygon buffers[2];
    cutting c = {&buffers[0], &buffers[1]};
    const convex_face *side =
        incident_face(other, basis_undo(&frame->axes, vec3_negate(face->normal)));
    ASSERT(side->count <= CONVEX_MAX_RING);
    c.current->count = side->count;
    for (uint32_t i = 0; i < side->count; i++) {
        c.current->corners[i] = pose_apply(frame, other->vertices[other->loops[side->first + i]]);
    }
    if (face < owner->faces + owner->ring) {
        cut_to_side(&c, owner, face, slack);
    } else {
        cut_to_loop(&c, owner, face, slack);
    }
    candidates low;
    low.count = low.deepest = 0;
    for (const vec3 *corner = c.current->corners; corner < c.current->corners + c.current->count;
         corner++) {
        low.points[low.count] = corner;
        low.gaps[low.count] = vec3_along(*corner, face->normal) - face->offset;
        low.deepest = low.gaps[low.count] < low.gaps[low.deepest] ? low.count : low.deepest;
        low.count += low.gaps[low.count] <= reach;
    }
    found->count = 0;
    if (low.count > 0) {
        choose_points(&low, face->normal, max_points, found);
    }
}
