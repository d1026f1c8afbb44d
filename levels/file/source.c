#include "levels/file/source.h"

#include "levels/stock/stock.h"
#include "platform/disk.h"
#include "sim/number/assert.h"
#include "sim/schema/lfs_pointer.h"
#include "sim/schema/schema.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_READ = 1 << 16
};

bool source_resolve(source_path *path, const source_path *from, const char *written,
                    sim_problem *problem) {
    const char *slash = from && !path_is_absolute(written) ? strrchr(from->text, '/') : NULL;
    const int folder_length = slash ? (int)(slash + 1 - from->text) : 0;
    path->stock = from && from->stock;
    const int length = snprintf(path->text, sizeof path->text, "%.*s%s", folder_length,
                                slash ? from->text : "", written);
    if (!written[0] || length >= SOURCE_PATH_CAPACITY) {
        return problem_set(problem, "", "a path must have from 1 to %d bytes",
                           SOURCE_PATH_CAPACITY - 1);
    }
    /* A file that was written on Windows works everywhere. */
    for (char *at = path->text + folder_length; from && *at; at++) {
        *at = *at == '\\' ? '/' : *at;
    }
    path_use_slashes(path->text);
    return true;
}

static uint8_t *read_stock(const char *path, size_t *size) {
    const stock_file *file = stock_find(path);
    if (!file) {
        errno = ENOENT;
        return NULL;
    }
    uint8_t *bytes = malloc(file->size);
    *size = file->size;
    return bytes ? memcpy(bytes, file->data, file->size) : NULL;
}

/* The file may be a pipe, whose size is not known until its end. */
uint8_t *source_read_stream(FILE *file, size_t limit, size_t *size) {
    disk_facts facts;
    const uint64_t known =
        disk_examine_descriptor(fileno(file), &facts) && facts.is_file ? facts.size : 0;
    uint8_t *bytes = NULL;
    *size = known > limit ? limit + 1 : 0;
    for (size_t capacity = known > 0 ? (size_t)known + 1 : FIRST_READ; *size <= limit;
         capacity *= 2) {
        capacity = capacity < limit ? capacity : limit + 1;
        ASSERT(*size < capacity);
        uint8_t *grown = realloc(bytes, capacity);
        if (!grown) {
            break;
        }
        bytes = grown;
        *size += fread(bytes + *size, 1, capacity - *size, file);
        if (ferror(file)) {
            break;
        }
        if (*size < capacity) {
            return bytes;
        }
    }
    free(bytes);
    return NULL;
}

uint8_t *source_read(const source_path *path, size_t limit_mib, size_t *size,
                     sim_problem *problem) {
    *size = 0;
    FILE *file = path->stock ? NULL : disk_open(path->text, false);
    uint8_t *bytes = path->stock ? read_stock(path->text, size)
                     : file      ? source_read_stream(file, limit_mib << 20, size)
                                 : NULL;
    if (*size > limit_mib << 20) {
        problem_set(problem, "", "it is larger than %zu MiB", limit_mib);
    } else if (!bytes) {
        problem_set(problem, "", "%s", strerror(errno));
    } else if (lfs_is_pointer(bytes, *size)) {
        problem_set(problem, "", LFS_POINTER_MESSAGE);
        free(bytes);
        bytes = NULL;
    }
    if (file) {
        (void)fclose(file);
    }
    return bytes;
}

bool source_is_empty(const char *path) {
    source_path source;
    disk_facts facts;
    if (!disk_examine(path, &facts) || !facts.is_file ||
        !source_resolve(&source, NULL, path, NULL)) {
        return false;
    }
    size_t size = 0;
    uint8_t *bytes = source_read(&source, 1, &size, NULL);
    const bool empty = bytes && text_is_blank(bytes, size);
    free(bytes);
    return empty;
}

bool source_is_lfs_pointer(const char *path) {
    disk_facts facts;
    FILE *file = disk_examine(path, &facts) && facts.is_file ? disk_open(path, false) : NULL;
    if (!file) {
        return false;
    }
    uint8_t start[LFS_POINTER_MAX_BYTES + 1];
    const size_t size = fread(start, 1, sizeof start, file);
    (void)fclose(file);
    return lfs_is_pointer(start, size);
}

bool source_has_mark(const char *path, long offset, const char *mark, size_t size) {
    FILE *file = disk_open(path, false);
    bool same = file && fseek(file, offset, SEEK_SET) == 0;
    for (size_t i = 0; same && i < size; i++) {
        same = getc(file) == (unsigned char)mark[i];
    }
    if (file) {
        (void)fclose(file);
    }
    return same;
}
