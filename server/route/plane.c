#include "server/route/plane.h"

#include "sim/number/assert.h"

enum {
    GJK_ROUNDS = 16
};

static bool straddles(const plane_capsule *line, const plane_capsule *ends) {
    const vec2 along = vec2_sub(line->to, line->from);
    return vec2_cross(along, vec2_sub(ends->from, line->from)) *
               vec2_cross(along, vec2_sub(ends->to, line->from)) <
           0;
}

static double square_gap_to_ends(const plane_capsule *line, const plane_capsule *ends) {
    return lesser(segment_square_gap(line->from, line->to, ends->from),
                  segment_square_gap(line->from, line->to, ends->to));
}

double capsule_gap(const plane_capsule *a, const plane_capsule *b) {
    const double between = straddles(a, b) && straddles(b, a)
                               ? 0
                               : sqrt(lesser(square_gap_to_ends(a, b), square_gap_to_ends(b, a)));
    return between - a->radius - b->radius;
}

bool capsule_nears_box(const plane_capsule *capsule, vec2 middle, vec2 half) {
    const vec2 along = vec2_scale(vec2_sub(capsule->to, capsule->from), 0.5);
    const vec2 apart = vec2_sub(middle, vec2_add(capsule->from, along));
    const vec2 beyond = {greater(fabs(apart.x) - half.x - fabs(along.x), 0),
                         greater(fabs(apart.z) - half.z - fabs(along.z), 0)};
    const double square = capsule->radius * capsule->radius;
    const double beside = greater(
        fabs(vec2_cross(along, apart)) - half.x * fabs(along.z) - half.z * fabs(along.x), 0);
    return vec2_dot(beyond, beyond) <= square && beside * beside <= square * vec2_dot(along, along);
}

/* Of the differences between the points and the capsule's axis, the least along a direction. */
static vec2 support(const plane_capsule *capsule, const vec2 *points, uint32_t count, vec2 along) {
    vec2 least = points[0];
    for (uint32_t i = 1; i < count; i++) {
        least = vec2_dot(points[i], along) < vec2_dot(least, along) ? points[i] : least;
    }
    const bool from_leads = vec2_dot(capsule->from, along) > vec2_dot(capsule->to, along);
    return vec2_sub(least, from_leads ? capsule->from : capsule->to);
}

static bool surround_origin(vec2 a, vec2 b, vec2 c) {
    const double ab = vec2_cross(a, b), bc = vec2_cross(b, c), ca = vec2_cross(c, a);
    return (ab > 0 && bc > 0 && ca > 0) || (ab < 0 && bc < 0 && ca < 0);
}

/* By the method of Gilbert, Johnson and Keerthi, which needs the points in no order. */
bool capsule_touches_hull(const plane_capsule *capsule, const vec2 *points, uint32_t count) {
    ASSERT(count > 0);
    const vec2 origin = {0, 0};
    const double reach = capsule->radius * capsule->radius;
    vec2 a = vec2_sub(points[0], capsule->from), b = a, nearest = a;
    for (int round = 0; round < GJK_ROUNDS && vec2_dot(nearest, nearest) > reach; round++) {
        const vec2 c = support(capsule, points, count, nearest);
        const double least = vec2_dot(nearest, c);
        if (least > 0 && least * least > reach * vec2_dot(nearest, nearest)) {
            return false;
        }
        if (surround_origin(a, b, c)) {
            return true;
        }
        a = segment_square_gap(a, c, origin) <= segment_square_gap(b, c, origin) ? a : b;
        b = c;
        nearest = segment_nearest(a, b, origin);
    }
    return true;
}
