#include "tools/cli/cli.h"

/* clang-format off */
#define CLI_COMMANDS(X) \
    X(cli_serve) \
    X(cli_bots) \
    X(cli_query) \
    X(cli_rehearse) \
    X(cli_run) \
    X(cli_trial) \
    X(cli_bench_network) /* The first that matches is taken. */ \
    X(cli_bench_server) \
    X(cli_bench_replay) \
    X(cli_bench_level) \
    X(cli_bench_model) \
    X(cli_bench_helm) \
    X(cli_bench_build) \
    X(cli_bench_store) \
    X(cli_bench_stalls) \
    X(cli_bench_world) \
    X(cli_bench) \
    X(cli_soak) \
    X(cli_replay_verify) \
    X(cli_replay_info) \
    X(cli_replay_trace) \
    X(cli_replay_diff) \
    X(cli_replay_cut) \
    X(cli_replay_plot) \
    X(cli_token_keygen) \
    X(cli_token_issue) \
    X(cli_level_import) \
    X(cli_level_check) \
    X(cli_level_pack) \
    X(cli_level_plot) \
    X(cli_level_probe) \
    X(cli_class_import) \
    X(cli_schema) \
    X(cli_definitions) \
    X(cli_manual) \
    X(cli_completion)
/* clang-format on */

#define DECLARE(command) extern const cli_command command;
#define ADDRESS(command) &(command),

CLI_COMMANDS(DECLARE)

const cli_command *const cli_commands[] = {CLI_COMMANDS(ADDRESS) NULL};
