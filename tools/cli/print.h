/* Text for people. Names, paths and messages may hold anything, so whatever could steer a terminal
 * or forge a line of a log comes out as an escape such as \x1b. That goes for "\n" in a format too.
 */
#ifndef TOOLS_CLI_PRINT_H
#define TOOLS_CLI_PRINT_H

#include "levels/file/report.h"
#include "tools/cli/cli.h"

#include <stdio.h>

void print_text(FILE *out, const char *format, ...) PRINTF_LIKE(2);
void print_line(FILE *out, const char *format, ...) PRINTF_LIKE(2);
void print_break(FILE *out);

/* These write to standard error, and give CLI_BAD_INPUT for the command to return. */
cli_status print_error(const char *format, ...) PRINTF_LIKE(1);
cli_status print_problem(const sim_problem *problem);
cli_status print_report(const level_report *report);

/* A Q16 length, for %f. */
static inline double print_metres(int64_t length) {
    return (double)length / (double)ONE(16);
}

/* Control characters, line separators and the marks that reorder text. */
bool print_is_unsafe(uint32_t character);

#endif
