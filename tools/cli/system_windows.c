/* The C library's own arguments and environment are in the user's code page, which lacks most
 * letters. So these are made again from the wide ones, and kept until the process ends. */
#include "tools/cli/system.h"

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char **environment;
static UINT first_code_page;
static void (*stop_handler)(int number);

static char *narrow(const wchar_t *wide) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    if (text != NULL) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    }
    return text;
}

static char **read_arguments(void) {
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **arguments = wide != NULL ? calloc((size_t)count + 1, sizeof *arguments) : NULL;
    for (int i = 0; arguments != NULL && i < count; i++) {
        if ((arguments[i] = narrow(wide[i])) == NULL) {
            return NULL;
        }
    }
    LocalFree(wide);
    return arguments;
}

static char **read_environment(void) {
    wchar_t *block = GetEnvironmentStringsW();
    size_t count = 0;
    for (const wchar_t *entry = block; entry != NULL && *entry; entry += wcslen(entry) + 1) {
        count++;
    }
    char **entries = calloc(count + 1, sizeof *entries);
    const wchar_t *entry = block;
    for (size_t i = 0; entries != NULL && i < count; i++, entry += wcslen(entry) + 1) {
        if ((entries[i] = narrow(entry)) == NULL) {
            return NULL;
        }
    }
    FreeEnvironmentStringsW(block);
    return entries;
}

/* The console outlasts us. */
static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(first_code_page);
}

char **system_start(char **arguments) {
    (void)arguments;
    _setmode(_fileno(stdout), O_BINARY);
    _setmode(_fileno(stderr), O_BINARY);
    first_code_page = GetConsoleOutputCP();
    if (first_code_page != 0 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
    environment = read_environment();
    return environment != NULL ? read_arguments() : NULL;
}

char **system_environment(void) {
    return environment;
}

const char *system_variable(const char *name) {
    const size_t length = strlen(name);
    for (char **entry = environment; *entry != NULL; entry++) {
        if (_strnicmp(*entry, name, length) == 0 && (*entry)[length] == '=') {
            return *entry + length + 1;
        }
    }
    return NULL;
}

bool system_is_terminal(int descriptor) {
    const HANDLE console = (HANDLE)_get_osfhandle(descriptor);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static BOOL WINAPI on_console_event(DWORD event) {
    const bool stops = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    if (stops) {
        stop_handler(SIGINT);
    }
    return stops;
}

void system_on_stop(void (*handler)(int number)) {
    stop_handler = handler;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

/* Windows has no signal for that. */
void system_survive_broken_pipes(void) {
}

void system_await_room(int descriptor) {
    (void)descriptor;
    Sleep(1);
}

/* Sockets do not count as files. */
void system_raise_file_limit(void) {
}

int64_t system_count_cores(void) {
    return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}
