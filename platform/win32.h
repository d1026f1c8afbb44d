/* What the files for Windows share: its wide text, and its errors. */
#ifndef PLATFORM_WIN32_H
#define PLATFORM_WIN32_H

#include "platform/path.h"

#include <windows.h>

/* Lets others read, replace and delete a file that we have open, as they may on other systems. */
#define WIN32_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

typedef struct wide_name {
    wchar_t text[PATH_CAPACITY];
} wide_name;

/* Empty, which names no file, if it is too long or is not UTF-8. */
wide_name win32_widen(const char *name);

/* False, with errno set, if it does not fit. */
bool win32_narrow(const wchar_t *wide, char name[PATH_CAPACITY]);

/* Sets errno from GetLastError, and gives false. */
bool win32_fail(void);

/* A file or a folder, opened only to ask about it. */
HANDLE win32_open_to_ask(const char *name, DWORD flags);

/* Makes a descriptor that owns the handle. -1, with errno set, for an invalid one. */
int win32_descriptor_of(HANDLE handle, int flags);

#endif
