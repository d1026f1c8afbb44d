/* What `serve` writes to standard error: a log, and on a terminal a status line beneath it. */
#ifndef TOOLS_SERVE_CONSOLE_H
#define TOOLS_SERVE_CONSOLE_H

#include "net/protocol/rate_limit.h"

#include <truewake/server.h>

typedef struct serve_console {
    bool json;
    bool terminal;
    bool status_shown;
    bool started;          /* Until then, a detail is of why the server cannot start. */
    tw_server_status last; /* At the previous status line, for rates. */
    rate_limit refusals;
} serve_console;

serve_console console_make(bool json);

/* The first is a hook, whose context is the console. */
void console_log(void *context, uint32_t level, const char *text);
void console_log_event(serve_console *console, const tw_server_event *event);

/* Call it every tick. It shows once a second. */
void console_show_status(serve_console *console, const tw_server *server);
void console_clear_status(serve_console *console);

#endif
