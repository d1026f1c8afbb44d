/* The calls through which a recording changes the disk, so that the soak can make them fail. Each
 * but the clock acts as the POSIX call does, and comes from the writer's thread. */
#ifndef NET_RECORD_STORAGE_H
#define NET_RECORD_STORAGE_H

#include "platform/folder.h"

#include <stdint.h>
#include <sys/types.h>

typedef struct twr_storage {
    void *context;
    int (*create)(void *context, const open_folder *folder, const char *name); /* As openat. */
    ssize_t (*write)(void *context, int file, const void *data, size_t size);
    int (*sync)(void *context, int file);
    int (*remove)(void *context, const open_folder *folder, const char *name); /* unlinkat. */
    uint64_t (*now_ms)(void *context); /* By which a stall is judged. */
} twr_storage;

extern const twr_storage twr_system_storage;

#endif
