#include "tools/cli/help.h"

#include "tools/cli/options.h"
#include "tools/cli/print.h"

#include <string.h>

const char *help_word_after(const cli_command *command, const char *group) {
    const size_t length = strcspn(command->name, " ");
    if (strlen(group) != length || strncmp(command->name, group, length) != 0) {
        return NULL;
    }
    return command->name + length + (command->name[length] == ' ');
}

void help_list_commands(FILE *out, const char *group) {
    print_line(out, "Usage: truewake COMMAND [OPTIONS]");
    print_break(out);
    for (const cli_command *const *command = cli_commands; *command; command++) {
        if (!group || help_word_after(*command, group)) {
            print_line(out, "  %-15s %s", (*command)->name, (*command)->summary);
        }
    }
    print_break(out);
    print_line(out,
               "`truewake COMMAND --help` explains one; `truewake --version` names this build.");
    print_line(out, "TRUEWAKE_SIMD=scalar or avx2 forces a code path.");
    print_line(
        out,
        "Exit status: 0 success, 1 a check failed, 2 bad usage or input, 3 cannot listen now.");
}

void help_print_usage(FILE *out, const cli_command *command) {
    print_text(out, "Usage: truewake %s", command->name);
    for (size_t i = 0; i < command->option_count; i++) {
        const cli_option *option = &command->options[i];
        if (option_is_operand(option)) {
            print_text(out, option->required ? " %s" : " [%s]", option->name);
        } else if (option->required) {
            print_text(out, " %s %s", option->name, option->value);
        }
    }
    print_line(out, " [OPTIONS]");
}

static void print_option(FILE *out, const cli_option *option) {
    char left[NAME_CAPACITY];
    (void)snprintf(left, sizeof left, "%s%s%s %s", option->alias ? option->alias : "",
                   option->alias ? ", " : "", option->name, option->value ? option->value : "");
    print_text(out, "  %-20s %s", left, option->help);
    if (option->fallback) {
        print_text(out, " (default: %s)", option->fallback);
    }
    print_break(out);
}

void help_print_command(FILE *out, const cli_command *command) {
    help_print_usage(out, command);
    print_break(out);
    print_line(out, "%s.", command->summary);
    print_break(out);
    for (size_t i = 0; option_at(command, i); i++) {
        print_option(out, option_at(command, i));
    }
    print_option(out, &(cli_option){.name = "--help", .alias = "-h", .help = "Print this"});
    if (command->configurable) {
        print_break(out);
        print_line(out, "An option that is not given here comes from a variable such as "
                        "TRUEWAKE_MAX_PLAYERS,");
        print_line(out, "or else from a key such as \"max_players\" in the --config file.");
    }
}
