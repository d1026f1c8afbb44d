#include "levels/stock/stock.h"

#include <stdio.h>
#include <string.h>

const stock_file *stock_find(const char *path) {
    for (const stock_file *file = stock_files; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            return file;
        }
    }
    return NULL;
}

bool stock_name(const stock_file *file, const char *folder, char name[NAME_CAPACITY]) {
    const char *extension = strstr(file->path, ".json");
    if (!extension || strncmp(file->path, folder, strlen(folder)) != 0) {
        return false;
    }
    const char *start = file->path + strlen(folder);
    (void)snprintf(name, NAME_CAPACITY, "%.*s", (int)(extension - start), start);
    return true;
}
