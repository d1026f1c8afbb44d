#include "levels/import/model/model_file.h"

#include "levels/file/source.h"
#include "levels/import/external/run.h"
#include "levels/import/model/glb.h"
#include "levels/import/model/obj_check.h"
#include "levels/import/model/vox.h"
#include "levels/json/text.h"
#include "sim/schema/schema.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_TRIANGLES_MIB = (MESH_MAX_TRIANGLES * sizeof(mesh_triangle) >> 20) + 1,
    MAX_GLB_MIB = 2 * MODEL_MAX_MIB,
    GLB_HEADER_BYTES = 12,
    GLB_JSON_AT = GLB_HEADER_BYTES + 8,
    STL_HEADER_BYTES = 84,
    STL_TRIANGLE_BYTES = 50,
    STL_TAIL_BYTES = 1024, /* Within which a text file's last keyword lies. */
};

model_format model_format_of(const char *path) {
    static const char *const endings[] = {".gltf", ".glb", ".obj", ".stl", ".vox"};
    const char *dot = strrchr(path, '.');
    model_format format = MODEL_GLTF;
    while (format < MODEL_UNKNOWN && !(dot && strcasecmp(dot, endings[format]) == 0)) {
        format++;
    }
    return format;
}

int model_usual_up(model_format format) {
    return format == MODEL_STL || format == MODEL_VOX ? 2 : 1;
}

/* ---- Files that are cut short, which Assimp would half read or not explain ---- */

static uint64_t word_at(const uint8_t *bytes) {
    return bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 | (uint64_t)bytes[3] << 24;
}

static bool check_size(size_t size, uint64_t wanted, sim_problem *problem) {
    return size >= wanted || problem_set(problem, "", "is cut short: it has %zu bytes of %llu",
                                         size, (unsigned long long)wanted);
}

static bool check_glb(const uint8_t *bytes, size_t size, sim_problem *problem) {
    if (memcmp(bytes, "glTF", size < 4 ? size : 4) != 0) {
        return problem_set(problem, "", "is not a GLB file");
    }
    return check_size(size, size < GLB_HEADER_BYTES ? GLB_HEADER_BYTES : word_at(bytes + 8),
                      problem);
}

/* In any case, and in UTF-16 too. */
static bool has_keyword(const uint8_t *bytes, size_t size, const char *keyword) {
    const char *next = keyword;
    for (size_t i = 0; i < size && *next; i++) {
        const int letter = bytes[i] | 0x20;
        next = bytes[i] == 0 ? next : letter == *next ? next + 1 : keyword + (letter == *keyword);
    }
    return *next == '\0';
}

static bool check_stl(const uint8_t *bytes, size_t size, sim_problem *problem) {
    const size_t part = size < STL_TAIL_BYTES ? size : STL_TAIL_BYTES;
    const uint64_t binary_size =
        STL_HEADER_BYTES + (size < STL_HEADER_BYTES ? 0 : STL_TRIANGLE_BYTES * word_at(bytes + 80));
    if (size == binary_size || has_keyword(bytes + size - part, part, "endsolid")) {
        return true;
    }
    return has_keyword(bytes, part, "facet normal")
               ? problem_set(problem, "", "is cut short: it does not end with \"endsolid\"")
               : check_size(size, binary_size, problem);
}

/* ---- Reading and writing ---- */

static bool read_through_assimp(model_mesh *mesh, const char *path, sim_problem *problem) {
    size_t size = 0;
    void *triangles = importers_run((const char *const[]){"model", path, NULL}, MAX_TRIANGLES_MIB,
                                    &size, problem);
    const size_t count = triangles ? size / sizeof(mesh_triangle) : 0;
    *mesh = (model_mesh){triangles, count, count};
    return triangles != NULL;
}

bool model_read(model_mesh *mesh, const char *path, sim_problem *problem) {
    const model_format format = model_format_of(path);
    *mesh = (model_mesh){0};
    source_path source;
    sim_problem cause = {0};
    size_t size = 0;
    uint8_t *bytes = source_resolve(&source, NULL, path, &cause)
                         ? source_read(&source, MODEL_MAX_MIB, &size, &cause)
                         : NULL;
    bool ok = false;
    if (!bytes) {
        problem_set(problem, "", "cannot be read: %s", cause.message);
    } else if (text_is_blank(bytes, size)) {
        problem_set(problem, "", "is empty");
    } else if (format == MODEL_UNKNOWN) {
        problem_set(problem, "",
                    "is not named as a model: export it as .glb, .gltf, .obj, .stl or .vox. A "
                    "polar goes after --polar");
    } else {
        ok = format == MODEL_VOX   ? vox_read(mesh, bytes, size, problem)
             : format == MODEL_GLB ? check_glb(bytes, size, problem)
             : format == MODEL_OBJ ? obj_check(bytes, size, problem)
                                   : format != MODEL_STL || check_stl(bytes, size, problem);
    }
    free(bytes);
    return ok && (format == MODEL_VOX || read_through_assimp(mesh, path, problem));
}

static void warn_of_missing_pictures(const uint8_t *glb, size_t size, level_report *warnings) {
    cJSON *root = size > GLB_JSON_AT
                      ? cJSON_ParseWithLength((const char *)glb + GLB_JSON_AT, size - GLB_JSON_AT)
                      : NULL;
    const cJSON *image = NULL;
    cJSON_ArrayForEach(image, cJSON_GetObjectItem(root, "images")) {
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(image, "uri"));
        if (name) {
            report_add(
                warnings, "", "",
                "the GLB lacks the texture \"%.100s\"; put it beside the model, as PNG or JPEG",
                name);
        }
    }
    cJSON_Delete(root);
}

bool model_write_glb(const char *path, const mesh_transform *placing, const model_mesh *placed,
                     FILE *out, level_report *warnings, sim_problem *problem) {
    if (model_format_of(path) == MODEL_VOX) {
        glb_write(placed, out);
        return true;
    }
    json_digits numbers[12];
    const char *arguments[2 + 12 + 1] = {"glb", path};
    for (int i = 0; i < 12; i++) {
        numbers[i] = json_spell_number(placing->rows[i / 4][i % 4]);
        arguments[2 + i] = numbers[i].text;
    }
    size_t size = 0;
    uint8_t *bytes = importers_run(arguments, MAX_GLB_MIB, &size, problem);
    const bool made = bytes != NULL;
    if (made) {
        (void)fwrite(bytes, 1, size, out);
        warn_of_missing_pictures(bytes, size, warnings);
    }
    free(bytes);
    return made;
}
