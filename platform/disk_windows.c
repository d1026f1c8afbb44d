#include "platform/disk.h"

#include "platform/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sddl.h>

enum {
    /* A virus scanner or an indexer holds a new file for a moment. */
    REPLACE_TRIES = 20,
    REPLACE_PAUSE_MS = 10,

    QUOTA_EXCEEDED = 1295, /* ERROR_DISK_QUOTA_EXCEEDED, which mingw lacks. */
};

FILE *disk_open(const char *name, bool writing) {
    const int descriptor = win32_descriptor_of(
        CreateFileW(win32_widen(name).text, writing ? GENERIC_WRITE : GENERIC_READ, WIN32_SHARE_ALL,
                    NULL, writing ? CREATE_ALWAYS : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL),
        writing ? O_WRONLY : O_RDONLY);
    if (descriptor < 0) {
        const int error = errno;
        disk_facts facts;
        errno = disk_examine(name, &facts) && facts.is_folder ? EISDIR : error;
        return NULL;
    }
    FILE *file = _fdopen(descriptor, writing ? "wb" : "rb");
    if (file == NULL) {
        _close(descriptor);
    }
    return file;
}

/* All rights for this user, and none that the folder would hand down. For LocalFree; or null. */
static PSECURITY_DESCRIPTOR describe_privacy(void) {
    union {
        TOKEN_USER token;
        char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } user;
    HANDLE process = NULL;
    char *id = NULL;
    PSECURITY_DESCRIPTOR rights = NULL;
    if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &process) &&
        GetTokenInformation(process, TokenUser, &user, sizeof user, &(DWORD){0}) &&
        ConvertSidToStringSidA(user.token.User.Sid, &id)) {
        char text[256];
        snprintf(text, sizeof text, "D:P(A;;FA;;;%s)", id);
        ConvertStringSecurityDescriptorToSecurityDescriptorA(text, SDDL_REVISION_1, &rights, NULL);
    }
    LocalFree(id);
    if (process != NULL) {
        CloseHandle(process);
    }
    return rights;
}

int disk_create(const char *name, bool is_private) {
    SECURITY_ATTRIBUTES security = {sizeof security, is_private ? describe_privacy() : NULL, FALSE};
    if (is_private && security.lpSecurityDescriptor == NULL) {
        errno = EACCES;
        return -1;
    }
    const int descriptor = win32_descriptor_of(
        CreateFileW(win32_widen(name).text, GENERIC_WRITE | FILE_READ_ATTRIBUTES, WIN32_SHARE_ALL,
                    &security, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL),
        O_WRONLY);
    LocalFree(security.lpSecurityDescriptor);
    return descriptor;
}

/* The C library's would call most failures EINVAL. */
ssize_t disk_write(int descriptor, const void *data, size_t size) {
    DWORD written = 0;
    return WriteFile((HANDLE)_get_osfhandle(descriptor), data, (DWORD)min(size, INT32_MAX),
                     &written, NULL) ||
                   win32_fail()
               ? (ssize_t)written
               : -1;
}

bool disk_sync(FILE *file) {
    return fflush(file) == 0 && disk_sync_descriptor(_fileno(file));
}

bool disk_sync_descriptor(int descriptor) {
    return FlushFileBuffers((HANDLE)_get_osfhandle(descriptor)) || win32_fail();
}

bool disk_replace(const char *name, const char *replacement) {
    const wide_name from = win32_widen(replacement), to = win32_widen(name);
    for (int tries = 1;
         !MoveFileExW(from.text, to.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         tries++) {
        win32_fail();
        if (errno != EACCES || tries == REPLACE_TRIES) {
            return false;
        }
        Sleep(REPLACE_PAUSE_MS);
    }
    return true;
}

bool disk_remove(const char *name) {
    const wide_name wide = win32_widen(name);
    const DWORD kind = GetFileAttributesW(wide.text);
    const bool is_folder = kind != INVALID_FILE_ATTRIBUTES && (kind & FILE_ATTRIBUTE_DIRECTORY);
    return (is_folder ? RemoveDirectoryW : DeleteFileW)(wide.text) || win32_fail();
}

bool disk_resize(const char *name, uint64_t size) {
    const int descriptor = _wopen(win32_widen(name).text, O_WRONLY | O_BINARY | O_NOINHERIT);
    if (descriptor < 0) {
        return false;
    }
    const bool resized = _chsize_s(descriptor, (int64_t)size) == 0;
    _close(descriptor);
    return resized;
}

/* ---- Asking ---- */

static bool examine(HANDLE handle, disk_facts *facts) {
    *facts = (disk_facts){0};
    if (handle == INVALID_HANDLE_VALUE) {
        return win32_fail();
    }
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        return true;
    }
    FILE_STANDARD_INFO info;
    if (!GetFileInformationByHandleEx(handle, FileStandardInfo, &info, sizeof info)) {
        return win32_fail();
    }
    *facts =
        (disk_facts){!info.Directory, info.Directory, info.DeletePending || info.NumberOfLinks == 0,
                     (uint64_t)info.EndOfFile.QuadPart};
    return true;
}

/* Other reparse points, such as the files of a synced folder, are what they seem. */
static bool is_link(HANDLE handle) {
    FILE_ATTRIBUTE_TAG_INFO info;
    return GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &info, sizeof info) &&
           (info.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(info.ReparseTag);
}

static bool examine_by_name(const char *name, bool follows, disk_facts *facts) {
    const HANDLE handle = win32_open_to_ask(name, follows ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    const bool found = examine(handle, facts);
    if (found && !follows && is_link(handle)) {
        *facts = (disk_facts){0};
    }
    if (handle != INVALID_HANDLE_VALUE) {
        CloseHandle(handle);
    }
    return found;
}

bool disk_examine(const char *name, disk_facts *facts) {
    return examine_by_name(name, true, facts);
}

bool disk_examine_link(const char *name, disk_facts *facts) {
    return examine_by_name(name, false, facts);
}

bool disk_examine_descriptor(int descriptor, disk_facts *facts) {
    return examine((HANDLE)_get_osfhandle(descriptor), facts);
}

bool disk_has(const char *name) {
    return GetFileAttributesW(win32_widen(name).text) != INVALID_FILE_ATTRIBUTES || win32_fail();
}

bool disk_can_read(const char *name) {
    FILE *file = disk_open(name, false);
    return file != NULL && fclose(file) == 0;
}

/* ---- Errors ---- */

bool disk_is_full(int error) {
    return error == ENOSPC;
}

int disk_errno_of(int code) {
    switch (code) {
    case ERROR_SUCCESS:
        return 0;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_NAME:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EACCES;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
    case QUOTA_EXCEEDED:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_INVALID_FUNCTION:
        return EINVAL;
    default:
        return EIO;
    }
}
