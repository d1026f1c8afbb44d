/* Gathers a command's options, and runs it or says what is wrong with them. */
#ifndef TOOLS_CLI_INVOKE_H
#define TOOLS_CLI_INVOKE_H

#include "tools/cli/cli.h"

/* `arguments` follow the command's name and end with null. */
cli_status cli_invoke(const cli_command *command, char *const *arguments);

#endif
