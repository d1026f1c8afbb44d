/* A convex polyhedron. Points are Q16 m in its owner's frame, within 4 km of the origin. */
#ifndef SIM_SHAPE_CONVEX_H
#define SIM_SHAPE_CONVEX_H

#include "sim/number/vector.h"

enum {
    CONVEX_MAX_RING = 64,   /* Corners of a prism's outline. */
    CONVEX_MAX_POINTS = 48, /* Points that convex_hull takes. */
    CONVEX_HULL_LIMIT_M = 500,
};

typedef struct convex_face {
    vec3 normal; /* Q30, outward. */
    int64_t offset;
    uint16_t first, count; /* Its part of `loops`: anticlockwise, seen from outside. */
    bool hidden; /* It lies against another part of the same shape, so nothing can hit it. */
} convex_face;

typedef struct convex_edge {
    uint16_t from, to;
    uint16_t left, right; /* Faces. */
} convex_edge;

typedef struct convex {
    vec3 *vertices;
    convex_face *faces;
    convex_edge *edges;
    uint16_t *loops;
    uint32_t vertex_count, face_count, edge_count;
    /* For an upright prism, the corners of its outline; otherwise 0. The vertices are then the
     * bottom ring and the top ring, and the faces are the sides, the bottom and the top. */
    uint32_t ring;
} convex;

/* Each builder is false without memory, and leaves something that convex_free takes. */

/* The outline is convex, has no corner twice, and runs anticlockwise on the map: its y is
 * unused. */
bool convex_prism(convex *part, const vec3 *outline, uint32_t count, int64_t bottom, int64_t top);
bool convex_box(convex *part, vec3 low, vec3 high);

/* The same, and quicker, since it copies all that it can from another box. */
bool convex_box_like(convex *part, const convex *other, vec3 low, vec3 high);

/* Room for a box that is made during a tick, when nothing may allocate. */
typedef struct box_storage {
    vec3 vertices[8];
    convex_face faces[6];
    convex_edge edges[12];
    uint16_t loops[24];
} box_storage;

/* The box lasts as long as its storage, and must not be freed. */
convex convex_box_in(box_storage *storage, vec3 low, vec3 high);

/* The convex hull of some points, to the millimetre. It has no faces if they lie in one plane. */
bool convex_hull(convex *part, const vec3 *points, uint32_t count);

void convex_free(convex *part);

/* For builders: take memory; then, with vertices, normals and loops in place, derive the rest. */
bool convex_reserve(convex *part, uint32_t vertices, uint32_t faces, uint32_t edges);
void convex_finish(convex *part);

/* The least that any point reaches along a Q30 direction. */
static inline int64_t convex_lowest(const convex *part, vec3 direction) {
    const vec3 *v = part->vertices;
    int64_t lowest = INT64_MAX;
    if (part->ring == 0) {
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            lowest = fixed_min(lowest, vec3_dot(v[i], direction));
        }
        return fixed_round(lowest, 30);
    }
    for (uint32_t i = 0; i < part->ring; i++) {
        lowest = fixed_min(lowest, v[i].x * direction.x + v[i].z * direction.z);
    }
    return fixed_round(lowest + direction.y * v[direction.y > 0 ? 0 : part->ring].y, 30);
}

/* Where a segment is inside, as Q30 shares of its length. */
typedef struct convex_span {
    int64_t enter, leave;
    vec3 normal; /* Where it enters; zero if it starts inside. */
} convex_span;

bool convex_raycast(const convex *part, vec3 from, vec3 to, convex_span *span);

#endif
