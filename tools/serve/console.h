/* What `serve` writes to standard error: a log, and on a terminal a status line beneath it. */
#ifndef TOOLS_SERVE_CONSOLE_H
#define TOOLS_SERVE_CONSOLE_H

#include "server/process/loop.h"

typedef struct serve_console {
    bool terminal;
    bool status_shown;
    loop_stats last_stats; /* At the previous status line, for rates. */
    uint64_t last_bytes_sent;
} serve_console;

serve_console console_make(void);

/* These two are hooks, whose context is the console. */
void console_log_event(void *console, const match_event *event);
void console_log_warning(void *console, const sim_problem *problem);

/* Call it once a second. */
void console_show_status(serve_console *console, const server_host *host, const loop_stats *stats);
void console_clear_status(serve_console *console);

#endif
