#include "levels/import/model/mesh.h"

#include "sim/number/assert.h"

#include <math.h>
#include <stdlib.h>

enum {
    FIRST_CAPACITY = 1024
};

#define FARTHEST 1e12F

bool mesh_add(model_mesh *mesh, const mesh_triangle *triangle, sim_problem *problem) {
    for (int i = 0; i < 9; i++) {
        if (!(fabsf(triangle->corners[i / 3][i % 3]) < FARTHEST)) {
            return problem_set(problem, "", "is damaged: a vertex is at %g",
                               (double)triangle->corners[i / 3][i % 3]);
        }
    }
    if (mesh->count == MESH_MAX_TRIANGLES) {
        return problem_set(problem, "", "has more than %d triangles; export a simpler version",
                           MESH_MAX_TRIANGLES);
    }
    if (mesh->count == mesh->capacity) {
        const size_t capacity = mesh->capacity > 0 ? 2 * mesh->capacity : FIRST_CAPACITY;
        mesh_triangle *grown = realloc(mesh->triangles, capacity * sizeof *grown);
        if (!grown) {
            return problem_set(problem, "", "does not fit in memory");
        }
        mesh->triangles = grown;
        mesh->capacity = capacity;
    }
    mesh->triangles[mesh->count++] = *triangle;
    return true;
}

void mesh_free(model_mesh *mesh) {
    free(mesh->triangles);
    *mesh = (model_mesh){0};
}

double mesh_normal(const mesh_triangle *triangle, double normal[3]) {
    const float(*c)[3] = triangle->corners;
    for (int axis = 0; axis < 3; axis++) {
        const int a = (axis + 1) % 3, b = (axis + 2) % 3;
        normal[axis] = (double)(c[1][a] - c[0][a]) * (c[2][b] - c[0][b]) -
                       (double)(c[1][b] - c[0][b]) * (c[2][a] - c[0][a]);
    }
    return sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
}

mesh_box mesh_bounds(const model_mesh *mesh) {
    ASSERT(mesh->count > 0);
    mesh_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < 3 * mesh->count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const double at = mesh->triangles[i / 3].corners[i % 3][axis];
            box.low[axis] = at < box.low[axis] ? at : box.low[axis];
            box.high[axis] = at > box.high[axis] ? at : box.high[axis];
        }
    }
    return box;
}

void mesh_move(model_mesh *mesh, const mesh_transform *transform) {
    for (size_t i = 0; i < 3 * mesh->count; i++) {
        float *corner = mesh->triangles[i / 3].corners[i % 3];
        const double x = corner[0], y = corner[1], z = corner[2];
        for (int axis = 0; axis < 3; axis++) {
            const double *row = transform->rows[axis];
            corner[axis] = (float)(row[0] * x + row[1] * y + row[2] * z + row[3]);
        }
    }
}

mesh_transform mesh_transform_then(const mesh_transform *first, const mesh_transform *second) {
    mesh_transform both = {0};
    for (int row = 0; row < 3; row++) {
        both.rows[row][3] = second->rows[row][3];
        for (int i = 0; i < 12; i++) {
            both.rows[row][i % 4] += second->rows[row][i / 4] * first->rows[i / 4][i % 4];
        }
    }
    return both;
}
