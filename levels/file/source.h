/* Files that levels are made from: on disk, or among the stock files. */
#ifndef LEVELS_FILE_SOURCE_H
#define LEVELS_FILE_SOURCE_H

#include "sim/schema/problem.h"

#include <stddef.h>
#include <stdint.h>

enum {
    SOURCE_PATH_CAPACITY = 4096
};

typedef struct source_path {
    bool stock;
    char text[SOURCE_PATH_CAPACITY]; /* Empty for text that came from memory. */
} source_path;

/* Follows a path that was written in the file `from`, or on the command line if that is null. */
bool source_resolve(source_path *path, const source_path *from, const char *written,
                    sim_problem *problem);

/* The whole file, to be freed. Null if it cannot be read or is larger than `limit_mib`. */
uint8_t *source_read(const source_path *path, size_t limit_mib, size_t *size, sim_problem *problem);

/* Whether a plain file on disk holds nothing but white space. A pipe is left unread. */
bool source_is_empty(const char *path);

/* Whether a plain file on disk has some bytes at an offset. Use it to learn what kind of file is
 * about to be overwritten. */
bool source_has_mark(const char *path, long offset, const char *mark, size_t size);

#endif
