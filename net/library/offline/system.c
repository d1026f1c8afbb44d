#include "net/library/offline/system.h"

#include "net/library/abi.h"
#include "net/record/files.h"
#include "net/record/packing.h"
#include "platform/disk.h"
#include "truewake/offline.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const offline_services offline_system = {&twr_stdio, twr_unpack, twr_pack};

static bool write_synced(const char *path, const void *bytes, size_t size) {
    FILE *file = disk_open(path, true);
    if (file == NULL) {
        return false;
    }
    const bool written = fwrite(bytes, 1, size, file) == size && disk_sync(file);
    return fclose(file) == 0 && written;
}

static tw_result replace_file(const char *path, const void *bytes, size_t size,
                              sim_problem *problem) {
    const size_t capacity = strlen(path) + sizeof ".part";
    char *draft = malloc(capacity);
    if (draft == NULL) {
        return TW_ERROR_MEMORY;
    }
    snprintf(draft, capacity, "%s.part", path);
    const bool replaced = write_synced(draft, bytes, size) && disk_replace(path, draft);
    if (!replaced) {
        problem_set(problem, path, "cannot save: %s", strerror(errno));
        disk_remove(draft);
    }
    free(draft);
    return replaced ? TW_OK : TW_ERROR_FILE;
}

tw_result tw_client_save(tw_client *client, const char *file, char *error, uint32_t error_size) {
    const void *bytes = NULL;
    uint32_t size = 0;
    sim_problem problem = {0};
    tw_result result =
        file != NULL ? tw_client_save_bytes(client, &bytes, &size) : TW_ERROR_ARGUMENT;
    if (result == TW_OK) {
        result = replace_file(file, bytes, size, &problem);
    }
    return library_explain(result, &problem, error, error_size);
}
