/* Writes a mesh as binary glTF, with its colours. */
#ifndef LEVELS_IMPORT_MODEL_GLB_H
#define LEVELS_IMPORT_MODEL_GLB_H

#include "levels/import/model/mesh.h"

#include <stdio.h>

/* The mesh must have a triangle. A failure shows in the stream's error flag. */
void glb_write(const model_mesh *mesh, FILE *out);

#endif
