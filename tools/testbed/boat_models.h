/* Models of boats whose measures are known, and files of them, for tests and benchmarks. */
#ifndef TOOLS_TESTBED_BOAT_MODELS_H
#define TOOLS_TESTBED_BOAT_MODELS_H

#include "levels/import/model/mesh.h"

#include <stdio.h>

/* Its bottom is at y = 0, its middle at z = 0 and its bow toward +Z. */
typedef struct lofted_hull {
    double length, beam, depth;
    double x;   /* Of its centre line. */
    bool open;  /* It is a skin with no deck. */
    int panels; /* Along it and round it; it has about twice the square of this in triangles. */
} lofted_hull;

/* All of these give false without memory. A lofted hull has half an ellipse for a section, a
 * transom and a pointed bow. */
bool model_add_hull(model_mesh *mesh, lofted_hull hull);
bool model_add_box(model_mesh *mesh, mesh_box box);
bool model_add_sheet(model_mesh *mesh, const float corners[4][3]);

void model_write_stl(const model_mesh *mesh, FILE *out);
void model_write_text_stl(const model_mesh *mesh, FILE *out);
void model_write_obj(const model_mesh *mesh, FILE *out);

/* An open boat of `length` voxels along Y, a third as wide and a sixth as deep, whose bow is toward
 * -Y. Its mast is half as tall as it is long. */
void model_write_vox(int length, FILE *out);

#endif
