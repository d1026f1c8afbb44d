#include "tools/cli/invoke.h"

#include "tools/cli/config.h"
#include "tools/cli/help.h"
#include "tools/cli/print.h"

#include <stdlib.h>

static bool read_configuration(const cli_context *context, option_set *set, level_report *errors,
                               level_report *warnings) {
    const bool ok = config_read_environment(set, errors, warnings);
    return (!context->config || config_read_file(set, context->config, errors)) && ok;
}

/* The first to give an option wins: the arguments, the environment, the file, its fallback. */
static bool read_options(const cli_command *command, char *const *arguments,
                         const cli_context *context, option_set *set, level_report *warnings) {
    sim_problem problem = {0};
    level_report errors = {0};
    const bool ok =
        options_read_arguments(set, arguments, &problem) &&
        (!command->configurable || read_configuration(context, set, &errors, warnings)) &&
        options_finish(set, &problem) && options_check_together(set, &errors, warnings);
    if (!ok || !command->logs) {
        print_report(warnings);
    }
    print_report(&errors);
    if (!ok && errors.count == 0) {
        print_problem(&problem);
        help_print_usage(stderr, command);
    }
    return ok;
}

cli_status cli_invoke(const cli_command *command, char *const *arguments) {
    level_report warnings = {0};
    cli_context context = {.warnings = &warnings};
    sim_problem problem = {0};
    if (!sim_path_parse(getenv("TRUEWAKE_SIMD"), &context.path, &problem)) {
        return print_error("TRUEWAKE_SIMD: %s", problem.message);
    }
    void *settings = calloc(1, command->settings_size + 1);
    if (!settings) {
        return print_error("out of memory");
    }
    option_set set;
    options_init(&set, command, &context, settings);
    const cli_status status = read_options(command, arguments, &context, &set, &warnings)
                                  ? command->run(&context, settings)
                                  : CLI_BAD_INPUT;
    options_free(&set);
    free(settings);
    return status;
}
