#include "net/record/disk.h"

#ifdef _WIN32

#include <errno.h>
#include <io.h>
#include <windows.h>

typedef struct wide_name {
    wchar_t text[4096];
} wide_name;

/* Empty, which names no file, if it is too long or is not UTF-8. */
static wide_name widen(const char *name) {
    wide_name wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, name, -1, wide.text,
                             ARRAYSIZE(wide.text))) {
        wide.text[0] = 0;
    }
    return wide;
}

FILE *disk_open(const char *name, bool writing) {
    return _wfopen(widen(name).text, writing ? L"wb" : L"rb");
}

bool disk_sync(FILE *file) {
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool disk_replace(const char *name, const char *replacement) {
    errno = EACCES;
    return MoveFileExW(widen(replacement).text, widen(name).text,
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

void disk_remove(const char *name) {
    _wremove(widen(name).text);
}

#else

#include <unistd.h>

FILE *disk_open(const char *name, bool writing) {
    return fopen(name, writing ? "wb" : "rb");
}

bool disk_sync(FILE *file) {
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool disk_replace(const char *name, const char *replacement) {
    return rename(replacement, name) == 0;
}

void disk_remove(const char *name) {
    remove(name);
}

#endif
