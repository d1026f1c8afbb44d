/* What `serve` writes: its output, its log, and on a terminal a status line beneath that. */
#ifndef TOOLS_CLI_SERVE_CONSOLE_H
#define TOOLS_CLI_SERVE_CONSOLE_H

#include "net/protocol/rate_limit.h"
#include "tools/cli/serve/line_writer.h"

#include <truewake/server.h>

typedef struct serve_console {
    line_writer *out, *log; /* Standard output and standard error, once it is open. */
    bool json;
    bool terminal;
    bool status_shown;
    bool started;          /* Until then, a detail is of why the server cannot start. */
    tw_server_status last; /* At the previous status line, for rates. */
    rate_limit refusals;
} serve_console;

/* Such a console can only log, and waits for its reader. */
serve_console console_make(bool json);

/* Gives it its outlets, after which it never waits. */
bool console_open(serve_console *console);

/* These two wait a short while for the readers. False if standard output could not be written. */
void console_flush(serve_console *console);
bool console_close(serve_console *console);

/* The first is a hook, whose context is the console. */
void console_log(void *context, uint32_t level, const char *text);
void console_log_event(serve_console *console, const tw_server_event *event);

/* Call it every tick. The status shows once a second. */
void console_tick(serve_console *console, const tw_server *server);
void console_clear_status(serve_console *console);

#endif
