/* What is the same on every system. */
#include "platform/path.h"

#include <stdio.h>
#include <string.h>

void path_of_folder(const char *file, char folder[PATH_CAPACITY]) {
    const int length = (int)(path_file_name(file) - file);
    snprintf(folder, PATH_CAPACITY, "%.*s", length > 0 ? length : 1, length > 0 ? file : ".");
    path_use_slashes(folder);
    /* A root keeps its slash. */
    for (size_t end = strlen(folder);
         end > 1 && folder[end - 1] == '/' && folder[end - 2] != ':';) {
        folder[--end] = '\0';
    }
}
