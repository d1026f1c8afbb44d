#include "tools/serve/console.h"

#include "tools/cli/json_line.h"
#include "tools/cli/print.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

#define ERASE_LINE "\r\x1b[K"
/* A line that wrapped could not be erased, so a narrow terminal is told to cut it. */
#define WRAP_OFF "\x1b[?7l"
#define WRAP_ON "\x1b[?7h"

enum {
    REFUSALS_PER_SECOND = 20 /* Anyone can cause one, and must not fill the disk with them. */
};

serve_console console_make(bool json) {
    if (json) {
        setvbuf(stderr, NULL, _IOLBF, 0); /* So that each entry is one write. */
    }
    const char *type = getenv("TERM");
    const bool dumb = type != NULL && strcmp(type, "dumb") == 0;
    return (serve_console){.json = json, .terminal = isatty(STDERR_FILENO) && !dumb && !json};
}

void console_clear_status(serve_console *console) {
    if (console->status_shown) {
        fputs(ERASE_LINE, stderr);
        console->status_shown = false;
    }
}

static json_line begin_entry(const char *level, const char *event) {
    struct timespec now;
    struct tm date;
    char text[64];
    clock_gettime(CLOCK_REALTIME, &now);
    const size_t length = strftime(text, sizeof text, "%FT%T", gmtime_r(&now.tv_sec, &date));
    snprintf(text + length, sizeof text - length, ".%03ldZ", now.tv_nsec / 1000000);
    json_line line = json_line_begin(stderr);
    json_put_text(&line, "time", text);
    json_put_text(&line, "level", level);
    json_put_text(&line, "event", event);
    return line;
}

typedef struct logged_event {
    uint32_t type;
    const char *name, *verb;
} logged_event;

static const logged_event *find_logged(uint32_t type) {
    static const logged_event events[] = {
        {TW_EVENT_JOIN, "join", "joined"},
        {TW_EVENT_DROP, "drop", "dropped"},
        {TW_EVENT_REJOIN, "rejoin", "rejoined"},
        {TW_EVENT_LEAVE, "leave", "left"},
        {TW_EVENT_REFUSE, "refuse", "was refused"},
        {TW_EVENT_DESYNC, "desync", "had a desync"},
        {TW_EVENT_WATCH, "watch", "started to watch"},
        {TW_EVENT_UNWATCH, "unwatch", "stopped watching"},
    };
    for (size_t i = 0; i < sizeof events / sizeof *events; i++) {
        if (events[i].type == type) {
            return &events[i];
        }
    }
    return NULL;
}

void console_log_event(serve_console *console, const tw_server_event *event) {
    const logged_event *logged = find_logged(event->type);
    console->started = true;
    if (logged == NULL || (event->type == TW_EVENT_REFUSE &&
                           !rate_limit_take(&console->refusals, (double)uv_hrtime() / 1e9,
                                            REFUSALS_PER_SECOND, REFUSALS_PER_SECOND))) {
        return;
    }
    if (console->json) {
        json_line line =
            begin_entry(event->type == TW_EVENT_DESYNC ? "warning" : "info", logged->name);
        json_put_whole(&line, "tick", (int64_t)event->tick);
        json_put_text(&line, "name", event->name);
        json_put_text(&line, "account", event->account);
        json_put_text(&line, "address", event->address);
        json_put_text(&line, "reason", event->reason);
        json_line_end(&line);
        return;
    }
    console_clear_status(console);
    const char *quote = event->name[0] != '\0' ? "\"" : "";
    print_line(stderr, "tick %" PRIu64 ": %s%s%s %s%s%s", event->tick, quote,
               event->name[0] != '\0' ? event->name : "a client", quote, logged->verb,
               event->reason[0] != '\0' ? ": " : "", event->reason);
}

void console_log(void *context, uint32_t level, const char *text) {
    serve_console *console = context;
    console_clear_status(console);
    if (console->json) {
        const bool fatal = level == TW_LOG_ERROR || (level == TW_LOG_DETAIL && !console->started);
        json_line line = begin_entry(fatal                  ? "error"
                                     : level == TW_LOG_INFO ? "info"
                                                            : "warning",
                                     "log");
        json_put_text(&line, "message", text);
        json_line_end(&line);
    } else if (level == TW_LOG_WARNING || level == TW_LOG_ERROR) {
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
