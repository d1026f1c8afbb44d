#include "sim/shape/convex.h"

#include <stdlib.h>
#include <string.h>

bool convex_reserve(convex *part, uint32_t vertices, uint32_t faces, uint32_t edges) {
    /* One allocation, in order of alignment. Each edge is in two loops. */
    vec3 *memory = calloc(1, vertices * sizeof(vec3) + faces * sizeof(convex_face) +
                                 edges * (sizeof(convex_edge) + 2 * sizeof(uint16_t)));
    *part = (convex){.vertices = memory};
    if (memory != NULL) {
        part->faces = (convex_face *)(memory + vertices);
        part->edges = (convex_edge *)(part->faces + faces);
        part->loops = (uint16_t *)(part->edges + edges);
    }
    return memory != NULL;
}

void convex_free(convex *part) {
    free(part->vertices);
}

/* An edge is met once in each direction: it is added going up, and completed coming down. */
static void link_edges(convex *part, bool upward) {
    for (uint32_t f = 0; f < part->face_count; f++) {
        const uint16_t *loop = part->loops + part->faces[f].first;
        for (uint32_t i = 0; i < part->faces[f].count; i++) {
            const uint16_t from = loop[i], to = loop[(i + 1) % part->faces[f].count];
            if (upward && from < to) {
                part->edges[part->edge_count++] = (convex_edge){from, to, (uint16_t)f, (uint16_t)f};
            }
            for (uint32_t e = 0; !upward && from > to && e < part->edge_count; e++) {
                if (part->edges[e].from == to && part->edges[e].to == from) {
                    part->edges[e].right = (uint16_t)f;
                }
            }
        }
    }
}

void convex_finish(convex *part) {
    for (uint32_t f = 0; f < part->face_count; f++) {
        part->faces[f].offset = -convex_lowest(part, vec3_negate(part->faces[f].normal));
    }
    link_edges(part, true);
    link_edges(part, false);
}

static void fill_prism(convex *part, const vec3 *outline, uint32_t count, int64_t bottom,
                       int64_t top) {
    part->ring = count;
    part->vertex_count = 2 * count;
    part->face_count = count + 2;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t next = (i + 1) % count;
        const uint32_t side[] = {i, next, count + next, count + i};
        const vec3 along = vec3_sub(outline[next], outline[i]);
        part->vertices[i] = (vec3){outline[i].x, bottom, outline[i].z};
        part->vertices[count + i] = (vec3){outline[i].x, top, outline[i].z};
        part->faces[i] = (convex_face){vec3_unit((vec3){-along.z, 0, along.x}),
                                       .first = (uint16_t)(4 * i), .count = 4};
        for (uint32_t corner = 0; corner < 4; corner++) {
            part->loops[4 * i + corner] = (uint16_t)side[corner];
        }
        part->loops[4 * count + i] = (uint16_t)(count - 1 - i);
        part->loops[5 * count + i] = (uint16_t)(count + i);
    }
    part->faces[count] =
        (convex_face){{0, -ONE(30), 0}, .first = (uint16_t)(4 * count), .count = (uint16_t)count};
    part->faces[count + 1] =
        (convex_face){{0, ONE(30), 0}, .first = (uint16_t)(5 * count), .count = (uint16_t)count};
    convex_finish(part);
}

bool convex_prism(convex *part, const vec3 *outline, uint32_t count, int64_t bottom, int64_t top) {
    ASSERT(count >= 3 && count <= CONVEX_MAX_RING);
    if (!convex_reserve(part, 2 * count, count + 2, 3 * count)) {
        return false;
    }
    fill_prism(part, outline, count, bottom, top);
    return true;
}

static void fill_box(convex *part, vec3 low, vec3 high) {
    const vec3 outline[] = {
        {low.x, 0, low.z}, {low.x, 0, high.z}, {high.x, 0, high.z}, {high.x, 0, low.z}};
    fill_prism(part, outline, 4, low.y, high.y);
}

bool convex_box(convex *part, vec3 low, vec3 high) {
    if (!convex_reserve(part, 8, 6, 12)) {
        return false;
    }
    fill_box(part, low, high);
    return true;
}

bool convex_box_like(convex *part, const convex *other, vec3 low, vec3 high) {
    if (!convex_reserve(part, 8, 6, 12)) {
        return false;
    }
    *part = (convex){part->vertices, part->faces, part->edges, part->loops, 8, 6, 12, 4};
    memcpy(part->faces, other->faces, 6 * sizeof *part->faces);
    memcpy(part->edges, other->edges, 12 * sizeof *part->edges);
    memcpy(part->loops, other->loops, 24 * sizeof *part->loops);
    const vec3 first = other->vertices[0];
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        const vec3 corner = other->vertices[i];
        part->vertices[i] =
            (vec3){corner.x == first.x ? low.x : high.x, corner.y == first.y ? low.y : high.y,
                   corner.z == first.z ? low.z : high.z};
    }
    for (convex_face *face = part->faces; face < part->faces + part->face_count; face++) {
        face->offset = vec3_along(part->vertices[part->loops[face->first]], face->normal);
    }
    return true;
}

convex convex_box_in(box_storage *storage, vec3 low, vec3 high) {
    convex part = {.vertices = storage->vertices,
                   .faces = storage->faces,
                   .edges = storage->edges,
                   .loops = storage->loops};
    fill_box(&part, low, high);
    return part;
}

bool convex_raycast(const convex *part, vec3 from, vec3 to, convex_span *span) {
    *span = (convex_span){.leave = ONE(30)};
    for (uint32_t f = 0; f < part->face_count; f++) {
        const convex_face *face = &part->faces[f];
        const int64_t start = vec3_along(from, face->normal) - face->offset;
        const int64_t end = vec3_along(to, face->normal) - face->offset;
        if (start > 0 && end > 0) {
            return false;
        }
        if (start > 0) {
            const int64_t crossing = fixed_ratio(start, start - end, 30);
            span->normal = crossing >= span->enter ? face->normal : span->normal;
            span->enter = fixed_max(span->enter, crossing);
        } else if (end > 0) {
            span->leave = fixed_min(span->leave, fixed_ratio(-start, end - start, 30));
        }
    }
    return span->enter <= span->leave;
}
