#include "levels/file/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_FILE_NAME = 240 /* A longer one loses its start, to leave room for the message. */
};

bool report_add(level_report *report, const char *file, const char *path, const char *format, ...) {
    if (report->count++ >= REPORT_MAX_LINES) {
        return false;
    }
    char *line = report->lines[report->count - 1];
    const size_t file_length = strlen(file);
    const size_t cut = file_length > LONGEST_FILE_NAME ? file_length - LONGEST_FILE_NAME : 0;
    (void)snprintf(line, REPORT_LINE_CAPACITY, "%s%s%s%s%s", cut ? "..." : "", file + cut,
                   *file ? ": " : "", path, *path ? ": " : "");
    const size_t used = strlen(line);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line + used, REPORT_LINE_CAPACITY - used, format, arguments);
    va_end(arguments);
    return false;
}
