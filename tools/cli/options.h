/* Reads a command's arguments into its settings. */
#ifndef TOOLS_CLI_OPTIONS_H
#define TOOLS_CLI_OPTIONS_H

#include "tools/cli/cli.h"

static inline bool option_is_operand(const cli_option *option) {
    return option->name[0] != '-';
}

/* `arguments` follow the command's name and end with null. `settings` must start zeroed. A
 * problem's path is the option at fault. */
bool options_parse(const cli_command *command, char *const *arguments, cli_context *context,
                   void *settings, sim_problem *problem);

/* Frees what parsing took, whether or not it succeeded. */
void options_free(const cli_command *command, void *settings);

#endif
