/* Where the hull is in an upright model, under its masts and sails and within its spars and oars.
 */
#ifndef LEVELS_IMPORT_MODEL_OUTLINE_H
#define LEVELS_IMPORT_MODEL_OUTLINE_H

#include "levels/import/model/solid.h"

typedef struct hull_outline {
    mesh_box box; /* With its cabins and castles, but not a fin keel. In the mesh's units. */
    double deck;  /* Likewise. */
    int first_layer, end_layer; /* The box's height, in the solid's cells. */
} hull_outline;

/* `s` must have been built round the body of the same mesh, which `turn` has since set upright. It
 * is built again, round the hull. */
bool outline_find(hull_outline *outline, solid *s, const model_mesh *mesh,
                  const mesh_transform *turn, sim_problem *problem);

#endif
