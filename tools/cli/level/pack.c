/* `truewake level pack`: a level as a recording with no ticks, from which a local match can start.
 */
#include "levels/load.h"
#include "net/match/match.h"
#include "net/record/recorder.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"

typedef struct pack_settings {
    const char *level;
    const char *output;
} pack_settings;

/* clang-format off */
static const cli_option options[] = {
    {"LEVEL", NULL, "A level's file, or a stock level's name", CLI_INTO(pack_settings, level), .fallback = DEFAULT_LEVEL},
    {"--output", "FILE", "The recording to write", CLI_INTO(pack_settings, output), .required = true, .alias = "-o"},
};
/* clang-format on */

/* It holds the world with which a server would start. */
static bool write_opening(const sim_level *level, const char *file, sim_problem *problem) {
    server_match *match = match_create(&(match_desc){.level = level}, problem);
    twr_recorder *recorder =
        match != NULL ? recorder_open(file, match_world(match), RECORDER_OFFLINE, problem) : NULL;
    const bool written = recorder != NULL && recorder_close(recorder, problem);
    match_destroy(match);
    return written;
}

static cli_status pack(const cli_context *context, const void *given_settings) {
    const pack_settings *settings = given_settings;
    level_report report = {0};
    sim_level *level = level_load(settings->level, &report);
    if (level == NULL) {
        return print_report(&report);
    }
    sim_problem problem;
    const bool written = write_opening(level, settings->output, &problem);
    level_destroy(level);
    if (!written) {
        return print_problem(&problem);
    }
    if (context->json) {
        json_line line = json_line_begin(stdout);
        json_put_text(&line, "output", settings->output);
        json_line_end(&line);
    } else {
        print_line(stdout, "Wrote %s", settings->output);
    }
    return CLI_OK;
}

const cli_command cli_level_pack = {"level pack", "Compile a level into a file for offline play",
                                    CLI_OPTIONS(pack_settings, options), pack};
