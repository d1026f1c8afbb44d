/* truewake replay trace */
#include "net/library/offline/replayed_game.h"
#include "tools/cli/print.h"
#include "tools/cli/replay/common.h"
#include "tools/cli/replay/csv.h"
#include "tools/cli/replay/trace_lines.h"

#include <string.h>

typedef struct trace_settings {
    const char *file;
    span_settings span;
    int64_t every;
    bool state;
    bool values;
    bool csv;
    const char *rows;
} trace_settings;

/* clang-format off */
static const cli_option options[] = {
    {"FILE", NULL, "A recording", CLI_INTO(trace_settings, file), .required = true},
    SPAN_OPTIONS(trace_settings),
    {"--every", "TICKS", "Ticks between lines", CLI_INTO(trace_settings, every), .min = 1, .max = 1e15, .fallback = "60"},
    {"--state", NULL, "Add every field that is hashed", CLI_INTO(trace_settings, state)},
    {"--values", NULL, "Add the public values that the rules keep on each boat and person", CLI_INTO(trace_settings, values)},
    {"--csv", NULL, "Write CSV in place of JSON", CLI_INTO(trace_settings, csv)},
    {"--rows", "LIST", "What the CSV has rows for: boats, or else people, ropes or events", CLI_INTO(trace_settings, rows)},
};
/* clang-format on */

/* `table` is null for JSON. False without memory. */
static bool write_line(trace_lines *lines, csv_table *table) {
    if (table == NULL) {
        trace_write_line(lines->log, stdout);
        return true;
    }
    cJSON *line = trace_lines_take(lines);
    const bool taken = line != NULL;
    csv_write_rows(table, line);
    cJSON_Delete(line);
    return taken;
}

/* The last line is for the last tick reached, even one that disagrees with the recording. */
static bool write_span(twr_replay *replay, trace_lines *lines, csv_table *table, uint64_t last_tick,
                       uint64_t every) {
    bool sound = write_line(lines, table);
    uint64_t written = world_tick(replay->world);
    while (sound && !ferror(stdout) && replay->tick < last_tick && twr_replay_step(replay)) {
        sound = trace_gather(lines->log);
        if (sound && replay->tick % every == 0) {
            sound = write_line(lines, table);
            written = replay->tick;
        }
    }
    return sound && (written == world_tick(replay->world) || write_line(lines, table));
}

/* `game` holds the values, if they are wanted. False without memory. */
static bool write_trace(const trace_settings *settings, twr_replay *replay, client_game *game,
                        csv_table *table, uint64_t last_tick) {
    if (settings->values && twr_replay_holds(replay)) {
        replayed_game_follow(game, replay);
        replayed_game_seek(game, replay, replay->tick);
    }
    trace_lines lines;
    const bool opened = trace_lines_open(&lines, replay, settings->state);
    if (opened && settings->values) {
        trace_include_values(lines.log, game);
    }
    const bool written = opened && write_span(replay, &lines, settings->csv ? table : NULL,
                                              last_tick, (uint64_t)settings->every);
    trace_lines_close(&lines);
    return written;
}

static bool is_list(const char *name) {
    return !strcmp(name, "boats") || !strcmp(name, "people") || !strcmp(name, "ropes") ||
           !strcmp(name, "events");
}

static cli_status run(const cli_context *context, const void *given) {
    const trace_settings *settings = given;
    csv_table table = {.out = stdout, .list = settings->rows != NULL ? settings->rows : "boats"};
    if (!is_list(table.list)) {
        return print_error("--rows: must be boats, people, ropes or events, not \"%s\"",
                           table.list);
    }
    if (settings->csv ? context->json : settings->rows != NULL) {
        return print_error(settings->csv ? "--csv: cannot go with --json" : "--rows: needs --csv");
    }
    twr_replay replay;
    uint64_t last_tick = 0;
    cli_status status =
        replay_open_span(&replay, settings->file, &settings->span, context, &last_tick);
    if (status == CLI_OK) {
        client_game game = {0};
        status = write_trace(settings, &replay, &game, &table, last_tick)
                     ? replay_conclude(&replay)
                     : print_error("out of memory");
        game_free(&game);
    }
    twr_replay_close(&replay);
    return status;
}

const cli_command cli_replay_trace = {
    .name = "replay trace",
    .summary = "Print a recording's states and events as JSON lines or CSV",
    CLI_OPTIONS(trace_settings, options),
    .run = run,
};
