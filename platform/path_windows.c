#include "platform/win32.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

static bool is_separator(char character) {
    return character == '/' || character == '\\';
}

static bool has_drive(const char *path) {
    return path[0] != '\0' && path[1] == ':';
}

bool path_is_absolute(const char *path) {
    return is_separator(path[0]) || has_drive(path);
}

const char *path_file_name(const char *path) {
    const char *start = has_drive(path) ? path + strlen("C:") : path;
    const char *name = path + strlen(path);
    while (name > start && !is_separator(name[-1])) {
        name--;
    }
    return name;
}

/* Windows takes a path that begins \\?\ only as it stands, so that beginning goes too. */
void path_use_slashes(char *path) {
    static const char literal[] = "//?/", literal_share[] = "//?/UNC/";
    for (char *at = path; (at = strchr(at, '\\')) != NULL;) {
        *at = '/';
    }
    if (strncmp(path, literal_share, strlen(literal_share)) == 0) {
        const char *share = path + strlen(literal_share);
        memmove(path + strlen("//"), share, strlen(share) + 1);
    } else if (strncmp(path, literal, strlen(literal)) == 0 && has_drive(path + strlen(literal))) {
        memmove(path, path + strlen(literal), strlen(path) - strlen(literal) + 1);
    }
}

/* Takes the result of a call that gives a length: 0 on a failure, and too much if it did not fit.
 */
static bool take_path(const wide_name *wide, DWORD length, char path[PATH_CAPACITY]) {
    if (length >= PATH_CAPACITY) {
        errno = ENAMETOOLONG;
        return false;
    }
    if (length == 0 ? !win32_fail() : !win32_narrow(wide->text, path)) {
        return false;
    }
    path_use_slashes(path);
    return true;
}

bool path_of_working_folder(char folder[PATH_CAPACITY]) {
    wide_name wide;
    return take_path(&wide, GetCurrentDirectoryW(PATH_CAPACITY, wide.text), folder);
}

bool path_resolve(const char *path, char resolved[PATH_CAPACITY]) {
    const HANDLE handle = win32_open_to_ask(path, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        return win32_fail();
    }
    wide_name wide;
    const bool found =
        take_path(&wide, GetFinalPathNameByHandleW(handle, wide.text, PATH_CAPACITY, 0), resolved);
    CloseHandle(handle);
    return found;
}
