#include "net/record/archive.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* As in truewake-000042-20300131T235959Z.twr. The time is for people: a clock may be set back. */
#define PREFIX "truewake-"
#define STAMP_FORMAT "-%Y%m%dT%H%M%SZ.twr"
#define STAMP_SHAPE "-00000000T000000Z.twr"

enum {
    MOST_DIGITS = 18,
    MOST_TRIES = 1000, /* At a number, against other servers that share the folder. */
};

struct twr_archive {
    DIR *folder;
    uint64_t cap_bytes;
    char current[TWR_ARCHIVE_NAME_CAPACITY];
};

typedef struct archive_survey {
    uint64_t bytes; /* Of all but the current file. */
    uint64_t highest;
    char oldest_idle[TWR_ARCHIVE_NAME_CAPACITY]; /* "" if all are being written. */
} archive_survey;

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
    memcpy(to, ours, strlen(ours) + 1);
}

static bool is_idle(DIR *folder, const char *name) {
    const int file = openat(dirfd(folder), name, O_RDONLY | O_CLOEXEC);
    const bool idle = file >= 0 && flock(file, LOCK_SH | LOCK_NB) == 0;
    if (file >= 0) {
        close(file);
    }
    return idle;
}

static archive_survey survey(const twr_archive *archive) {
    archive_survey found = {0};
    uint64_t oldest = UINT64_MAX;
    rewinddir(archive->folder);
    for (const struct dirent *entry; (entry = readdir(archive->folder)) != NULL;) {
        const uint64_t number = number_of(entry->d_name);
        found.highest = number > found.highest ? number : found.highest;
        struct stat file;
        if (number == 0 || strcmp(entry->d_name, archive->current) == 0 ||
            fstatat(dirfd(archive->folder), entry->d_name, &file, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(file.st_mode)) {
            continue;
        }
        found.bytes += (uint64_t)file.st_size;
        if (number < oldest && is_idle(archive->folder, entry->d_name)) {
            oldest = number;
            copy_name(found.oldest_idle, entry->d_name);
        }
    }
    return found;
}

/* Whatever fails here, opening the folder will tell. */
static void make_folders(const char *folder) {
    char *path = strdup(folder);
    for (char *slash = path; slash != NULL && *slash != '\0' && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    free(path);
}

twr_archive *twr_archive_open(const char *folder, uint64_t cap_bytes, sim_problem *problem) {
    make_folders(folder);
    twr_archive *archive = calloc(1, sizeof *archive);
    if (archive == NULL || (mkdir(folder, 0777) != 0 && errno != EEXIST) ||
        (archive->folder = opendir(folder)) == NULL) {
        problem_set(problem, "", "%s", strerror(errno));
        free(archive);
        return NULL;
    }
    archive->cap_bytes = cap_bytes;
    return archive;
}

void twr_archive_close(twr_archive *archive) {
    if (archive != NULL) {
        closedir(archive->folder);
        free(archive);
    }
}

int twr_archive_add(twr_archive *archive, sim_problem *problem) {
    const time_t now = time(NULL);
    struct tm utc;
    char stamp[sizeof STAMP_SHAPE] = STAMP_SHAPE;
    if (gmtime_r(&now, &utc) != NULL) {
        strftime(stamp, sizeof stamp, STAMP_FORMAT, &utc);
    }
    const uint64_t highest = survey(archive).highest;
    for (uint64_t number = highest + 1; number <= highest + MOST_TRIES; number++) {
        char name[TWR_ARCHIVE_NAME_CAPACITY];
        snprintf(name, sizeof name, PREFIX "%06" PRIu64 "%s", number, stamp);
        const int file =
            openat(dirfd(archive->folder), name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0) {
            copy_name(archive->current, name);
            flock(file, LOCK_EX);
            fsync(dirfd(archive->folder));
            return file;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    problem_set(problem, "", "%s", strerror(errno));
    return -1;
}

/* Other servers may be writing here too, so it looks afresh each time. */
bool twr_archive_make_room(twr_archive *archive, uint64_t size, sim_problem *problem) {
    for (;;) {
        const archive_survey found = survey(archive);
        if (found.bytes + size <= archive->cap_bytes) {
            return true;
        }
        if (found.oldest_idle[0] == '\0' || size > archive->cap_bytes / 2) {
            return problem_set(problem, "",
                               "the cap of %" PRIu64 " bytes is too small for a file of %" PRIu64
                               " and those still needed",
                               archive->cap_bytes, size);
        }
        if (unlinkat(dirfd(archive->folder), found.oldest_idle, 0) != 0 && errno != ENOENT) {
            return problem_set(problem, "", "cannot delete %s: %s", found.oldest_idle,
                               strerror(errno));
        }
    }
}

void twr_archive_withdraw(twr_archive *archive) {
    unlinkat(dirfd(archive->folder), archive->current, 0);
}

bool twr_archive_previous(const char *folder, uint64_t *number,
                          char name[TWR_ARCHIVE_NAME_CAPACITY]) {
    DIR *listing = opendir(folder);
    uint64_t best = 0;
    for (const struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;) {
        const uint64_t candidate = number_of(entry->d_name);
        if (candidate > best && candidate < *number) {
            best = candidate;
            copy_name(name, entry->d_name);
        }
    }
    if (listing != NULL) {
        closedir(listing);
    }
    *number = best;
    return best != 0;
}
