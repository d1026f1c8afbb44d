/* Options from the environment and from a JSON file, for a command that is `configurable`.
 *
 * Both follow from the table of options. --max-players is the variable TRUEWAKE_MAX_PLAYERS and the
 * key "max_players". In a file, a FILE, a DIR or a LEVEL starts from that file's folder. */
#ifndef TOOLS_CLI_CONFIG_H
#define TOOLS_CLI_CONFIG_H

#include "levels/file/report.h"
#include "tools/cli/options.h"

typedef struct config_name {
    char text[NAME_CAPACITY];
} config_name;

/* Empty for an option that a file cannot give. */
config_name config_key(const cli_option *option);

/* Each fills in only what has not been given, and reports all that it finds wrong. */
bool config_read_environment(option_set *set, level_report *errors, level_report *warnings);
bool config_read_file(option_set *set, const char *path, level_report *errors);

#endif
