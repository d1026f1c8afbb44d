/* The `truewake` executable: finds the command, reads its options and runs it. */
#include "levels/text/suggest.h"
#include "sim/step/physics.h"
#include "tools/cli/help.h"
#include "tools/cli/invoke.h"
#include "tools/cli/print.h"
#include "tools/cli/system.h"

#include <string.h>

#define TRUEWAKE_VERSION "0.1.0"

static bool asks_for_help(char *const *arguments) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        if (strcmp(*arguments, "--help") == 0 || strcmp(*arguments, "-h") == 0) {
            return true;
        }
    }
    return false;
}

/* Moves `*arguments` past the command's name, if they start with one. */
static const cli_command *take_command(char *const **arguments) {
    char *const *words = *arguments;
    for (const cli_command *const *command = cli_commands; *command; command++) {
        const char *second = help_word_after(*command, words[0]);
        if (second && (!*second || (words[1] && strcmp(second, words[1]) == 0))) {
            *arguments += *second ? 2 : 1;
            return *command;
        }
    }
    return NULL;
}

static bool is_group(const char *word) {
    for (const cli_command *const *command = cli_commands; *command; command++) {
        if (help_word_after(*command, word)) {
            return true;
        }
    }
    return false;
}

static cli_status refuse_command(char *const *words) {
    char pair[2 * NAME_CAPACITY];
    (void)snprintf(pair, sizeof pair, "%s%s%s", words[0], words[1] ? " " : "",
                   words[1] ? words[1] : "");
    suggestion one_word = {.typed = words[0]};
    suggestion two_words = {.typed = pair};
    for (const cli_command *const *command = cli_commands; *command; command++) {
        suggest_offer(&one_word, (*command)->name);
        suggest_offer(&two_words, (*command)->name);
    }
    const bool group = is_group(words[0]);
    suggestion *guess = group || (two_words.found && !one_word.found) ? &two_words : &one_word;
    if (words[1] || !group) {
        print_error("no command \"%s\"%s", guess->typed, suggest_hint(guess));
    }
    help_list_commands(stderr, group ? words[0] : NULL);
    return CLI_BAD_INPUT;
}

static cli_status dispatch(char *const *arguments) {
    if (!arguments[0]) {
        help_list_commands(stderr, NULL);
        return CLI_BAD_INPUT;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        print_line(stdout, "truewake %s (physics %u)", TRUEWAKE_VERSION, physics_newest());
        return CLI_OK;
    }
    const bool help_first = strcmp(arguments[0], "help") == 0;
    const bool help = help_first || asks_for_help(arguments);
    arguments += help_first && arguments[1];
    const cli_command *command = take_command(&arguments);
    if (command && command->absence) {
        return print_error("%s: %s", command->name, command->absence);
    }
    if (!help) {
        return command ? cli_invoke(command, arguments) : refuse_command(arguments);
    }
    if (command) {
        help_print_command(stdout, command);
    } else {
        help_list_commands(stdout, is_group(arguments[0]) ? arguments[0] : NULL);
    }
    return CLI_OK;
}

int main(int argc, char **argv) {
    char **arguments = system_start(argv);
    const cli_status status =
        arguments ? dispatch(arguments + (argc > 0)) : print_error("out of memory");
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return print_error("cannot write to standard output");
    }
    return status;
}
