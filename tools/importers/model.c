/* Models, through Assimp: glTF and GLB with or without Draco, OBJ and STL. */
#include "levels/import/model/model_file.h"
#include "levels/text/number.h"
#include "tools/importers/model_files.h"
#include "tools/importers/readers.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <string.h>

static bool explain_failure(const char *cause, sim_problem *problem) {
    if (strstr(cause, "bad_alloc")) {
        return problem_set(problem, "", "is damaged, or takes too much memory to read");
    }
    if (strstr(cause, "could not open referenced file")) {
        return problem_set(problem, "", "needs a file that is missing from its folder: %.150s",
                           strrchr(cause, ':') + 2);
    }
    return problem_set(problem, "", "is cut short or damaged, or is not what its name says: %.140s",
                       cause);
}

/* Assimp takes its reader by the name's ending, so the name must have one of ours. */
static const struct aiScene *open_scene(const char *path, unsigned steps,
                                        const struct aiPropertyStore *settings,
                                        sim_problem *problem) {
    if (model_format_of(path) >= MODEL_VOX) {
        problem_set(problem, "", "is not glTF, OBJ or STL");
        return NULL;
    }
    model_files files;
    model_files_init(&files, path);
    const struct aiScene *scene =
        aiImportFileExWithProperties(path, aiProcess_Triangulate | steps, &files.system, settings);
    if (files.problem.message[0] != '\0') {
        *problem = files.problem;
        aiReleaseImport(scene);
        return NULL;
    }
    if (!scene) {
        explain_failure(aiGetErrorString(), problem);
    }
    return scene;
}

/* ---- Triangles ---- */

static void find_colour(const struct aiScene *scene, const struct aiMesh *part, uint8_t colour[4]) {
    struct aiColor4D linear = {0.6F, 0.6F, 0.6F, 1};
    if (part->mMaterialIndex < scene->mNumMaterials) {
        (void)aiGetMaterialColor(scene->mMaterials[part->mMaterialIndex], AI_MATKEY_COLOR_DIFFUSE,
                                 &linear);
    }
    const float channels[4] = {linear.r, linear.g, linear.b, 1};
    for (int i = 0; i < 4; i++) {
        colour[i] = (uint8_t)lround(UINT8_MAX * pow(fmin(fmax(channels[i], 0), 1), 1 / 2.2));
    }
}

static bool add_part(model_mesh *mesh, const struct aiScene *scene, const struct aiMesh *part,
                     const struct aiMatrix4x4 *place, sim_problem *problem) {
    mesh_triangle triangle;
    find_colour(scene, part, triangle.colour);
    for (const struct aiFace *face = part->mFaces; face < part->mFaces + part->mNumFaces; face++) {
        for (unsigned i = 0; face->mNumIndices == 3 && i < 3; i++) {
            if (!part->mVertices || face->mIndices[i] >= part->mNumVertices) {
                return problem_set(problem, "", "is damaged: a face has a vertex that it lacks");
            }
            struct aiVector3D corner = part->mVertices[face->mIndices[i]];
            aiTransformVecByMatrix4(&corner, place);
            memcpy(triangle.corners[i], (const float[]){corner.x, corner.y, corner.z},
                   sizeof *triangle.corners);
        }
        if (face->mNumIndices == 3 && !mesh_add(mesh, &triangle, problem)) {
            return false;
        }
    }
    return true;
}

static bool add_node(model_mesh *mesh, const struct aiScene *scene, const struct aiNode *node,
                     struct aiMatrix4x4 place, sim_problem *problem) {
    aiMultiplyMatrix4(&place, &node->mTransformation);
    bool ok = true;
    for (unsigned i = 0; ok && i < node->mNumMeshes; i++) {
        ok = node->mMeshes[i] < scene->mNumMeshes
                 ? add_part(mesh, scene, scene->mMeshes[node->mMeshes[i]], &place, problem)
                 : problem_set(problem, "", "is damaged: a node has a mesh that it lacks");
    }
    for (unsigned i = 0; ok && i < node->mNumChildren; i++) {
        ok = add_node(mesh, scene, node->mChildren[i], place, problem);
    }
    return ok;
}

bool model_read_triangles(char *const *arguments, FILE *out, sim_problem *problem) {
    const struct aiScene *scene = open_scene(arguments[0], 0, NULL, problem);
    struct aiMatrix4x4 origin;
    aiIdentityMatrix4(&origin);
    model_mesh mesh = {0};
    const bool ok =
        scene && (!scene->mRootNode || add_node(&mesh, scene, scene->mRootNode, origin, problem));
    aiReleaseImport(scene);
    if (ok && mesh.count > 0) {
        (void)fwrite(mesh.triangles, sizeof *mesh.triangles, mesh.count, out);
    }
    mesh_free(&mesh);
    return ok;
}

/* ---- GLB ---- */

/* Every vertex is moved, and nodes keep their names but no transforms. */
static struct aiPropertyStore *settings_to_move(char *const *numbers) {
    float rows[4][4] = {[3][3] = 1};
    for (int i = 0; i < 12; i++) {
        double value = 0;
        (void)number_read(numbers[i], '.', &value);
        rows[i / 4][i % 4] = (float)value;
    }
    struct aiMatrix4x4 placing;
    memcpy(&placing, rows, sizeof placing);
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_PP_PTV_KEEP_HIERARCHY, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_PP_PTV_ADD_ROOT_TRANSFORMATION, 1);
    aiSetImportPropertyMatrix(settings, AI_CONFIG_PP_PTV_ROOT_TRANSFORMATION, &placing);
    return settings;
}

/* A texture that was not taken in keeps only its file's name, so that the GLB neither tells the
 * artist's folders nor sends a client to an address. */
static void keep_only_name(struct aiMaterialProperty *property) {
    uint32_t length = 0;
    if (strcmp(property->mKey.data, _AI_MATKEY_TEXTURE_BASE) != 0 ||
        property->mType != aiPTI_String) {
        return;
    }
    char *path = property->mData + sizeof length, *name = path + strlen(path);
    while (name > path && !strchr("/\\:", name[-1])) {
        name--;
    }
    length = (uint32_t)strlen(name);
    memmove(path, name, length + 1);
    memcpy(property->mData, &length, sizeof length);
    property->mDataLength = (unsigned)sizeof length + length + 1;
}

bool model_convert_to_glb(char *const *arguments, FILE *out, sim_problem *problem) {
    struct aiPropertyStore *settings = settings_to_move(arguments + 1);
    const struct aiScene *scene = open_scene(
        arguments[0], aiProcess_PreTransformVertices | aiProcess_EmbedTextures, settings, problem);
    for (unsigned i = 0; scene && i < scene->mNumMaterials; i++) {
        for (unsigned k = 0; k < scene->mMaterials[i]->mNumProperties; k++) {
            keep_only_name(scene->mMaterials[i]->mProperties[k]);
        }
    }
    const struct aiExportDataBlob *glb = scene ? aiExportSceneToBlob(scene, "glb2", 0) : NULL;
    const bool ok =
        glb ||
        (scene && problem_set(problem, "", "cannot be written as GLB; export a simpler version"));
    if (glb) {
        (void)fwrite(glb->data, 1, glb->size, out);
    }
    aiReleaseExportBlob(glb);
    aiReleaseImport(scene);
    aiReleasePropertyStore(settings);
    return ok;
}
