/* The linker sends every call of source_read here. */
#include "levels/file/source.h"
#include "tests/fuzz/support/fuzz.h"

#include <stdlib.h>
#include <string.h>

typedef uint8_t *file_reader(const source_path *path, size_t limit_mib, size_t *size,
                             sim_problem *problem);

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names. */
file_reader __real_source_read, __wrap_source_read;

static fuzz_part first, last;

void fuzz_serve_files(const fuzz_part *parts, size_t count) {
    first = parts[0];
    last = count > 1 ? parts[count - 1] : (fuzz_part){0};
}

/* An importer reads back what it has written. */
static bool is_draft(const char *path, const char *name) {
    const char *folder = fuzz_scratch_folder();
    return name == path + strlen(folder) + 1 && strncmp(path, folder, strlen(folder)) == 0 &&
           strstr(name, ".part") != NULL;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
uint8_t *__wrap_source_read(const source_path *path, size_t limit_mib, size_t *size,
                            sim_problem *problem) {
    const char *slash = strrchr(path->text, '/');
    const char *name = slash != NULL ? slash + 1 : path->text;
    if (first.data == NULL || path->stock || is_draft(path->text, name)) {
        return __real_source_read(path, limit_mib, size, problem);
    }
    const fuzz_part *file = strncmp(name, "main", 4) == 0 ? &first : &last;
    *size = file->size;
    if (file->size == 0) {
        problem_set(problem, "", "there is no such file");
        return NULL;
    }
    uint8_t *copy = malloc(file->size);
    FUZZ_REQUIRE(copy != NULL);
    return memcpy(copy, file->data, file->size);
}
