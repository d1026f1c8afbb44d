#include "net/record/storage.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

static int create_file(void *context, int folder, const char *name) {
    (void)context;
    return openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

static ssize_t write_file(void *context, int file, const void *data, size_t size) {
    (void)context;
    return write(file, data, size);
}

static int sync_file(void *context, int file) {
    (void)context;
    return fsync(file);
}

static int remove_file(void *context, int folder, const char *name) {
    (void)context;
    return unlinkat(folder, name, 0);
}

static uint64_t now_ms(void *context) {
    (void)context;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

const twr_storage twr_system_storage = {NULL,      create_file, write_file,
                                        sync_file, remove_file, now_ms};
