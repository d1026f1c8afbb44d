/* The space that a mesh fills, on a grid, and which of it is body rather than rig.
 *
 * Models are seldom watertight, so a cell is inside if it lies between surfaces, and not by which
 * way they face. */
#ifndef LEVELS_IMPORT_MODEL_SOLID_H
#define LEVELS_IMPORT_MODEL_SOLID_H

#include "levels/import/model/mesh.h"

enum {
    SOLID_SIDE = 96, /* Cells along each axis, so they are seldom cubes. */
    SOLID_CELLS = SOLID_SIDE * SOLID_SIDE * SOLID_SIDE,
};

typedef enum cell_mark {
    CELL_SURFACE_BEFORE = 1 << 0, /* Shifted by an axis: there is one toward its low end. */
    CELL_SURFACE_AFTER = 1 << 3,  /* Likewise. */
    CELL_SURFACE = 1 << 6,
    CELL_FILLED = 1 << 7,
    CELL_BODY = 1 << 8, /* Filled, and thicker than a mast, a sail or an oar. */
} cell_mark;

typedef struct solid {
    mesh_box window;
    double typical_thickness;
    uint16_t marks[SOLID_CELLS];
    float thickness[SOLID_CELLS]; /* The shortest unbroken run through each, along any axis. */
} solid;

/* Takes in the part of a mesh that is within a window. If the mesh is `upright`, with X across and
 * Y up, an open cockpit is filled too. */
bool solid_build(solid *s, const model_mesh *mesh, mesh_box window, bool upright,
                 sim_problem *problem);

/* Narrows the window until it holds the body and what stands near it, but not a sheet of water or a
 * stray face far away. Refuses a mesh that has no body. */
bool solid_build_round_body(solid *s, const model_mesh *mesh, sim_problem *problem);

/* Bounds the cells that have a mark. */
mesh_box solid_extent(const solid *s, cell_mark mark);

static inline int solid_stride(int axis) {
    return axis == 0 ? 1 : axis == 1 ? SOLID_SIDE : SOLID_SIDE * SOLID_SIDE;
}

static inline int solid_index(int x, int y, int z) {
    return (z * SOLID_SIDE + y) * SOLID_SIDE + x;
}

/* Of a cell's index, along one axis. */
static inline int solid_place(int index, int axis) {
    return (axis == 0   ? index
            : axis == 1 ? index / SOLID_SIDE
                        : index / (SOLID_SIDE * SOLID_SIDE)) %
           SOLID_SIDE;
}

static inline double solid_cell_size(const solid *s, int axis) {
    return mesh_box_size(&s->window, axis) / SOLID_SIDE;
}

/* From a count of cells to the mesh's units. */
static inline double solid_position(const solid *s, int axis, double place) {
    return s->window.low[axis] + place * solid_cell_size(s, axis);
}

#endif
