#include "platform/win32.h"

#include "platform/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

wide_name win32_widen(const char *name) {
    wide_name wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, name, -1, wide.text, PATH_CAPACITY)) {
        wide.text[0] = 0;
    }
    return wide;
}

bool win32_narrow(const wchar_t *wide, char name[PATH_CAPACITY]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, name, PATH_CAPACITY, NULL, NULL) ||
           win32_fail();
}

bool win32_fail(void) {
    errno = disk_errno_of((int)GetLastError());
    return false;
}

HANDLE win32_open_to_ask(const char *name, DWORD flags) {
    return CreateFileW(win32_widen(name).text, FILE_READ_ATTRIBUTES, WIN32_SHARE_ALL, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
}

int win32_descriptor_of(HANDLE handle, int flags) {
    if (handle == INVALID_HANDLE_VALUE) {
        win32_fail();
        return -1;
    }
    const int descriptor = _open_osfhandle((intptr_t)handle, flags | O_BINARY | O_NOINHERIT);
    if (descriptor < 0) {
        CloseHandle(handle);
    }
    return descriptor;
}
