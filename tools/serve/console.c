#include "tools/serve/console.h"

#include "tools/cli/print.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ERASE_LINE "\r\x1b[K"
/* A line that wrapped could not be erased, so a narrow terminal is told to cut it. */
#define WRAP_OFF "\x1b[?7l"
#define WRAP_ON "\x1b[?7h"

serve_console console_make(void) {
    const char *type = getenv("TERM");
    const bool dumb = type != NULL && strcmp(type, "dumb") == 0;
    return (serve_console){.terminal = isatty(STDERR_FILENO) && !dumb};
}

void console_clear_status(serve_console *console) {
    if (console->status_shown) {
        fputs(ERASE_LINE, stderr);
        console->status_shown = false;
    }
}

void console_log_event(void *console, const match_event *event) {
    static const char *const verbs[] = {
        [MATCH_JOINED] = "joined",
        [MATCH_DROPPED] = "dropped",
        [MATCH_REJOINED] = "rejoined",
        [MATCH_LEFT] = "left",
        [MATCH_REFUSED] = "was refused",
        [MATCH_DESYNC] = "had a desync",
        [MATCH_SPECTATOR_JOINED] = "started to watch",
        [MATCH_SPECTATOR_LEFT] = "stopped watching",
    };
    if ((size_t)event->type >= sizeof verbs / sizeof *verbs || verbs[event->type] == NULL) {
        return;
    }
    console_clear_status(console);
    const char *quote = event->name[0] != '\0' ? "\"" : "";
    print_line(stderr, "tick %" PRIu64 ": %s%s%s %s%s%s", event->tick, quote,
               event->name[0] != '\0' ? event->name : "a client", quote, verbs[event->type],
               event->reason[0] != '\0' ? ": " : "", event->reason);
}

void console_log_warning(void *console, const sim_problem *problem) {
    console_clear_status(console);
    print_problem(problem);
}

void console_show_status(serve_console *console, const server_host *host, const loop_stats *stats) {
    if (!console->terminal) {
        return;
    }
    const sim_world *world = match_world(host_match(host));
    const match_counters counters = match_count(host_match(host));
    const double tick_ms = (double)(stats->busy_ns - console->last_stats.busy_ns) / 1e6 /
                           (double)(stats->ticks - console->last_stats.ticks);
    fprintf(stderr,
            ERASE_LINE WRAP_OFF "tick %" PRIu64
                                " | %u players | %u boats | %.2f ms/tick | %.1f kB/s"
                                " | %" PRIu64 " late | %" PRIu64 " desyncs" WRAP_ON,
            world_tick(world), counters.players, world_count(world, ENTITY_BOAT), tick_ms,
            (double)(counters.bytes_sent - console->last_bytes_sent) / 1e3, stats->late_ticks,
            counters.desyncs);
    console->status_shown = true;
    console->last_stats = *stats;
    console->last_bytes_sent = counters.bytes_sent;
}
