/* truewake manual: the man page, from the tables of commands and options. */
#include "tools/cli/options.h"

#include <stdio.h>

static const char head[] = ".TH TRUEWAKE 1\n"
                           ".SH NAME\n"
                           "truewake \\- a deterministic multiplayer server for boat games\n"
                           ".SH SYNOPSIS\n"
                           ".B truewake\n"
                           ".I command\n"
                           ".RI [ options ]\n"
                           ".SH DESCRIPTION\n"
                           "Serves, records and verifies matches, and checks and imports levels.\n"
                           "Results go to standard output, and logs and errors to standard error.\n"
                           ".SH COMMANDS\n";

static const char tail[] = ".SH ENVIRONMENT\n"
                           ".TP\n"
                           ".BI TRUEWAKE_ OPTION\n"
                           "Any option of serve, such as TRUEWAKE_MAX_PLAYERS.\n"
                           "The command line comes before these, and \\-\\-config after.\n"
                           ".TP\n"
                           ".B TRUEWAKE_SIMD\n"
                           "Forces a code path: scalar or avx2.\n"
                           ".TP\n"
                           ".B AGONES_SDK_HTTP_PORT\n"
                           "Has serve report to the Agones sidecar on that port.\n"
                           ".SH EXIT STATUS\n"
                           "0 for success, 1 if a check failed, 2 for bad usage or bad input,\n"
                           "and 3 if serve cannot have its port or address now.\n"
                           ".SH SEE ALSO\n"
                           "The manual, in share/doc/truewake under the prefix of installation.\n";

static void put_text(const char *text) {
    for (; *text != '\0'; text++) {
        if (*text == '-' || *text == '\\') {
            fputs(*text == '-' ? "\\-" : "\\e", stdout);
        } else {
            putchar(*text);
        }
    }
}

static void put_between(const char *before, const char *text, const char *after) {
    if (text != NULL) {
        fputs(before, stdout);
        put_text(text);
        fputs(after, stdout);
    }
}

static void put_command(const cli_command *command) {
    put_between(".SS ", command->name, "\n");
    put_between("\\&", command->summary, ".\n");
    for (size_t i = 0; option_at(command, i) != NULL; i++) {
        const cli_option *option = option_at(command, i);
        fputs(".TP\n", stdout);
        put_between("\\fB", option->alias, "\\fR, ");
        put_between(option_is_operand(option) ? "\\fI" : "\\fB", option->name, "\\fR");
        put_between(" \\fI", option->value, "\\fR");
        put_between("\n\\&", option->help, option->required ? ".\nRequired.\n" : ".\n");
        put_between("The default is ", option->fallback, ".\n");
    }
}

static cli_status run(const cli_context *context, const void *settings) {
    (void)context;
    (void)settings;
    fputs(head, stdout);
    for (const cli_command *const *command = cli_commands; *command != NULL; command++) {
        put_command(*command);
    }
    fputs(tail, stdout);
    return CLI_OK;
}

const cli_command cli_manual = {.name = "manual", .summary = "Print the man page", .run = run};
