/* truewake replay verify */
#include "tools/cli/print.h"
#include "tools/cli/replay/common.h"
#include "tools/cli/replay/mismatch.h"
#include "tools/cli/replay/progress.h"

#include <inttypes.h>

typedef struct verify_settings {
    cli_list files;
} verify_settings;

static const cli_option options[] = {
    {"FILE...", NULL, "One recording or more", CLI_INTO(verify_settings, files), .required = true},
};

static void print_json(const twr_replay *replay, const difference_list *differences) {
    json_line line = json_line_begin(stdout);
    json_put_text(&line, "file", replay->file);
    json_put_flag(&line, "ok", twr_replay_holds(replay));
    if (replay->begun) {
        json_put_whole(&line, "tick", (int64_t)replay->tick);
        json_put_hash(&line, "hash", replay->hash);
    } else {
        json_put_null(&line, "tick");
        json_put_null(&line, "hash");
    }
    json_put_flag(&line, "truncated", replay->status == TWR_TRUNCATED);
    if (replay->status == TWR_MISMATCH) {
        json_put_whole(&line, "first_bad_tick", (int64_t)world_tick(replay->world));
        mismatch_put(&line, replay, differences);
    }
    if (!twr_replay_holds(replay)) {
        json_put_text(&line, "error", replay->problem.message);
    }
    json_line_end(&line);
}

static void print_for_people(const twr_replay *replay, const difference_list *differences) {
    if (replay->begun) {
        print_line(stdout, "%s: %s to tick %" PRIu64 ", hash %016" PRIx64 "%s", replay->file,
                   twr_replay_holds(replay) ? "ok" : "FAILED; it holds only", replay->tick,
                   replay->hash,
                   replay->status == TWR_TRUNCATED ? " (truncated: it was never closed)" : "");
    }
    if (replay->status == TWR_MISMATCH) {
        mismatch_print(replay, differences);
    }
    fflush(stdout);
}

static cli_status verify(const cli_context *context, const char *file) {
    twr_replay replay;
    twr_replay_open_file(&replay, file, context->path);
    replay_progress progress = progress_begin(&replay);
    while (twr_replay_step(&replay)) {
        progress_update(&progress);
    }
    progress_end(&progress);

    const cli_status status = replay_conclude(&replay);
    difference_list differences = {0};
    if (replay.status == TWR_MISMATCH) {
        mismatch_find(&replay, &differences);
    }
    (context->json ? print_json : print_for_people)(&replay, &differences);
    twr_replay_close(&replay);
    return status;
}

static cli_status run(const cli_context *context, const void *given) {
    const cli_list *files = &((const verify_settings *)given)->files;
    cli_status worst = CLI_OK;
    size_t passed = 0;
    for (size_t i = 0; i < files->count; i++) {
        const cli_status status = verify(context, files->items[i]);
        worst = status > worst ? status : worst;
        passed += status == CLI_OK;
    }
    if (files->count > 1 && !context->json) {
        print_line(stdout, "%zu of %zu recordings are ok.", passed, files->count);
    }
    return worst;
}

const cli_command cli_replay_verify = {
    .name = "replay verify",
    .summary = "Run recordings again, and check every tick against its hash",
    CLI_OPTIONS(verify_settings, options),
    .run = run,
};
