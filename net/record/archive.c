#include "net/record/archive.h"

#include "net/record/files.h"
#include "sim/number/assert.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* As in truewake-000042-20300131T235959Z.twr. The time is for people: a clock may be set back. */
#define PREFIX "truewake-"
#define STAMP_FORMAT "-%Y%m%dT%H%M%SZ.twr"
#define STAMP_SHAPE "-00000000T000000Z.twr"

enum {
    MOST_DIGITS = 18
};

struct twr_archive {
    atomic_uint holders;
    uint64_t cap_bytes;
    open_folder *folder; /* Locked. Null until the folder exists. */
    char current[TWR_ARCHIVE_NAME_CAPACITY];
    char last_good[TWR_ARCHIVE_NAME_CAPACITY];
    char path[];
};

typedef struct archive_listing {
    uint64_t bytes; /* Of all but the current file. */
    uint64_t highest;
    char oldest[TWR_ARCHIVE_NAME_CAPACITY]; /* The oldest file that may be deleted, or "". */
} archive_listing;

/* 0 for a file that is not ours. */
static uint64_t number_of(const char *name) {
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0) {
        return 0;
    }
    const char *number = name + strlen(PREFIX);
    const size_t digits = strspn(number, "0123456789");
    for (size_t i = 0; i < sizeof STAMP_SHAPE; i++) {
        const char mark = number[digits + i];
        if ((mark >= '0' && mark <= '9' ? '0' : mark) != STAMP_SHAPE[i]) {
            return 0;
        }
    }
    return digits <= MOST_DIGITS ? strtoull(number, NULL, 10) : 0;
}

static void copy_name(char to[TWR_ARCHIVE_NAME_CAPACITY], const char *ours) {
    ASSERT(strlen(ours) < TWR_ARCHIVE_NAME_CAPACITY);
    memcpy(to, ours, strlen(ours) + 1);
}

static bool failure(int error, sim_problem *problem) {
    problem_set(problem, "", "%s",
                error == EWOULDBLOCK ? "another server is recording into this folder"
                                     : strerror(error));
    errno = error;
    return false;
}

/* ---- The folder ---- */

static bool has_keyframe(const char *folder, const char *name) {
    char path[PATH_CAPACITY];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    twr_reader *reader = twr_reader_open(&(twr_origin){.file = path, .files = &twr_stdio}, NULL);
    twr_chunk chunk;
    bool found = false;
    while (reader != NULL && !found && twr_reader_next_stored(reader, &chunk, NULL) == TWR_OK) {
        found = chunk.type == TWR_CHUNK_KEYFRAME;
    }
    twr_reader_close(reader);
    return found;
}

static bool lock_folder(twr_archive *archive, sim_problem *problem) {
    ASSERT(archive->folder == NULL);
    open_folder *folder = folder_open(archive->path);
    if (folder == NULL) {
        return failure(errno, problem);
    }
    if (!folder_lock(folder)) {
        folder_close(folder);
        return failure(errno, problem);
    }
    archive->folder = folder;
    uint64_t number = UINT64_MAX;
    while (twr_archive_previous(archive->path, &number, archive->last_good) &&
           !has_keyframe(archive->path, archive->last_good)) {
    }
    return true;
}

twr_archive *twr_archive_open(const char *folder, uint64_t cap_bytes, sim_problem *problem) {
    sim_problem cause = {.message = "out of memory"};
    twr_archive *archive = calloc(1, sizeof *archive + strlen(folder) + 1);
    if (archive != NULL) {
        atomic_init(&archive->holders, 1);
        archive->cap_bytes = cap_bytes;
        memcpy(archive->path, folder, strlen(folder) + 1);
        if (lock_folder(archive, &cause) || errno == ENOENT) {
            return archive;
        }
    }
    problem_set(problem, folder, "cannot record: %s", cause.message);
    free(archive);
    return NULL;
}

twr_archive *twr_archive_share(twr_archive *archive) {
    if (archive != NULL) {
        atomic_fetch_add(&archive->holders, 1);
    }
    return archive;
}

static void unlock_folder(twr_archive *archive) {
    folder_close(archive->folder);
    archive->folder = NULL;
}

