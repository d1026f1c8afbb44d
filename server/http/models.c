#include "server/http/models.h"

#include "levels/class_models.h"
#include "platform/disk.h"
#include "server/http/files.h"
#include "sim/number/assert.h"
#include "sim/schema/schema.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

typedef struct model_file {
    struct model_file *next;
    source_path path;
    uint8_t *data; /* Or null, and the problem says why. */
    size_t size;
    char tag[FILES_TAG_CAPACITY];
    sim_problem problem;
} model_file;

typedef struct modelled_class {
    struct modelled_class *next;
    char name[NAME_CAPACITY];
    const model_file *file;
} modelled_class;

struct http_models {
    uint32_t holders;
    size_t bytes;
    model_file *files;
    modelled_class *classes;
};

/* ---- Loading ---- */

static bool is_binary(const model_file *file) {
    return file->size >= strlen("glTF") && memcmp(file->data, "glTF", strlen("glTF")) == 0;
}

static bool is_gltf(const model_file *file) {
    if (is_binary(file)) {
        return true;
    }
    cJSON *root = cJSON_ParseWithLength((const char *)file->data, file->size);
    const cJSON *asset = cJSON_GetObjectItemCaseSensitive(root, "asset");
    const bool has_version = cJSON_IsString(cJSON_GetObjectItemCaseSensitive(asset, "version"));
    cJSON_Delete(root);
    return has_version;
}

static bool read_file(const http_models *models, model_file *file) {
    disk_facts facts;
    if (!disk_examine(file->path.text, &facts) || !facts.is_file) {
        return problem_set(&file->problem, "", "the server has no such file");
    }
    file->data = source_read(&file->path, MODEL_MAX_MIB, &file->size, &file->problem);
    if (file->data == NULL) {
        return false;
    }
    if (models->bytes + file->size > (size_t)MODELS_MAX_MIB << 20) {
        return problem_set(&file->problem, "", "the level's models are larger than %d MiB in all",
                           MODELS_MAX_MIB);
    }
    return is_gltf(file) || problem_set(&file->problem, "", "it is not glTF");
}

/* Classes that name one file share it. */
static const model_file *find_or_read(http_models *models, const source_path *path) {
    model_file *file = models->files;
    while (file != NULL && strcmp(file->path.text, path->text) != 0) {
        file = file->next;
    }
    if (file != NULL || (file = calloc(1, sizeof *file)) == NULL) {
        return file;
    }
    file->path = *path;
    file->next = models->files;
    models->files = file;
    if (read_file(models, file)) {
        models->bytes += file->size;
        files_make_tag(file->data, file->size, file->tag);
    } else {
        free(file->data);
        file->data = NULL;
    }
    return file;
}

static void add_class(void *context, const char *name, const source_path *path) {
    http_models *models = context;
    const model_file *file = find_or_read(models, path);
    modelled_class *class = file != NULL ? malloc(sizeof *class) : NULL;
    if (class != NULL) {
        *class = (modelled_class){.next = models->classes, .file = file};
        snprintf(class->name, sizeof class->name, "%s", name);
        models->classes = class;
    }
}

http_models *models_load(const char *level_file) {
    http_models *models = models_hold(calloc(1, sizeof *models));
    if (models != NULL) {
        level_visit_class_models(level_file, add_class, models);
    }
    return models;
}

/* ---- Holding ---- */

http_models *models_hold(http_models *models) {
    if (models != NULL) {
        models->holders++;
    }
    return models;
}

void models_release(http_models *models) {
    ASSERT(models == NULL || models->holders > 0);
    if (models == NULL || --models->holders > 0) {
        return;
    }
    while (models->classes != NULL) {
        modelled_class *class = models->classes;
        models->classes = class->next;
        free(class);
    }
    while (models->files != NULL) {
        model_file *file = models->files;
        models->files = file->next;
        free(file->data);
        free(file);
    }
    free(models);
}

/* ---- Answering ---- */

static void end_download(void *models) {
    models_release(models);
}

void models_answer(http_models *models, const http_request *request, http_response *response) {
    const char *name = request->path + strlen(MODELS_PATH);
    const modelled_class *class = models != NULL ? models->classes : NULL;
    while (class != NULL && strcmp(class->name, name) != 0) {
        class = class->next;
    }
    if (class == NULL || class->file->data == NULL) {
        http_refuse(response, 404,
                    class != NULL ? class->file->problem.message
                                  : "no class in the level's files names it");
        return;
    }
    const model_file *file = class->file;
    files_answer_tagged(request, file->tag, response);
    response->type = is_binary(file) ? "model/gltf-binary" : "model/gltf+json";
    response->constant = file->data;
    response->constant_size = file->size;
    response->lender = models_hold(models);
    response->give_back = end_download;
}
