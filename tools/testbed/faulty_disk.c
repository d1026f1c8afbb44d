#include "tools/testbed/faulty_disk.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    POLL_NS = 20000,
    SECTOR_BYTES = 512,
};

struct faulty_disk {
    twr_storage storage;
    _Atomic uint64_t now_ms;
    _Atomic uint64_t hits[DISK_DYING + 1];

    pthread_mutex_t lock; /* For the next two. */
    pthread_cond_t changed;
    _Atomic disk_condition condition;
    atomic_bool is_stalled;

    atomic_bool has_struck; /* The condition in hand has had its one write. */
    random_stream random;   /* The rest is the recorder's thread's, for as long as that is busy. */
    char last_file[TWR_ARCHIVE_NAME_CAPACITY];
    int64_t synced_bytes;
};

static int hinder(faulty_disk *disk, int error) {
    disk->hits[disk->condition]++;
    errno = error;
    return -1;
}

static bool toss(faulty_disk *disk) {
    return random_below(&disk->random, 2) == 0;
}

static int create_file(void *context, const open_folder *folder, const char *name) {
    faulty_disk *disk = context;
    if (disk->condition == DISK_DYING && disk->has_struck) {
        return hinder(disk, EIO);
    }
    if (disk->condition == DISK_FULL && toss(disk)) {
        return hinder(disk, ENOSPC);
    }
    snprintf(disk->last_file, sizeof disk->last_file, "%s", name);
    disk->synced_bytes = 0;
    return twr_system_storage.create(NULL, folder, name);
}

static ssize_t write_file(void *context, int file, const void *data, size_t size) {
    faulty_disk *disk = context;
    const disk_condition condition = disk->condition;
    switch (condition) {
    case DISK_FAILED_WRITE:
        return toss(disk) ? hinder(disk, EIO) : disk_write(file, data, size);
    case DISK_SHORT_WRITE:
        if (toss(disk)) {
            return disk_write(file, data, size);
        }
        hinder(disk, EINTR);
        return toss(disk) ? -1 : disk_write(file, data, (size + 1) / 2);
    case DISK_FULL:
        return atomic_exchange(&disk->has_struck, true) ? hinder(disk, ENOSPC)
                                                        : disk_write(file, data, size / 2);
    case DISK_DYING:
        return atomic_exchange(&disk->has_struck, true) ? hinder(disk, EIO)
                                                        : disk_write(file, data, size);
    default:
        return disk_write(file, data, size);
    }
}

static void await_end_of_stall(faulty_disk *disk) {
    pthread_mutex_lock(&disk->lock);
    disk->hits[DISK_STALLED_SYNC] += disk->condition == DISK_STALLED_SYNC;
    while (disk->condition == DISK_STALLED_SYNC) {
        disk->is_stalled = true;
        pthread_cond_wait(&disk->changed, &disk->lock);
    }
    pthread_mutex_unlock(&disk->lock);
}

static int sync_file(void *context, int file) {
    faulty_disk *disk = context;
    await_end_of_stall(disk);
    if (disk->condition == DISK_DYING || (disk->condition == DISK_FAILED_WRITE && toss(disk))) {
        return hinder(disk, EIO);
    }
    disk_facts facts;
    if (disk_examine_descriptor(file, &facts) && facts.is_file) {
        disk->synced_bytes = (int64_t)facts.size;
    }
    return 0;
}

static int remove_file(void *context, const open_folder *folder, const char *name) {
    faulty_disk *disk = context;
    return disk->condition == DISK_DYING ? hinder(disk, EIO)
                                         : twr_system_storage.remove(NULL, folder, name);
}

static uint64_t read_clock(void *disk) {
    return ((faulty_disk *)disk)->now_ms;
}

faulty_disk *faulty_disk_create(uint64_t seed) {
    faulty_disk *disk = calloc(1, sizeof *disk);
    if (disk != NULL) {
        disk->storage =
            (twr_storage){disk, create_file, write_file, sync_file, remove_file, read_clock};
        disk->random.state = seed;
        pthread_mutex_init(&disk->lock, NULL);
        pthread_cond_init(&disk->changed, NULL);
    }
    return disk;
}

void faulty_disk_destroy(faulty_disk *disk) {
    if (disk != NULL) {
        pthread_cond_destroy(&disk->changed);
        pthread_mutex_destroy(&disk->lock);
        free(disk);
    }
}

const twr_storage *faulty_disk_storage(const faulty_disk *disk) {
    return &disk->storage;
}

void faulty_disk_set(faulty_disk *disk, disk_condition condition) {
    pthread_mutex_lock(&disk->lock);
    disk->is_stalled = disk->has_struck = false;
    disk->condition = condition;
    pthread_cond_broadcast(&disk->changed);
    pthread_mutex_unlock(&disk->lock);
}

recorder_health faulty_disk_settle(faulty_disk *disk, twr_recorder *recorder, uint64_t now_ms) {
    while (!disk->is_stalled && !recorder_describe(recorder).idle) {
        nanosleep(&(struct timespec){.tv_nsec = POLL_NS}, NULL);
    }
    disk->now_ms = now_ms;
    return recorder_describe(recorder);
}

bool faulty_disk_cut_power(faulty_disk *disk, const char *folder) {
    char path[PATH_CAPACITY + sizeof disk->last_file];
    snprintf(path, sizeof path, "%s/%s", folder, disk->last_file);
    disk_facts facts;
    if (!disk_examine(path, &facts)) {
        return errno == ENOENT;
    }
    const int64_t unsynced = (int64_t)facts.size - disk->synced_bytes;
    const int64_t lost = toss(disk) ? random_below(&disk->random, (uint32_t)unsynced + 1) : 0;
    const bool keeps_length = lost > 0 && toss(disk);
    int64_t kept = (int64_t)facts.size - lost;
    if (keeps_length) {
        kept = fixed_max(disk->synced_bytes, kept - kept % SECTOR_BYTES);
    }
    disk->synced_bytes = keeps_length ? (int64_t)facts.size : kept;
    return disk_resize(path, (uint64_t)kept) && disk_resize(path, (uint64_t)disk->synced_bytes);
}

uint64_t faulty_disk_hits(faulty_disk *disk, disk_condition condition) {
    return disk->hits[condition];
}
