/* What is wrong with a user's files: as many problems as one pass finds. */
#ifndef LEVELS_FILE_REPORT_H
#define LEVELS_FILE_REPORT_H

#include "sim/schema/problem.h"

#include <stdint.h>

enum {
    REPORT_MAX_LINES = 50,
    REPORT_LINE_CAPACITY = 768,
};

/* Start with it zeroed; there is nothing to free. Lines quote the user's text as it was written, so
 * escape them for wherever they are shown. */
typedef struct level_report {
    uint32_t count; /* Keeps counting when the lines are full. */
    char lines[REPORT_MAX_LINES][REPORT_LINE_CAPACITY];
} level_report;

/* Adds "file: path: message", without whichever of the first two is empty. Returns false. */
bool report_add(level_report *report, const char *file, const char *path, const char *format, ...)
    PRINTF_LIKE(4);

static inline uint32_t report_line_count(const level_report *report) {
    return report->count < REPORT_MAX_LINES ? report->count : REPORT_MAX_LINES;
}

#endif
