/* The convex hull of a few points, by trying every plane through three of them. Coordinates are cut
 * to Q10 first, which makes every test exact in 64 bits. */
#include "sim/shape/convex.h"

enum {
    DROPPED_BITS = 6,
    MAX_FACES = 2 * CONVEX_MAX_POINTS,
};

typedef struct cloud {
    vec3 points[CONVEX_MAX_POINTS];
    uint32_t count;
    uint64_t faces_found[MAX_FACES]; /* For each, a bit for every point in its plane. */
    uint32_t loop_count;
} cloud;

static void gather(cloud *c, const vec3 *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const vec3 point = vec3_round(points[i], DROPPED_BITS);
        bool fresh = true;
        for (uint32_t j = 0; j < c->count; j++) {
            fresh &= vec3_largest(vec3_sub(point, c->points[j])) != 0;
        }
        c->points[c->count] = point;
        c->count += fresh;
    }
}

/* A bit for each point in a plane, if the plane is a face: no point lies in front of it, and at
 * least one lies behind. Otherwise 0. */
static uint64_t face_members(const cloud *c, vec3 on_plane, vec3 normal) {
    uint64_t members = 0;
    bool any_behind = false;
    for (uint32_t i = 0; i < c->count; i++) {
        const int64_t height = vec3_dot(vec3_sub(c->points[i], on_plane), normal);
        if (height > 0) {
            return 0;
        }
        any_behind |= height < 0;
        members |= (uint64_t)(height == 0) << i;
    }
    return any_behind ? members : 0;
}

/* The corner after `from`: the farthest point that leaves no other point on its right. */
static uint32_t next_corner(const cloud *c, uint64_t members, vec3 normal, uint32_t from) {
    const vec3 signs = {(normal.x > 0) - (normal.x < 0), (normal.y > 0) - (normal.y < 0),
                        (normal.z > 0) - (normal.z < 0)};
    uint32_t best = from;
    for (uint32_t i = 0; i < c->count; i++) {
        const vec3 to_best = vec3_sub(c->points[best], c->points[from]),
                   to_this = vec3_sub(c->points[i], c->points[from]);
        const int64_t turn = vec3_dot(vec3_cross(to_best, to_this), signs);
        if ((members >> i & 1) != 0 &&
            (turn < 0 || (turn == 0 && vec3_largest(to_this) > vec3_largest(to_best)))) {
            best = i;
        }
    }
    return best;
}

/* The first point in dictionary order is always a true corner. */
static uint32_t first_corner(const cloud *c, uint64_t members) {
    uint32_t first = (uint32_t)__builtin_ctzll(members);
    for (uint32_t i = first + 1; i < c->count; i++) {
        const vec3 d = vec3_sub(c->points[i], c->points[first]);
        if ((members >> i & 1) != 0 && (d.x != 0 ? d.x : d.y != 0 ? d.y : d.z) < 0) {
            first = i;
        }
    }
    return first;
}

static void try_face(cloud *c, convex *part, vec3 on_plane, vec3 normal) {
    const uint64_t members = face_members(c, on_plane, normal);
    bool fresh = members != 0;
    for (uint32_t f = 0; fresh && f < part->face_count; f++) {
        fresh = c->faces_found[f] != members;
    }
    if (!fresh) {
        return;
    }
    ASSERT(part->face_count < 2 * c->count);
    c->faces_found[part->face_count] = members;
    convex_face *face = &part->faces[part->face_count++];
    *face = (convex_face){vec3_unit(normal), .first = (uint16_t)c->loop_count};
    const uint32_t first = first_corner(c, members);
    uint32_t corner = first;
    do {
        ASSERT(c->loop_count < 6 * c->count);
        part->loops[c->loop_count++] = (uint16_t)corner;
        face->count++;
        corner = next_corner(c, members, normal, corner);
    } while (corner != first);
}

bool convex_hull(convex *part, const vec3 *points, uint32_t count) {
    ASSERT(count <= CONVEX_MAX_POINTS);
    cloud c = {0};
    gather(&c, points, count);
    if (!convex_reserve(part, c.count, 2 * c.count, 3 * c.count)) {
        return false;
    }
    for (uint32_t i = 0; i < c.count; i++) {
        part->vertices[part->vertex_count++] = vec3_times(c.points[i], ONE(DROPPED_BITS));
        for (uint32_t j = 0; j < i; j++) {
            for (uint32_t k = 0; k < j; k++) {
                const vec3 normal = vec3_cross(vec3_sub(c.points[j], c.points[i]),
                                               vec3_sub(c.points[k], c.points[i]));
                try_face(&c, part, c.points[i], normal);
                try_face(&c, part, c.points[i], vec3_negate(normal));
            }
        }
    }
    convex_finish(part);
    return true;
}
