/* truewake replay cut */
#include "net/record/recorder.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"
#include "tools/cli/replay/common.h"

#include <inttypes.h>

typedef struct cut_settings {
    const char *file;
    const char *output;
    span_settings span;
    bool unpacked;
} cut_settings;

static const cli_option options[] = {
    {"FILE", NULL, "A recording", CLI_INTO(cut_settings, file), .required = true},
    {"--output", "FILE", "The new recording", CLI_INTO(cut_settings, output), .required = true,
     .alias = "-o"},
    SPAN_OPTIONS(cut_settings),
    {"--unpacked", NULL, "Leave out compression, for a reader without zstd",
     CLI_INTO(cut_settings, unpacked)},
};

static void copy_command(void *recorder, const sim_command *command) {
    recorder_command(recorder, command);
}

static void copy_input(void *recorder, sim_id person, sim_input input) {
    recorder_input(recorder, person, input);
}

static void copy_message(void *recorder, const twr_message *message) {
    recorder_message(recorder, message->data, message->size);
}

/* Gives the last tick copied. One that disagrees keeps its recorded hash, so that the cut shows the
 * same mismatch as the whole. */
static uint64_t copy_ticks(twr_replay *replay, twr_recorder *recorder, uint64_t last_tick) {
    replay->hooks = (twr_hooks){recorder, copy_command, copy_input, copy_message};
    while (replay->tick < last_tick && twr_replay_step(replay)) {
        recorder_step_with_hash(recorder, replay->world, replay->hash);
    }
    if (world_tick(replay->world) > replay->tick) {
        recorder_step_with_hash(recorder, replay->world, replay->recorded_hash);
    }
    return world_tick(replay->world);
}

static void print_result(const char *file, uint64_t first_tick, uint64_t last_tick, bool json) {
    if (!json) {
        print_line(stdout, "%s: ticks %" PRIu64 " to %" PRIu64, file, first_tick, last_tick);
        return;
    }
    json_line line = json_line_begin(stdout);
    json_put_text(&line, "file", file);
    json_put_whole(&line, "first_tick", (int64_t)first_tick);
    json_put_whole(&line, "last_tick", (int64_t)last_tick);
    json_line_end(&line);
}

static cli_status cut(twr_replay *replay, const cut_settings *settings, uint64_t last_tick,
                      bool json) {
    const uint64_t first_tick = world_tick(replay->world);
    recorder_desc desc = {.path = settings->output,
                          .pace = RECORDER_OFFLINE,
                          .unpacked = settings->unpacked,
                          .notes.names = &replay->names};
    for (int kind = 0; kind < TWR_STATE_COUNT; kind++) {
        desc.notes.states[kind] = (twr_state_source){twr_state_copy, &replay->notes.states[kind]};
    }
    sim_problem problem;
    twr_recorder *recorder = recorder_start(&desc, replay->world, &problem);
    if (recorder == NULL) {
        return print_problem(&problem);
    }
    last_tick = replay->status == TWR_OK ? copy_ticks(replay, recorder, last_tick) : first_tick;
    if (!recorder_close(recorder, &problem)) {
        return print_problem(&problem);
    }
    print_result(settings->output, first_tick, last_tick, json);
    return replay_conclude(replay);
}

static cli_status run(const cli_context *context, const void *given) {
    const cut_settings *settings = given;
    twr_replay replay;
    uint64_t last_tick = 0;
    cli_status status =
        replay_open_span(&replay, settings->file, &settings->span, context, &last_tick);
    if (status == CLI_OK) {
        status = cut(&replay, settings, last_tick, context->json);
    }
    twr_replay_close(&replay);
    return status;
}

const cli_command cli_replay_cut = {
    .name = "replay cut",
    .summary = "Copy a stretch of a recording into a file that stands alone",
    CLI_OPTIONS(cut_settings, options),
    .run = run,
};
