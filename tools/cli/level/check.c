/* `truewake level check`: compiles a level and says what is wrong with it. */
#include "levels/load.h"
#include "tools/cli/level/summary.h"
#include "tools/cli/print.h"

typedef struct check_settings {
    const char *level;
} check_settings;

static const cli_option options[] = {
    {"LEVEL", NULL, "A level's file, or a stock level's name", CLI_INTO(check_settings, level),
     .fallback = DEFAULT_LEVEL},
};

static cli_status check(const cli_context *context, const void *given_settings) {
    const check_settings *settings = given_settings;
    level_report errors = {0};
    level_report warnings = {0};
    sim_level *level = level_check(settings->level, &errors, &warnings);
    if (context->json) {
        json_line line = json_line_begin(stdout);
        summary_put_level(&line, level);
        summary_put_lines(&line, "errors", &errors);
        summary_put_lines(&line, "warnings", &warnings);
        json_line_end(&line);
    } else if (level) {
        const char *name = level_describe(level)->name;
        print_line(stdout, name[0] ? "%s: ok: \"%s\"" : "%s: ok%s", settings->level, name);
        summary_print_level(level);
        summary_print_lines("warning", &warnings);
    }
    if (!level) {
        return print_report(&errors);
    }
    level_destroy(level);
    return CLI_OK;
}

const cli_command cli_level_check = {"level check", "List a level's errors and warnings",
                                     CLI_OPTIONS(check_settings, options), check};
