/* Help, written from the tables of commands and options. */
#ifndef TOOLS_CLI_HELP_H
#define TOOLS_CLI_HELP_H

#include "tools/cli/cli.h"

#include <stdio.h>

/* Lists the commands whose first word is `group`, or all of them if it is null. */
void help_list_commands(FILE *out, const char *group);

void help_print_usage(FILE *out, const cli_command *command);
void help_print_command(FILE *out, const cli_command *command);

/* The word that follows `group` in a command's name: "" if none does, null in another group. */
const char *help_word_after(const cli_command *command, const char *group);

#endif
