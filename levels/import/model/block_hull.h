/* The hull of a model of voxels, as blocks that players can build on. */
#ifndef LEVELS_IMPORT_MODEL_BLOCK_HULL_H
#define LEVELS_IMPORT_MODEL_BLOCK_HULL_H

#include "levels/import/model/hull.h"

/* `found` is the hull of `mesh`, whose faces were those of a .vox. `fit` takes the mesh on to the
 * frame of the new hull. A problem says why there is none, as in "as ...". */
bool block_hull_make(found_hull *hull, mesh_transform *fit, const found_hull *found,
                     const model_mesh *mesh, sim_problem *problem);

#endif
