#include "net/record/storage.h"

#include "platform/thread.h"

static int create_file(void *context, const open_folder *folder, const char *name) {
    (void)context;
    return folder_create_file(folder, name);
}

static ssize_t write_file(void *context, int file, const void *data, size_t size) {
    (void)context;
    return disk_write(file, data, size);
}

static int sync_file(void *context, int file) {
    (void)context;
    return disk_sync_descriptor(file) ? 0 : -1;
}

static int remove_file(void *context, const open_folder *folder, const char *name) {
    (void)context;
    return folder_remove_file(folder, name) ? 0 : -1;
}

static uint64_t now_ms(void *context) {
    (void)context;
    return thread_clock_ms();
}

const twr_storage twr_system_storage = {NULL,      create_file, write_file,
                                        sync_file, remove_file, now_ms};
