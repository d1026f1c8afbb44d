/* `rehearse --test`: runs a Lua file that tests a game's rules. docs/testing.md is its manual. */
#ifndef TOOLS_CLI_REHEARSE_TEST_RUNNER_H
#define TOOLS_CLI_REHEARSE_TEST_RUNNER_H

#include "tools/cli/cli.h"

#include <truewake/server.h>

/* `desc` names the game. Its hooks, key and recording are the runner's to set. */
cli_status test_run_file(const char *file, const tw_server_desc *desc, bool json);

#endif
