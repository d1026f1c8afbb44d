#define _CRT_RAND_S
#include "platform/folder.h"

#include "platform/win32.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

/* Windows cannot lock a folder without also keeping others from renaming files in it. So the lock
 * is a file that nobody else may open, which also keeps the folder from being moved or deleted. */
#define LOCK_NAME ".truewake-lock"

struct open_folder {
    _WDIR *listing;
    int lock; /* A descriptor, or -1. */
    char path[PATH_CAPACITY];
    char name[PATH_CAPACITY];
};

bool folder_make_one(const char *path) {
    return CreateDirectoryW(win32_widen(path).text, NULL) || win32_fail();
}

void folder_for_scratch(char path[PATH_CAPACITY]) {
    wide_name wide;
    DWORD length = GetEnvironmentVariableW(L"TMPDIR", wide.text, PATH_CAPACITY);
    length = length > 0 ? length : GetTempPathW(PATH_CAPACITY, wide.text);
    if (length == 0 || length >= PATH_CAPACITY || !win32_narrow(wide.text, path)) {
        snprintf(path, PATH_CAPACITY, ".");
    }
    path_use_slashes(path);
}

/* It takes its parent's rights, and a user's folder for temporary files is private. */
bool folder_make_unique(char path[PATH_CAPACITY], const char *parent, const char *prefix) {
    for (unsigned number; rand_s(&number) == 0;) {
        snprintf(path, PATH_CAPACITY, "%s/%s%08x", parent, prefix, number);
        if (folder_make_one(path)) {
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return false;
}

/* ---- An open folder ---- */

typedef struct inner_path {
    char text[PATH_CAPACITY];
} inner_path;

/* Empty, which names no file, if it is too long. */
static inner_path path_in(const open_folder *folder, const char *name) {
    inner_path path;
    if (snprintf(path.text, sizeof path.text, "%s%s%s", folder != NULL ? folder->path : "",
                 folder != NULL ? "/" : "", name) >= PATH_CAPACITY) {
        path.text[0] = '\0';
    }
    return path;
}

open_folder *folder_open(const char *path) {
    wide_name full;
    const DWORD length = GetFullPathNameW(win32_widen(path).text, PATH_CAPACITY, full.text, NULL);
    if (length == 0 || length >= MAX_PATH) {
        errno = length == 0 ? ENOENT : ENAMETOOLONG;
        return NULL;
    }
    open_folder *folder = calloc(1, sizeof *folder);
    if (folder == NULL || !win32_narrow(full.text, folder->path) ||
        (folder->listing = _wopendir(full.text)) == NULL) {
        free(folder);
        return NULL;
    }
    path_use_slashes(folder->path);
    folder->lock = -1;
    return folder;
}

void folder_close(open_folder *folder) {
    const int error = errno;
    if (folder != NULL) {
        _wclosedir(folder->listing);
        if (folder->lock >= 0) {
            _close(folder->lock);
        }
        free(folder);
    }
    errno = error;
}

const char *folder_next(open_folder *folder) {
    const struct _wdirent *entry = _wreaddir(folder->listing);
    if (entry == NULL) {
        errno = errno == ENOENT ? 0 : errno; /* So the C library says that there are no more. */
        return NULL;
    }
    return win32_narrow(entry->d_name, folder->name) ? folder->name : NULL;
}

void folder_rewind(open_folder *folder) {
    _wrewinddir(folder->listing);
}

bool folder_lock(open_folder *folder) {
    const HANDLE handle =
        CreateFileW(win32_widen(path_in(folder, LOCK_NAME).text).text, GENERIC_WRITE, 0, NULL,
                    OPEN_ALWAYS, FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION) {
        errno = EWOULDBLOCK;
        return false;
    }
    folder->lock = win32_descriptor_of(handle, O_WRONLY);
    return folder->lock >= 0;
}

/* Syncing any file writes the volume's log, and with it the names. */
int folder_descriptor(const open_folder *folder) {
    return folder->lock;
}

bool folder_is_deleted(const open_folder *folder) {
    return !disk_has(folder->path) && errno == ENOENT;
}

bool folder_measure_file(const open_folder *folder, const char *name, uint64_t *size) {
    disk_facts facts;
    disk_examine_link(path_in(folder, name).text, &facts);
    *size = facts.size;
    return facts.is_file;
}

int folder_create_file(const open_folder *folder, const char *name) {
    return disk_create(path_in(folder, name).text, false);
}

bool folder_remove_file(const open_folder *folder, const char *name) {
    return disk_remove(path_in(folder, name).text);
}
