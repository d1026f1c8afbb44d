/* Paths, which are UTF-8 on every system. Those that these calls write have forward slashes. */
#ifndef PLATFORM_PATH_H
#define PLATFORM_PATH_H

#include <stdbool.h>

enum {
    PATH_CAPACITY = 4096
};

/* Whether it would be wrong to put a folder before it. */
bool path_is_absolute(const char *path);

/* What follows the last separator. */
const char *path_file_name(const char *path);

/* The folder that holds a file: "." if the path names none. */
void path_of_folder(const char *file, char folder[PATH_CAPACITY]);

/* Turns the system's own separators into slashes. */
void path_use_slashes(char *path);

/* These two set errno on a failure. The second follows every link, so its path must exist. */
bool path_of_working_folder(char folder[PATH_CAPACITY]);
bool path_resolve(const char *path, char resolved[PATH_CAPACITY]);

#endif
