/* Reads a command's arguments into its settings. */
#ifndef TOOLS_CLI_OPTIONS_H
#define TOOLS_CLI_OPTIONS_H

#include "levels/file/report.h"
#include "tools/cli/cli.h"

enum {
    COMMON_OPTION_COUNT = 2
};

typedef struct option_slot {
    const cli_option *option;
    void *setting;
    bool given;
    bool fell_back;
    char *owned; /* Its text, if that came from a file. */
} option_slot;

/* A command's own options, then those that go into its context. */
typedef struct option_set {
    option_slot slots[CLI_MAX_OPTIONS + COMMON_OPTION_COUNT];
    size_t count;
} option_set;

static inline bool option_is_operand(const cli_option *option) {
    return option->name[0] != '-';
}

/* A command's options in the order of its help, and null past the last. */
const cli_option *option_at(const cli_command *command, size_t index);

/* Gives a slot its value, as a user would type it. The text must outlive the settings. A problem's
 * path is the option at fault, here and below. */
bool option_store(option_slot *slot, const char *text, sim_problem *problem);

/* `settings` must start zeroed. */
void options_init(option_set *set, const cli_command *command, cli_context *context,
                  void *settings);

/* `arguments` follow the command's name and end with null. */
bool options_read_arguments(option_set *set, char *const *arguments, sim_problem *problem);

/* Gives the rest their fallbacks, and misses any that are required. */
bool options_finish(option_set *set, sim_problem *problem);

/* After that: reports each option that lacks another, or has no effect. */
bool options_check_together(const option_set *set, level_report *errors, level_report *warnings);

void options_free(option_set *set);

#endif
