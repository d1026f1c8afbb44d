#include "tools/cli/print.h"

#include "levels/text/utf8.h"

#include <stdarg.h>

enum {
    TEXT_CAPACITY = 8192 /* Anything longer is cut. */
};

bool print_is_unsafe(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

/* To gcc for Windows, `printf` is the C library's, and ours is the standard's. */
#ifdef __MINGW32__
#define OUR_PRINTF gnu_printf
#else
#define OUR_PRINTF printf
#endif

/* A failed write leaves its mark on the stream, which main checks once. */
__attribute__((format(OUR_PRINTF, 2, 0))) static void print_escaped(FILE *out, const char *format,
                                                                    va_list arguments) {
    char text[TEXT_CAPACITY];
    (void)vsnprintf(text, sizeof text, format, arguments);
    const char *plain = text;
    const char *at = text;
    while (*at) {
        uint32_t character = 0;
        const size_t length = utf8_decode(at, &character);
        if (length > 0 && !print_is_unsafe(character)) {
            at += length;
        } else {
            (void)fprintf(out, "%.*s\\x%02x", (int)(at - plain), plain, (unsigned char)*at);
            plain = ++at;
        }
    }
    (void)fputs(plain, out);
}

void print_break(FILE *out) {
    (void)fputc('\n', out);
    (void)fflush(out);
}

void print_text(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_escaped(out, format, arguments);
    va_end(arguments);
}

void print_line(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_escaped(out, format, arguments);
    va_end(arguments);
    print_break(out);
}

cli_status print_error(const char *format, ...) {
    print_text(stderr, "truewake: ");
    va_list arguments;
    va_start(arguments, format);
    print_escaped(stderr, format, arguments);
    va_end(arguments);
    print_break(stderr);
    return CLI_BAD_INPUT;
}

cli_status print_problem(const sim_problem *problem) {
    return print_error("%s%s%s", problem->path, *problem->path ? ": " : "", problem->message);
}

cli_status print_report(const level_report *report) {
    for (uint32_t i = 0; i < report_line_count(report); i++) {
        print_line(stderr, "%s", report->lines[i]);
    }
    if (report->count > REPORT_MAX_LINES) {
        print_line(stderr, "and %u more", report->count - REPORT_MAX_LINES);
    }
    return CLI_BAD_INPUT;
}
