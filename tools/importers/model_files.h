/* The files that Assimp may open for a model: the model, and the buffers, materials and pictures
 * that it names, within its own folder or a folder of textures beside that. So a model cannot carry
 * off a user's other files in its GLB. */
#ifndef TOOLS_IMPORTERS_MODEL_FILES_H
#define TOOLS_IMPORTERS_MODEL_FILES_H

#include "sim/schema/problem.h"

#include <assimp/cfileio.h>

typedef struct model_files {
    struct aiFileIO system;
    const char *model;
    sim_problem problem; /* Why a file that it names is of no use, if there is a message. */
} model_files;

/* Give Assimp `system`. */
void model_files_init(model_files *files, const char *model);

#endif
