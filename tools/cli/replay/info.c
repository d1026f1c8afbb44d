/* truewake replay info: what a file holds, found without simulating it. */
#include "net/record/entry.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"
#include "tools/cli/replay/common.h"

#include <inttypes.h>

typedef struct info_settings {
    const char *file;
} info_settings;

static const cli_option options[] = {
    {"FILE", NULL, "A recording", CLI_INTO(info_settings, file), .required = true},
};

typedef struct contents {
    uint64_t tick, hash; /* The last. */
    uint64_t keyframes, inputs;
    uint64_t commands[COMMAND_TYPE_COUNT];
    uint64_t bytes, level_bytes;
} contents;

static void count_entry(void *context, const twr_entry *entry) {
    contents *found = context;
    if (entry->kind == TWR_ENTRY_STEP) {
        found->tick++;
        found->hash = entry->hash;
    } else if (entry->kind == TWR_ENTRY_COMMAND) {
        found->commands[entry->command->type]++;
    } else {
        found->inputs++;
    }
}

static double seconds_of(const twr_replay *replay, const contents *found) {
    return (double)(found->tick - replay->first_tick) / level_tick_rate(replay->level);
}

static void print_json(const twr_replay *replay, const contents *found) {
    const level_desc *level = level_describe(replay->level);
    json_line line = json_line_begin(stdout);
    json_put_flag(&line, "ok", twr_replay_holds(replay));
    json_put_whole(&line, "format", replay->format);
    json_put_whole(&line, "physics", level->physics);
    json_put_text(&line, "level", level->name);
    json_put_whole(&line, "tick_rate", level->tick_rate);
    json_put_whole(&line, "first_tick", (int64_t)replay->first_tick);
    json_put_whole(&line, "last_tick", (int64_t)found->tick);
    json_put_number(&line, "seconds", seconds_of(replay, found));
    json_put_hash(&line, "hash", found->hash);
    json_put_flag(&line, "truncated", replay->status == TWR_TRUNCATED);
    json_put_whole(&line, "boats", world_count(replay->world, ENTITY_BOAT));
    json_put_whole(&line, "people", world_count(replay->world, ENTITY_PERSON));
    json_put_whole(&line, "keyframes", (int64_t)found->keyframes);
    json_put_whole(&line, "inputs", (int64_t)found->inputs);
    json_open_object(&line, "commands");
    for (command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        if (found->commands[type] > 0) {
            json_put_whole(&line, command_info_of(type)->name, (int64_t)found->commands[type]);
        }
    }
    json_close_object(&line);
    json_put_whole(&line, "bytes", (int64_t)found->bytes);
    json_put_whole(&line, "level_bytes", (int64_t)found->level_bytes);
    json_line_end(&line);
}

static void print_for_people(const twr_replay *replay, const contents *found) {
    const level_desc *level = level_describe(replay->level);
    print_line(stdout, "Level      \"%s\", at %" PRId64 " ticks a second", level->name,
               level->tick_rate);
    print_line(stdout, "Versions   format %" PRIu32 ", physics %" PRId64, replay->format,
               level->physics);
    print_line(stdout, "Ticks      %" PRIu64 " to %" PRIu64 " (%.1f s), with %" PRIu64 " keyframes",
               replay->first_tick, found->tick, seconds_of(replay, found), found->keyframes);
    print_line(stdout, "Start      %" PRIu32 " boats and %" PRIu32 " people",
               world_count(replay->world, ENTITY_BOAT), world_count(replay->world, ENTITY_PERSON));
    print_line(stdout, "End        hash %016" PRIx64 ", %s", found->hash,
               replay->status == TWR_ENDED       ? "closed"
               : replay->status == TWR_TRUNCATED ? "truncated: it was never closed"
                                                 : "and the rest is unreadable");
    print_text(stdout, "Changes    %" PRIu64 " inputs", found->inputs);
    for (command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        if (found->commands[type] > 0) {
            print_text(stdout, ", %" PRIu64 " %s", found->commands[type],
                       command_info_of(type)->name);
        }
    }
    print_break(stdout);
    print_line(stdout, "Size       %.1f kB, of which the level is %.1f kB",
               (double)found->bytes / 1e3, (double)found->level_bytes / 1e3);
}

static cli_status run(const cli_context *context, const void *given) {
    twr_replay replay;
    if (twr_replay_open_file(&replay, ((const info_settings *)given)->file, context->path)) {
        contents found = {
            .tick = replay.tick, .hash = replay.hash, .level_bytes = replay.first_offset};
        found.keyframes = 1 + twr_replay_skim(&replay, count_entry, &found);
        found.bytes = twr_reader_next_offset(replay.reader);
        (context->json ? print_json : print_for_people)(&replay, &found);
    }
    const cli_status status = replay_conclude(&replay);
    twr_replay_close(&replay);
    return status;
}

const cli_command cli_replay_info = {
    .name = "replay info",
    .summary = "Say what a recording holds, without running it",
    CLI_OPTIONS(info_settings, options),
    .run = run,
};
