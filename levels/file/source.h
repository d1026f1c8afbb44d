/* Files that levels are made from: on disk, or among the stock files. */
#ifndef LEVELS_FILE_SOURCE_H
#define LEVELS_FILE_SOURCE_H

#include "platform/path.h"
#include "sim/schema/problem.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum {
    SOURCE_PATH_CAPACITY = PATH_CAPACITY
};

typedef struct source_path {
    bool stock;
    char text[SOURCE_PATH_CAPACITY]; /* Empty for text that came from memory. */
} source_path;

/* Follows a path that was written in the file `from`, or on the command line if that is null. */
bool source_resolve(source_path *path, const source_path *from, const char *written,
                    sim_problem *problem);

/* The whole file, to be freed. Null if it cannot be read, is larger than `limit_mib`, or is a Git
 * LFS pointer. */
uint8_t *source_read(const source_path *path, size_t limit_mib, size_t *size, sim_problem *problem);

/* The rest of a stream, to be freed. Null if it fails, or with a `size` above `limit` bytes. */
uint8_t *source_read_stream(FILE *file, size_t limit, size_t *size);

/* For a file that source_read does not read, such as one that a library opens. */
bool source_is_lfs_pointer(const char *path);

/* Whether a plain file on disk holds nothing but white space. A pipe is left unread. */
bool source_is_empty(const char *path);

/* Whether a plain file on disk has some bytes at an offset. Use it to learn what kind of file is
 * about to be overwritten. */
bool source_has_mark(const char *path, long offset, const char *mark, size_t size);

#endif
