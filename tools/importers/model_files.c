#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for realpath. */

#include "tools/importers/model_files.h"

#include "levels/file/source.h"
#include "levels/import/model/mesh.h"
#include "levels/text/encoding.h"
#include "sim/schema/lfs_pointer.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#define TEXTURES_FOLDER "/textures/"

static FILE *stream_of(const struct aiFile *file) {
    return (FILE *)(void *)file->UserData;
}

static size_t read_items(struct aiFile *file, char *to, size_t size, size_t count) {
    return fread(to, size, count, stream_of(file));
}

static size_t tell(struct aiFile *file) {
    return (size_t)ftello(stream_of(file));
}

static size_t measure(struct aiFile *file) {
    struct stat facts;
    return fstat(fileno(stream_of(file)), &facts) == 0 ? (size_t)facts.st_size : 0;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    const int from = origin == aiOrigin_SET   ? SEEK_SET
                     : origin == aiOrigin_CUR ? SEEK_CUR
                                              : SEEK_END;
    return fseeko(stream_of(file), (off_t)offset, from) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

/* `endings` is such as ".png.jpg.". */
static bool ends_as(const char *path, const char *endings) {
    const char *dot = strrchr(path, '.');
    for (const char *at = endings; dot && at[1]; at = strchr(at + 1, '.')) {
        if (strncasecmp(at, dot, strlen(dot)) == 0 && at[strlen(dot)] == '.') {
            return true;
        }
    }
    return false;
}

/* Assimp does not take a byte order mark in every format, so it is given plain UTF-8. */
static FILE *open_stream(const char *path) {
    if (!ends_as(path, ".gltf.obj.mtl.stl.") ||
        !(source_has_mark(path, 0, "\xef\xbb\xbf", 3) || source_has_mark(path, 0, "\xff\xfe", 2) ||
          source_has_mark(path, 0, "\xfe\xff", 2))) {
        return fopen(path, "rb");
    }
    source_path source;
    sim_problem problem;
    size_t size = 0;
    uint8_t *bytes = source_resolve(&source, NULL, path, &problem)
                         ? source_read(&source, MODEL_MAX_MIB, &size, &problem)
                         : NULL;
    char *text = bytes ? encoding_to_utf8(bytes, size, &problem) : NULL;
    FILE *stream = text ? tmpfile() : fopen(path, "rb");
    if (text && stream && (fputs(text, stream) < 0 || fseek(stream, 0, SEEK_SET) != 0)) {
        (void)fclose(stream);
        stream = NULL;
    }
    free(text);
    free(bytes);
    return stream;
}

/* Links are followed first, so none leads out. */
static bool lies_with_model(const char *model, const char *path) {
    char *copy = strdup(model);
    char *folder = copy ? realpath(dirname(copy), NULL) : NULL, *real = realpath(path, NULL);
    bool near = false;
    if (folder && real) {
        const size_t own = strlen(folder), parent = (size_t)(strrchr(folder, '/') - folder);
        near = (strncmp(real, folder, own) == 0 && (real[own] == '/' || own == 1)) ||
               (strncmp(real, folder, parent) == 0 &&
                strncasecmp(real + parent, TEXTURES_FOLDER, strlen(TEXTURES_FOLDER)) == 0);
    }
    free(real);
    free(folder);
    free(copy);
    return near;
}

static bool may_open(model_files *files, const char *path) {
    struct stat facts;
    if ((strcmp(path, files->model) != 0 &&
         !(ends_as(path, ".bin.mtl.png.jpg.jpeg.") && lies_with_model(files->model, path))) ||
        stat(path, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        return false;
    }
    if (facts.st_size > (off_t)MODEL_MAX_MIB << 20) {
        return problem_set(&files->problem, "", "needs \"%.100s\", which is larger than %d MiB",
                           path, MODEL_MAX_MIB);
    }
    return !source_is_lfs_pointer(path) ||
           problem_set(&files->problem, "", "needs \"%.100s\", but " LFS_POINTER_MESSAGE, path);
}

static struct aiFile *open_file(struct aiFileIO *system, const char *path, const char *mode) {
    struct aiFile *file = mode[0] == 'r' && may_open((model_files *)(void *)system->UserData, path)
                              ? malloc(sizeof *file)
                              : NULL;
    FILE *stream = file ? open_stream(path) : NULL;
    if (!stream) {
        free(file);
        return NULL;
    }
    *file = (struct aiFile){.ReadProc = read_items,
                            .TellProc = tell,
                            .FileSizeProc = measure,
                            .SeekProc = seek,
                            .UserData = (char *)stream};
    return file;
}

static void close_file(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    (void)fclose(stream_of(file));
    free(file);
}

void model_files_init(model_files *files, const char *model) {
    *files = (model_files){.system = {open_file, close_file, (char *)files}, .model = model};
}
