/* Two convex parts, by separating axes that are swept over the tick. */
#include "sim/shape/clip.h"

#include <stddef.h>

/* An overlap this shallow still counts as being outside. So a hull that slides along a wall passes
 * the seam with the next wall, where it would otherwise catch. */
#define SKIN THOUSANDTHS(20, 16)

/* The score of an axis that keeps the parts apart for the whole tick. */
#define WHOLE_TICK ONE(16)

typedef struct axis {
    int64_t score; /* The axis that keeps the parts apart for longest is the contact normal. */
    int64_t gap, opening; /* At the start, and its change over the tick. */
} axis;

/* The pose and motion of `other`, in the frame of `own`. */
typedef struct view {
    const convex *own, *other;
    pose frame;
    vec3 motion;
} view;

enum {
    MAX_FACE_AXES = 256, /* More than the faces of any two parts. */
    HULL_RING = 5,       /* The outline of a pointed hull. */
};

typedef struct face_axis {
    int64_t gap, opening;
    const convex_face *face;
} face_axis;

typedef struct search {
    const relative_motion *relative;
    int64_t hidden_score;
    int64_t ranking; /* The best score so far, with its index in `tried` in the low bits. */
    int64_t count;
    face_axis tried[MAX_FACE_AXES];

    /* The outcome. */
    axis best;
    const view *owner;
    const convex_face *face;
} search;

/* A negative score is the depth by which the parts already overlap on this axis. A score up to
 * WHOLE_TICK is their time of impact. Any excess over WHOLE_TICK is the gap by which they miss. */
static axis score_axis(int64_t gap, int64_t opening) {
    const int64_t start = gap + SKIN, end = start + opening;
    const int64_t score = start <= 0 ? start
                          : end < 0  ? fixed_div(start, -opening, 16)
                                     : WHOLE_TICK + fixed_min(start, end);
    return (axis){score, gap, opening};
}

static bool stays_clear(int64_t gap, int64_t opening, const relative_motion *relative) {
    return gap + fixed_min(opening, 0) > relative->margin;
}

/* False if the face keeps the parts clear of each other. Which face is best cannot be predicted, so
 * that is chosen without a branch. */
static inline bool try_face(search *s, const view *v, const convex_face *face, int64_t lowest) {
    const int64_t gap = lowest - face->offset, opening = vec3_along(v->motion, face->normal);
    if (stays_clear(gap, opening, s->relative)) {
        return false;
    }
    const int64_t score = score_axis(gap, opening).score;
    if (face->hidden) {
        s->hidden_score = fixed_max(s->hidden_score, score);
        return true;
    }
    ASSERT(s->count < MAX_FACE_AXES);
    s->tried[s->count] = (face_axis){gap, opening, face};
    s->ranking = fixed_max(s->ranking, score * MAX_FACE_AXES + MAX_FACE_AXES - 1 - s->count++);
    return true;
}

static int64_t lowest_over(const view *v, const convex_face *face) {
    return convex_lowest(v->other, basis_undo(&v->frame.axes, face->normal)) +
           vec3_along(v->frame.origin, face->normal);
}

/* Testing one prism's sides needs only the other prism's bottom ring and its upright edge, seen
 * from
 * above. */
static inline bool try_sides(search *s, const view *v, uint32_t ring) {
    const convex *other = v->other;
    const basis *axes = &v->frame.axes;
    const int64_t bottom = other->vertices[0].y, height = other->vertices[ring].y - bottom;
    const vec3 base = vec3_add(v->frame.origin, vec3_scale(axes->y, bottom, 30)),
               rise = vec3_scale(axes->y, height, 30);
    int64_t xs[CONVEX_MAX_RING], zs[CONVEX_MAX_RING];
    UNROLLED for (uint32_t i = 0; i < ring; i++) {
        const vec3 *corner = &other->vertices[i];
        xs[i] = base.x + fixed_round(corner->x * axes->x.x + corner->z * axes->z.x, 30);
        zs[i] = base.z + fixed_round(corner->x * axes->x.z + corner->z * axes->z.z, 30);
    }
    for (const convex_face *face = v->own->faces; face < v->own->faces + v->own->ring; face++) {
        const int64_t nx = face->normal.x, nz = face->normal.z;
        int64_t lowest = INT64_MAX / 2;
        UNROLLED for (uint32_t i = 0; i < ring; i++) {
            lowest = fixed_min(lowest, xs[i] * nx + zs[i] * nz);
        }
        if (!try_face(s, v, face,
                      fixed_round(lowest + fixed_min(rise.x * nx + rise.z * nz, 0), 30))) {
            return false;
        }
    }
    return true;
}

