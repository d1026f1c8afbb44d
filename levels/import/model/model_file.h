/* A model's file, of any format that is read. All but .vox go through `truewake-importers`. */
#ifndef LEVELS_IMPORT_MODEL_MODEL_FILE_H
#define LEVELS_IMPORT_MODEL_MODEL_FILE_H

#include "levels/file/report.h"
#include "levels/import/model/mesh.h"

#include <stdio.h>

typedef enum model_format {
    MODEL_GLTF,
    MODEL_GLB,
    MODEL_OBJ,
    MODEL_STL,
    MODEL_VOX,
    MODEL_UNKNOWN,
} model_format;

/* By the ending of its name. */
model_format model_format_of(const char *path);

/* The axis that is up in most files of a format. */
int model_usual_up(model_format format);

/* Free the mesh whether or not this succeeds. */
bool model_read(model_mesh *mesh, const char *path, sim_problem *problem);

/* Writes the file again as binary glTF, moved by `placing`. `placed` is its mesh, so moved. */
bool model_write_glb(const char *path, const mesh_transform *placing, const model_mesh *placed,
                     FILE *out, level_report *warnings, sim_problem *problem);

#endif
