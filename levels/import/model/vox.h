/* MagicaVoxel's .vox: models of coloured cubes, and a scene that places them. Z is up. */
#ifndef LEVELS_IMPORT_MODEL_VOX_H
#define LEVELS_IMPORT_MODEL_VOX_H

#include "levels/import/model/mesh.h"

/* Adds the outer faces of all that the scene shows, a cube to the unit. */
bool vox_read(model_mesh *mesh, const uint8_t *bytes, size_t size, sim_problem *problem);

#endif