/* A prism's bottom and top need only the heights of the other prism's corners. */
static inline bool try_caps(search *s, const view *v, uint32_t ring) {
    const basis *axes = &v->frame.axes;
    const vec3 *corners = v->other->vertices;
    int64_t lowest = INT64_MAX / 2, highest = INT64_MIN / 2;
    UNROLLED for (uint32_t i = 0; i < ring; i++) {
        const int64_t height = corners[i].x * axes->x.y + corners[i].z * axes->z.y;
        lowest = fixed_min(lowest, height);
        highest = fixed_max(highest, height);
    }
    const int64_t first = corners[0].y * axes->y.y, second = corners[ring].y * axes->y.y;
    const convex_face *bottom = &v->own->faces[v->own->ring];
    return try_face(s, v, bottom,
                    -fixed_round(highest + fixed_max(first, second), 30) - v->frame.origin.y) &&
           try_face(s, v, bottom + 1,
                    fixed_round(lowest + fixed_min(first, second), 30) + v->frame.origin.y);
}

static inline bool try_prisms(search *s, const view *v, uint32_t ring) {
    return try_sides(s, v, ring) && try_caps(s, v, ring);
}

static bool try_faces(search *s, const view *v) {
    if (v->own->ring != 0 && v->other->ring != 0) {
        /* With a constant, the loops over the commonest outline unroll. */
        return v->other->ring == HULL_RING ? try_prisms(s, v, HULL_RING)
                                           : try_prisms(s, v, v->other->ring);
    }
    for (const convex_face *face = v->own->faces; face < v->own->faces + v->own->face_count;
         face++) {
        if (!try_face(s, v, face, lowest_over(v, face))) {
            return false;
        }
    }
    return true;
}

/* The share of the tick, Q16, after which the gap along an axis has closed. */
static int64_t time_of_impact(axis along) {
    return along.gap <= 0 || along.opening >= 0
               ? 0
               : fixed_min(ONE(16), fixed_div(along.gap, -along.opening, 16));
}

static void face_patch(const search *s, bool on_b, int64_t slack, uint32_t max_points,
                       patch *found) {
    const view *v = s->owner;
    const int64_t time = time_of_impact(s->best), closed = fixed_mul(s->best.opening, time, 16);
    const pose then = {vec3_add(v->frame.origin, vec3_scale(v->motion, time, 16)), v->frame.axes};
    clip_to_face(v->own, s->face, v->other, &then,
                 s->relative->margin - fixed_min(s->best.opening - closed, 0), slack, max_points,
                 found);

    found->travel = vec3_scale(s->relative->motion, time, 16);
    found->normal = on_b ? vec3_negate(basis_apply(&s->relative->frame.axes, s->face->normal))
                         : s->face->normal;
    for (uint32_t i = 0; i < found->count; i++) {
        found->gaps[i] -= closed;
        if (on_b) {
            found->points[i] =
                vec3_add(pose_apply(&s->relative->frame, found->points[i]), found->travel);
        }
    }
}

/* An edge in A's frame, with the normals of its two faces. */
typedef struct posed_edge {
    vec3 start, along, left, right;
    bool hidden;
} posed_edge;

static posed_edge pose_edge(const convex *part, uint32_t index, const pose *frame) {
    const convex_edge *edge = &part->edges[index];
    const convex_face *left = &part->faces[edge->left], *right = &part->faces[edge->right];
    posed_edge r = {part->vertices[edge->from],
                    vec3_sub(part->vertices[edge->to], part->vertices[edge->from]), left->normal,
                    right->normal, left->hidden || right->hidden};
    if (frame != NULL) {
        r = (posed_edge){pose_apply(frame, r.start), basis_apply(&frame->axes, r.along),
                         basis_apply(&frame->axes, r.left), basis_apply(&frame->axes, r.right),
                         r.hidden};
    }
    return r;
}

static bool straddles(const posed_edge *r, vec3 direction) {
    const int64_t left = vec3_dot(r->left, direction), right = vec3_dot(r->right, direction);
    return (left < 0 && right > 0) || (left > 0 && right < 0);
}

/* The normal, out of A, of a plane that both edges are foremost against. False if there is none. */
static bool crossing_normal(const posed_edge *a, const posed_edge *b, vec3 *normal) {
    if (!straddles(a, b->along) || !straddles(b, a->along)) {
        return false;
    }
    *normal = vec3_unit(vec3_cross(a->along, b->along));
    if (vec3_dot(*normal, vec3_add(a->left, a->right)) < 0) {
        *normal = vec3_negate(*normal);
    }
    return vec3_dot(*normal, vec3_add(b->left, b->right)) < 0;
}

