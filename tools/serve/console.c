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

static const char *verb_of(uint32_t type) {
    static const struct {
        uint32_t type;
        const char *verb;
    } verbs[] = {
        {TW_EVENT_JOIN, "joined"},
        {TW_EVENT_DROP, "dropped"},
        {TW_EVENT_REJOIN, "rejoined"},
        {TW_EVENT_LEAVE, "left"},
        {TW_EVENT_REFUSE, "was refused"},
        {TW_EVENT_DESYNC, "had a desync"},
        {TW_EVENT_WATCH, "started to watch"},
        {TW_EVENT_UNWATCH, "stopped watching"},
    };
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++) {
        if (verbs[i].type == type) {
            return verbs[i].verb;
        }
    }
    return NULL;
}

void console_log_event(serve_console *console, const tw_server_event *event) {
    const char *verb = verb_of(event->type);
    if (verb == NULL) {
        return;
    }
    console_clear_status(console);
    const char *quote = event->name[0] != '\0' ? "\"" : "";
    print_line(stderr, "tick %" PRIu64 ": %s%s%s %s%s%s", event->tick, quote,
               event->name[0] != '\0' ? event->name : "a client", quote, verb,
               event->reason[0] != '\0' ? ": " : "", event->reason);
}

void console_log(void *console, uint32_t level, const char *text) {
    console_clear_status(console);
    if (level == TW_LOG_WARNING || level == TW_LOG_ERROR) {
        print_error("%s", text);
    } else {
        print_line(stderr, "%s", text);
    }
}

void console_show_status(serve_console *console, const tw_server *server) {
    tw_server_status now;
    tw_server_get_status(server, &now, sizeof now);
    const tw_server_status *last = &console->last;
    if (!console->terminal || now.ticks - last->ticks < now.tick_rate) {
        return;
    }
    fprintf(stderr,
            ERASE_LINE WRAP_OFF "tick %" PRIu64
                                " | %u players | %u boats | %.2f ms/tick | %.1f kB/s"
                                " | %" PRIu64 " late | %" PRIu64 " desyncs" WRAP_ON,
            now.tick, now.players, tw_client_list_boats(tw_server_world(server), NULL, 0),
            (now.busy_seconds - last->busy_seconds) * 1e3 / now.tick_rate,
            (double)(now.bytes_sent - last->bytes_sent) / 1e3, now.late_ticks, now.desyncs);
    console->status_shown = true;
    console->last = now;
}
