/* What a command of the `truewake` executable is made of.
 *
 * A command declares a struct of settings and a table of options over it. The table drives parsing,
 * range errors and help. To add a command, define a cli_command and list it in commands.c. */
#ifndef TOOLS_CLI_CLI_H
#define TOOLS_CLI_CLI_H

#include "sim/step/step.h"

#include <stddef.h>

typedef enum cli_status {
    CLI_OK = 0,
    CLI_CHECK_FAILED = 1,
    CLI_BAD_INPUT = 2,
    CLI_TRY_LATER = 3,
} cli_status;

typedef enum cli_kind {
    CLI_FLAG,   /* bool */
    CLI_WHOLE,  /* int64_t */
    CLI_NUMBER, /* double */
    CLI_TEXT,   /* const char *, never empty */
    CLI_LIST,   /* cli_list: the last operand, which takes all that are left */
} cli_kind;

typedef struct cli_list {
    const char **items;
    size_t count;
} cli_list;

/* A setting that is not given and has no fallback stays zero. */
typedef struct cli_option {
    const char *name;  /* "--port" is an option; "LEVEL" is an operand, filled in table order. */
    const char *value; /* What help calls an option's value: "FILE". */
    const char *help;
    cli_kind kind;
    bool required;
    bool guards; /* An empty variable is an error, since to go without would lower a guard. */
    size_t offset;
    double min, max;      /* Of numbers. Whole ones must lie within 2^53. */
    const char *fallback; /* As a user would type it. */
    const char *alias;    /* "-o" */

    /* Each names another option, or several: "--bind or --limit-loopback". */
    const char *needs;        /* Without that one, this option is an error. */
    const char *void_without; /* And with these two, a warning. */
    const char *void_with;
} cli_option;

/* Fills in `kind` and `offset` from a member of the settings:
 *
 *   {"--port", "N", "UDP port", CLI_INTO(serve_settings, port), .max = 65535, .fallback = "7777"}
 */
/* clang-format off */
#define CLI_INTO(type, member)                \
    .kind = _Generic(((type *)0)->member,     \
                     bool: CLI_FLAG,          \
                     int64_t: CLI_WHOLE,      \
                     double: CLI_NUMBER,      \
                     cli_list: CLI_LIST,      \
                     const char *: CLI_TEXT), \
    .offset = offsetof(type, member)
/* clang-format on */

/* What every command is given. */
typedef struct cli_context {
    bool json;          /* --json */
    const char *config; /* --config */
    sim_path path;      /* TRUEWAKE_SIMD */
    const struct option_set *options;
    const struct level_report *warnings; /* About the options, for a command that `logs`. */
} cli_context;

/* Whether a member of the settings has its value from the user, and not from its fallback. */
bool cli_was_given(const cli_context *context, const void *setting);

enum {
    CLI_MAX_OPTIONS = 64
};

typedef struct cli_command {
    const char *name; /* One word, or two for a sub-command: "level check". */
    const char *summary;
    const cli_option *options;
    size_t option_count;
    size_t settings_size;
    cli_status (*run)(const cli_context *context, const void *settings);
    bool configurable; /* Its options also come from the environment and a file: see config.h. */
    bool logs; /* It puts the context's warnings in a log of its own, so they are not printed. */
    const char
        *absence; /* Why this system goes without it. It then has only a name and a summary. */
} cli_command;

#define CLI_OPTIONS(type, table)                                         \
    .options = (table), .option_count = sizeof(table) / sizeof *(table), \
    .settings_size = sizeof(type)

/* Every command, in the order of the help. Ends with null. */
extern const cli_command *const cli_commands[];

#endif
