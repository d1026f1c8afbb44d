#include "tools/cli/cli.h"

/* clang-format off */
#define CLI_COMMANDS(X) \
    /* One row for each: X(cli_serve) */
/* clang-format on */

#define DECLARE(command) extern const cli_command command;
#define ADDRESS(command) &(command),

CLI_COMMANDS(DECLARE)

const cli_command *const cli_commands[] = {CLI_COMMANDS(ADDRESS) NULL};