/* Where edge A passes edge B, seen along the normal. False if that is beyond the end of either. */
static bool crossing_point(const posed_edge *a, const posed_edge *b, vec3 normal, vec3 *point) {
    const vec3 apart = vec3_sub(b->start, a->start);
    const vec3 across_a = vec3_unit(vec3_cross(a->along, normal)),
               across_b = vec3_unit(vec3_cross(b->along, normal));
    const int64_t a_span = vec3_along(a->along, across_b), a_to = vec3_along(apart, across_b);
    const int64_t b_span = vec3_along(b->along, across_a), b_to = -vec3_along(apart, across_a);
    if (a_span == 0 || fixed_abs(2 * a_to - a_span) > fixed_abs(a_span) + 2 * SKIN ||
        fixed_abs(2 * b_to - b_span) > fixed_abs(b_span) + 2 * SKIN) {
        return false;
    }
    const int64_t share =
        fixed_clamp(fixed_div(a_span < 0 ? -a_to : a_to, fixed_abs(a_span), 28), 0, ONE(28));
    *point = vec3_add(a->start, vec3_scale(a->along, share, 28));
    return true;
}

/* Replaces the patch if two edges meet later than the best face does. False if a pair of edges
 * gives a separating axis. */
OUT_OF_LINE static bool try_edges(const convex *a, const convex *b, const search *s, patch *found) {
    const relative_motion *relative = s->relative;
    int64_t to_beat = s->best.score;
    for (uint32_t j = 0; j < b->edge_count; j++) {
        const posed_edge edge_b = pose_edge(b, j, &relative->frame);
        for (uint32_t i = 0; i < a->edge_count; i++) {
            const posed_edge edge_a = pose_edge(a, i, NULL);
            vec3 normal, point;
            if (!crossing_normal(&edge_a, &edge_b, &normal)) {
                continue;
            }
            const axis tried = score_axis(vec3_along(vec3_sub(edge_b.start, edge_a.start), normal),
                                          vec3_along(relative->motion, normal));
            if (stays_clear(tried.gap, tried.opening, relative)) {
                return false;
            }
            if (tried.score <= to_beat || edge_a.hidden || edge_b.hidden) {
                continue;
            }
            posed_edge then = edge_b;
            const vec3 travel = vec3_scale(relative->motion, time_of_impact(tried), 16);
            then.start = vec3_add(then.start, travel);
            if (crossing_point(&edge_a, &then, normal, &point)) {
                *found = (patch){normal, travel, 1, {point}, {tried.gap}};
                to_beat = tried.score;
            }
        }
    }
    return true;
}

/* Stem to stem, the faces share only an edge, which rounding may cut away; and parallel edges never
 * cross. Clipping to a slightly larger face finds those contacts. */
OUT_OF_LINE static void try_corners(const search *s, bool on_b, uint32_t max_points, patch *found) {
    face_patch(s, on_b, SKIN, max_points, found);
}

static view reverse_view(const view *v) {
    const basis *b = &v->frame.axes;
    return (view){v->other,
                  v->own,
                  {vec3_negate(basis_undo(b, v->frame.origin)),
                   {{b->x.x, b->y.x, b->z.x}, {b->x.y, b->y.y, b->z.y}, {b->x.z, b->y.z, b->z.z}}},
                  vec3_negate(basis_undo(b, v->motion))};
}

FLATTENED bool collide_convex(const convex *a, const convex *b, const relative_motion *relative,
                              uint32_t max_points, patch *found) {
    search s;
    s.relative = relative;
    s.hidden_score = s.count = 0;
    s.ranking = INT64_MIN;
    const view from_a = {a, b, relative->frame, relative->motion};
    if (!try_faces(&s, &from_a)) {
        return false;
    }
    const int64_t faces_of_a = s.count;
    const view from_b = reverse_view(&from_a);
    if (!try_faces(&s, &from_b) || s.count == 0) {
        return false;
    }
    const int64_t winner = MAX_FACE_AXES - 1 - (int64_t)((uint64_t)s.ranking % MAX_FACE_AXES);
    ASSERT(winner < s.count);
    s.best = score_axis(s.tried[winner].gap, s.tried[winner].opening);
    s.face = s.tried[winner].face;
    s.owner = winner < faces_of_a ? &from_a : &from_b;
    /* If the parts would meet across a hidden face, the neighbour that hides that face gives the
     * contact. */
    if (s.hidden_score > 0 && s.best.score < fixed_min(s.hidden_score, WHOLE_TICK)) {
        return false;
    }
    const bool on_b = s.owner == &from_b;
    face_patch(&s, on_b, 0, max_points, found);

    /* Edges cost ten times as much as faces, and matter only if the face's points are less deep
     * than the penetration along its axis. */
    const bool explained = found->count > 0 && found->gaps[0] <= s.best.gap + SKIN;
    if (!explained && s.best.score < WHOLE_TICK) {
        if (!try_edges(a, b, &s, found)) {
            return false;
        }
        if (found->count == 0) {
            try_corners(&s, on_b, max_points, found);
        }
    }
    return found->count > 0;
}
