#include "platform/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_make_one(const char *path) {
    return mkdir(path, 0777) == 0;
}

void folder_for_scratch(char path[PATH_CAPACITY]) {
    const char *given = getenv("TMPDIR");
    snprintf(path, PATH_CAPACITY, "%s", given != NULL && given[0] != '\0' ? given : "/tmp");
}

bool folder_make_unique(char path[PATH_CAPACITY], const char *parent, const char *prefix) {
    snprintf(path, PATH_CAPACITY, "%s/%sXXXXXX", parent, prefix);
    return mkdtemp(path) != NULL;
}

/* ---- An open folder, which is a DIR ---- */

open_folder *folder_open(const char *path) {
    return (open_folder *)opendir(path);
}

void folder_close(open_folder *folder) {
    const int error = errno;
    if (folder != NULL) {
        closedir((DIR *)folder);
    }
    errno = error;
}

const char *folder_next(open_folder *folder) {
    errno = 0;
    const struct dirent *entry = readdir((DIR *)folder);
    return entry != NULL ? entry->d_name : NULL;
}

void folder_rewind(open_folder *folder) {
    rewinddir((DIR *)folder);
}

int folder_descriptor(const open_folder *folder) {
    return folder != NULL ? dirfd((DIR *)folder) : AT_FDCWD;
}

/* The lock is on the folder itself, so it works on a full disk. */
bool folder_lock(open_folder *folder) {
    return flock(folder_descriptor(folder), LOCK_EX | LOCK_NB) == 0;
}

bool folder_is_deleted(const open_folder *folder) {
    disk_facts facts;
    return disk_examine_descriptor(folder_descriptor(folder), &facts) && facts.is_nameless;
}

bool folder_measure_file(const open_folder *folder, const char *name, uint64_t *size) {
    struct stat file;
    if (fstatat(folder_descriptor(folder), name, &file, AT_SYMLINK_NOFOLLOW) != 0) {
        return false;
    }
    *size = (uint64_t)file.st_size;
    return S_ISREG(file.st_mode);
}

int folder_create_file(const open_folder *folder, const char *name) {
    return openat(folder_descriptor(folder), name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

bool folder_remove_file(const open_folder *folder, const char *name) {
    return unlinkat(folder_descriptor(folder), name, 0) == 0;
}
