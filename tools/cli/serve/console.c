#include "tools/cli/serve/console.h"

#include "tools/cli/json_line.h"
#include "tools/cli/print.h"
#include "tools/cli/system.h"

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
    const char *type = getenv("TERM");
    const bool dumb = type != NULL && strcmp(type, "dumb") == 0;
    return (serve_console){.json = json,
                           .terminal = system_is_terminal(STDERR_FILENO) && !dumb && !json};
}

bool console_open(serve_console *console) {
    console->out = line_writer_open(STDOUT_FILENO);
    console->log = line_writer_open(STDERR_FILENO);
    if (console->out == NULL || console->log == NULL) {
        line_writer_close(console->out);
        line_writer_close(console->log);
        return false;
    }
    return true;
}

/* Gives the stream for an entry, which takes the place of the status line. */
static FILE *start_entry(serve_console *console) {
    FILE *log = console->log != NULL ? line_writer_stream(console->log) : stderr;
    if (console->status_shown) {
        fputs(ERASE_LINE, log);
        console->status_shown = false;
    }
    return log;
}

static void end_entry(serve_console *console) {
    if (console->log != NULL) {
        line_writer_send(console->log);
    }
}

void console_clear_status(serve_console *console) {
    start_entry(console);
    end_entry(console);
}

static json_line begin_json(FILE *log, const char *level, const char *event) {
    struct timespec now;
    struct tm date;
    char text[64];
    clock_gettime(CLOCK_REALTIME, &now);
    const size_t length =
        strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &date));
    snprintf(text + length, sizeof text - length, ".%03ldZ", now.tv_nsec / 1000000);
    json_line line = json_line_begin(log);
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
    FILE *log = start_entry(console);
    if (console->json) {
        json_line line =
            begin_json(log, event->type == TW_EVENT_DESYNC ? "warning" : "info", logged->name);
        json_put_whole(&line, "tick", (int64_t)event->tick);
        json_put_text(&line, "name", event->name);
        json_put_text(&line, "account", event->account);
        json_put_text(&line, "address", event->address);
        json_put_text(&line, "reason", event->reason);
        json_line_end(&line);
    } else {
        const char *quote = event->name[0] != '\0' ? "\"" : "";
        print_line(log, "tick %" PRIu64 ": %s%s%s %s%s%s", event->tick, quote,
                   event->name[0] != '\0' ? event->name : "a client", quote, logged->verb,
                   event->reason[0] != '\0' ? ": " : "", event->reason);
    }
    end_entry(console);
}

void console_log(void *context, uint32_t level, const char *text) {
    serve_console *console = context;
    FILE *log = start_entry(console);
    if (console->json) {
        const bool fatal = level == TW_LOG_ERROR || (level == TW_LOG_DETAIL && !console->started);
        json_line line = begin_json(log,
                                    fatal                  ? "error"
                                    : level == TW_LOG_INFO ? "info"
                                                           : "warning",
                                    "log");
        json_put_text(&line, "message", text);
        json_line_end(&line);
    } else if (level == TW_LOG_WARNING || level == TW_LOG_ERROR) {
        print_line(log, "truewake: %s", text);
    } else {
        print_line(log, "%s", text);
    }
    end_entry(console);
}

static void report_gap(serve_console *console) {
    const uint64_t lines = line_writer_take_gap(console->log);
    if (lines > 0) {
        char text[128];
        snprintf(text, sizeof text,
                 "%" PRIu64 " lines of the log were dropped, since nobody read them in time",
                 lines);
        console_log(console, TW_LOG_WARNING, text);
    }
}

void console_flush(serve_console *console) {
    line_writer_flush(console->log);
    report_gap(console);
    line_writer_flush(console->log);
}

bool console_close(serve_console *console) {
    const bool read = line_writer_flush(console->out);
    const bool written = line_writer_dropped(console->out) == 0;
    console_flush(console);
    if (!read) {
        console_log(console, TW_LOG_WARNING,
                    "nobody reads standard output, so its last lines are dropped");
    } else if (!written) {
        console_log(console, TW_LOG_ERROR, "cannot write to standard output");
    }
    line_writer_close(console->out);
    line_writer_close(console->log);
    return written;
}

void console_tick(serve_console *console, const tw_server *server) {
    report_gap(console);
    tw_server_status now;
    tw_server_get_status(server, &now, sizeof now);
    const tw_server_status *last = &console->last;
    if (!console->terminal || now.ticks - last->ticks < now.tick_rate) {
        return;
    }
    fprintf(line_writer_stream(console->log),
            ERASE_LINE WRAP_OFF "tick %" PRIu64
                                " | %u players | %u boats | %.2f ms/tick | %.1f kB/s"
                                " | %" PRIu64 " late | %" PRIu64 " desyncs" WRAP_ON,
            now.tick, now.players, tw_client_list_boats(tw_server_world(server), NULL, 0),
            (now.busy_seconds - last->busy_seconds) * 1e3 / now.tick_rate,
            (double)(now.bytes_sent - last->bytes_sent) / 1e3, now.late_ticks, now.desyncs);
    end_entry(console);
    console->status_shown = true;
    console->last = now;
}
