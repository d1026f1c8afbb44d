/* The few lines that Git leaves in place of a large file when it has not fetched it. */
#ifndef SIM_SCHEMA_LFS_POINTER_H
#define SIM_SCHEMA_LFS_POINTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LFS_POINTER_MESSAGE "it is a Git LFS pointer; fetch the file itself with `git lfs pull`"

enum {
    LFS_POINTER_MAX_BYTES = 1024
};

/* Takes a whole file, in any encoding. */
bool lfs_is_pointer(const uint8_t *bytes, size_t size);

#endif
