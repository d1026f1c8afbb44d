/* What is the same on every system. */
#include "platform/folder.h"

#include <errno.h>
#include <string.h>

bool folder_make(const char *path) {
    char prefix[PATH_CAPACITY];
    if (snprintf(prefix, sizeof prefix, "%s", path) >= PATH_CAPACITY) {
        errno = ENAMETOOLONG;
        return false;
    }
    path_use_slashes(prefix);

    /* Back to the nearest folder that exists: those above it, such as a drive, need not answer. */
    const char *end = prefix + strlen(prefix);
    for (char *slash;
         !disk_has(prefix) && (slash = strrchr(prefix, '/')) != NULL && slash > prefix;) {
        *slash = '\0';
    }
    while (*path != '\0') {
        if (!disk_has(prefix) && !folder_make_one(prefix) && errno != EEXIST) {
            return false;
        }
        char *cut = prefix + strlen(prefix);
        if (cut == end) {
            break;
        }
        *cut = '/';
    }
    return true;
}

void folder_remove(const char *path) {
    disk_facts facts;
    open_folder *folder =
        disk_examine_link(path, &facts) && facts.is_folder ? folder_open(path) : NULL;
    for (const char *name; folder != NULL && (name = folder_next(folder)) != NULL;) {
        char inner[PATH_CAPACITY];
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
            snprintf(inner, sizeof inner, "%s/%s", path, name) < PATH_CAPACITY) {
            folder_remove(inner);
        }
    }
    folder_close(folder);
    disk_remove(path);
}