void twr_archive_close(twr_archive *archive) {
    if (archive != NULL && atomic_fetch_sub(&archive->holders, 1) == 1) {
        unlock_folder(archive);
        free(archive);
    }
}

const char *twr_archive_folder(const twr_archive *archive) {
    return archive->path;
}

uint64_t twr_archive_cap(const twr_archive *archive) {
    return archive->cap_bytes;
}

/* ---- Its files ---- */

static archive_listing list_files(const twr_archive *archive) {
    archive_listing found = {0};
    uint64_t oldest = UINT64_MAX;
    ASSERT(archive->folder != NULL); /* Files are deleted only under the lock. */
    folder_rewind(archive->folder);
    for (const char *name; (name = folder_next(archive->folder)) != NULL;) {
        const uint64_t number = number_of(name);
        found.highest = number > found.highest ? number : found.highest;
        uint64_t size = 0;
        if (number == 0 || strcmp(name, archive->current) == 0 ||
            !folder_measure_file(archive->folder, name, &size)) {
            continue;
        }
        found.bytes += size;
        if (number < oldest && strcmp(name, archive->last_good) != 0) {
            oldest = number;
            copy_name(found.oldest, name);
        }
    }
    return found;
}

int twr_archive_add(twr_archive *archive, const twr_storage *storage, sim_problem *problem) {
    if (archive->folder != NULL && folder_is_deleted(archive->folder)) {
        unlock_folder(archive);
    }
    if (archive->folder == NULL &&
        !(folder_make(archive->path) ? lock_folder(archive, problem) : failure(errno, problem))) {
        return -1;
    }
    const time_t now = time(NULL);
    struct tm utc;
    char stamp[sizeof STAMP_SHAPE] = STAMP_SHAPE;
    if (gmtime_r(&now, &utc) != NULL) {
        strftime(stamp, sizeof stamp, STAMP_FORMAT, &utc);
    }
    snprintf(archive->current, sizeof archive->current, PREFIX "%06" PRIu64 "%s",
             list_files(archive).highest + 1, stamp);
    const int file = storage->create(storage->context, archive->folder, archive->current);
    if (file >= 0) {
        storage->sync(storage->context, folder_descriptor(archive->folder));
        return file;
    }
    failure(errno, problem);
    return -1;
}

const char *twr_archive_current(const twr_archive *archive) {
    return archive->current;
}

bool twr_archive_make_room(twr_archive *archive, const twr_storage *storage, uint64_t size,
                           sim_problem *problem) {
    for (;;) {
        const archive_listing found = list_files(archive);
        if (found.bytes + size <= archive->cap_bytes) {
            return true;
        }
        if (size > archive->cap_bytes / 2) {
            problem_set(problem, "",
                        "the cap of %" PRIu64 " bytes is too small for a file of %" PRIu64
                        " and those still needed",
                        archive->cap_bytes, size);
            errno = 0;
            return false;
        }
        if (found.oldest[0] == '\0') {
            return true;
        }
        if (storage->remove(storage->context, archive->folder, found.oldest) != 0 &&
            errno != ENOENT) {
            const int error = errno;
            problem_set(problem, "", "cannot delete %s: %s", found.oldest, strerror(error));
            errno = error;
            return false;
        }
    }
}

void twr_archive_confirm(twr_archive *archive) {
    copy_name(archive->last_good, archive->current);
}

void twr_archive_withdraw(twr_archive *archive, const twr_storage *storage) {
    ASSERT(archive->folder != NULL);
    storage->remove(storage->context, archive->folder, archive->current);
}

bool twr_archive_owns(const char *name) {
    return number_of(name) != 0;
}

bool twr_archive_previous(const char *folder, uint64_t *number,
                          char name[TWR_ARCHIVE_NAME_CAPACITY]) {
    open_folder *listing = folder_open(folder);
    if (listing == NULL) {
        return false;
    }
    uint64_t best = 0;
    for (const char *entry; (entry = folder_next(listing)) != NULL;) {
        const uint64_t candidate = number_of(entry);
        if (candidate > best && candidate < *number) {
            best = candidate;
            copy_name(name, entry);
        }
    }
    folder_close(listing);
    *number = best;
    return best != 0 && errno == 0;
}
