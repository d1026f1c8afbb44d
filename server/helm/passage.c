#include "server/helm/passage.h"

boat_passage passage_make(const vec2 *points, uint32_t count) {
    ASSERT(count >= 2);
    boat_passage passage = {.points[0] = points[0], .count = 1};
    for (uint32_t i = 1; i < count; i++) {
        passage.length += vec2_distance(points[i - 1], points[i]);
        if (passage.count < PASSAGE_MAX_POINTS) {
            passage.points[passage.count] = points[i];
            passage.along[passage.count++] = passage.length;
        }
    }
    return passage;
}

void passage_follow(const boat_passage *passage, passage_fix *fix, vec2 at, double reach) {
    const vec2 *points = passage->points;
    double nearest = INFINITY, limit = INFINITY;
    for (uint32_t leg = fix->leg; leg + 1 < passage->count && passage->along[leg] <= limit; leg++) {
        const double share = segment_share(points[leg], points[leg + 1], at);
        const vec2 abreast = vec2_mix(points[leg], points[leg + 1], share);
        const vec2 apart = vec2_sub(at, abreast);
        if (vec2_dot(apart, apart) <= nearest + 1e-6) {
            const double start = passage->along[leg];
            nearest = vec2_dot(apart, apart);
            *fix = (passage_fix){leg, start + share * (passage->along[leg + 1] - start), abreast};
            limit = lesser(limit, fix->along + reach);
        }
    }
}

vec2 passage_mark(const boat_passage *passage, const passage_fix *fix, double reach,
                  double offset) {
    const double along = fix->along + reach;
    uint32_t leg = fix->leg;
    while (leg + 2 < passage->count && passage->along[leg + 1] < along) {
        leg++;
    }
    const double length = greater(passage->along[leg + 1] - passage->along[leg], 1e-6);
    const vec2 line = vec2_sub(passage->points[leg + 1], passage->points[leg]);
    const vec2 mark =
        vec2_step(passage->points[leg], line, lesser((along - passage->along[leg]) / length, 1));
    return vec2_step(mark, vec2_starboard(line), offset / length);
}

double passage_left(const boat_passage *passage, const passage_fix *fix, vec2 at) {
    const double on_route = passage->length - fix->along;
    const vec2 off = vec2_sub(at, fix->at);
    return sqrt(on_route * on_route + vec2_dot(off, off));
}
