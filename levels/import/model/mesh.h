/* A model as loose triangles, which is all that finding its hull needs. */
#ifndef LEVELS_IMPORT_MODEL_MESH_H
#define LEVELS_IMPORT_MODEL_MESH_H

#include "sim/schema/problem.h"

#include <stddef.h>
#include <stdint.h>

enum {
    MODEL_MAX_MIB = 256,
    MESH_MAX_TRIANGLES = 2000000, /* About what Assimp can write out under its cap on memory. */
};

typedef struct mesh_triangle {
    float corners[3][3]; /* Anticlockwise, from outside. */
    uint8_t colour[4];   /* sRGB, and alpha. */
} mesh_triangle;

/* Start it zeroed. */
typedef struct model_mesh {
    mesh_triangle *triangles;
    size_t count, capacity;
} model_mesh;

typedef struct mesh_box {
    double low[3], high[3];
} mesh_box;

/* Takes a point to `rows` times (x, y, z, 1). */
typedef struct mesh_transform {
    double rows[3][4];
} mesh_transform;

/* Messages here, and throughout this folder, are worded to follow the file's name. */
bool mesh_add(model_mesh *mesh, const mesh_triangle *triangle, sim_problem *problem);
void mesh_free(model_mesh *mesh);

/* Gives a normal that is twice as long as the triangle's area, and that length. */
double mesh_normal(const mesh_triangle *triangle, double normal[3]);

/* The mesh must have a triangle. */
mesh_box mesh_bounds(const model_mesh *mesh);
void mesh_move(model_mesh *mesh, const mesh_transform *transform);

/* `first`, and then `second`. */
mesh_transform mesh_transform_then(const mesh_transform *first, const mesh_transform *second);

static inline double mesh_box_size(const mesh_box *box, int axis) {
    return box->high[axis] - box->low[axis];
}

#endif
