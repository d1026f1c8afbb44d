#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for realpath. */
#include "platform/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

const char *path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

void path_use_slashes(char *path) { /* NOLINT(readability-non-const-parameter): Windows writes. */
    (void)path;
}

bool path_of_working_folder(char folder[PATH_CAPACITY]) {
    return getcwd(folder, PATH_CAPACITY) != NULL;
}

bool path_resolve(const char *path, char resolved[PATH_CAPACITY]) {
    _Static_assert(PATH_CAPACITY >= PATH_MAX, "realpath may fill it");
    return realpath(path, resolved) != NULL;
}
