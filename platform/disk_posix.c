#include "platform/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *disk_open(const char *name, bool writing) {
    return fopen(name, writing ? "wb" : "rb");
}

int disk_create(const char *name, bool is_private) {
    return open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_private ? 0600 : 0666);
}

ssize_t disk_write(int descriptor, const void *data, size_t size) {
    return write(descriptor, data, size);
}

bool disk_sync(FILE *file) {
    return fflush(file) == 0 && disk_sync_descriptor(fileno(file));
}

bool disk_sync_descriptor(int descriptor) {
#ifdef F_FULLFSYNC /* On macOS, fsync leaves the data in the drive's cache. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(descriptor) == 0;
}

bool disk_replace(const char *name, const char *replacement) {
    return rename(replacement, name) == 0;
}

bool disk_remove(const char *name) {
    return remove(name) == 0;
}

bool disk_resize(const char *name, uint64_t size) {
    return truncate(name, (off_t)size) == 0;
}

/* ---- Asking ---- */

static bool take_facts(int result, const struct stat *status, disk_facts *facts) {
    *facts = result != 0 ? (disk_facts){0}
                         : (disk_facts){S_ISREG(status->st_mode), S_ISDIR(status->st_mode),
                                        status->st_nlink == 0, (uint64_t)status->st_size};
    return result == 0;
}

bool disk_examine(const char *name, disk_facts *facts) {
    struct stat status;
    return take_facts(stat(name, &status), &status, facts);
}

bool disk_examine_link(const char *name, disk_facts *facts) {
    struct stat status;
    return take_facts(lstat(name, &status), &status, facts);
}

bool disk_examine_descriptor(int descriptor, disk_facts *facts) {
    struct stat status;
    return take_facts(fstat(descriptor, &status), &status, facts);
}

bool disk_has(const char *name) {
    return access(name, F_OK) == 0;
}

bool disk_can_read(const char *name) {
    return access(name, R_OK) == 0;
}

/* ---- Errors ---- */

bool disk_is_full(int error) {
    return error == ENOSPC || error == EDQUOT;
}

int disk_errno_of(int code) {
    return code;
}
