/* truewake replay verify */
#include "net/record/verify.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"

#include <inttypes.h>

typedef struct verify_settings {
    const char *file;
} verify_settings;

static const cli_option options[] = {
    {"FILE", NULL, "A recording", CLI_INTO(verify_settings, file), .required = true},
};

static void print_json(const twr_verdict *verdict) {
    json_line line = json_line_begin(stdout);
    json_put_flag(&line, "ok", verdict->ok);
    if (verdict->begun) {
        json_put_whole(&line, "tick", (int64_t)verdict->tick);
        json_put_hash(&line, "hash", verdict->hash);
    } else {
        json_put_null(&line, "tick");
        json_put_null(&line, "hash");
    }
    json_put_flag(&line, "truncated", verdict->status == TWR_TRUNCATED);
    if (verdict->status == TWR_MISMATCH) {
        json_put_whole(&line, "first_bad_tick", (int64_t)verdict->first_bad_tick);
    }
    if (!verdict->ok) {
        json_put_text(&line, "error", verdict->problem.message);
    }
    json_line_end(&line);
}

static void print_for_people(const char *file, const twr_verdict *verdict) {
    if (verdict->begun) {
        print_line(stdout, "%s: %s to tick %" PRIu64 ", hash %016" PRIx64 "%s", file,
                   verdict->ok ? "ok" : "FAILED; it holds only", verdict->tick, verdict->hash,
                   verdict->status == TWR_TRUNCATED ? " (truncated: it was never closed)" : "");
    }
}

static cli_status run(const cli_context *context, const void *given) {
    const verify_settings *settings = given;
    const twr_verdict verdict = twr_verify(settings->file, context->path);
    if (!verdict.ok) {
        print_problem(&verdict.problem);
    }
    if (context->json) {
        print_json(&verdict);
    } else {
        print_for_people(settings->file, &verdict);
    }
    switch (verdict.status) {
    case TWR_FOREIGN:
    case TWR_NEWER:
    case TWR_UNREADABLE:
        return CLI_BAD_INPUT;
    default:
        return verdict.ok ? CLI_OK : CLI_CHECK_FAILED;
    }
}

const cli_command cli_replay_verify = {
    .name = "replay verify",
    .summary = "Run a recording again, and check every tick against its hash",
    CLI_OPTIONS(verify_settings, options),
    .run = run,
};
