/* truewake completion: a script for bash, from the tables of commands and options. */
#include "levels/stock/stock.h"
#include "tools/cli/help.h"
#include "tools/cli/options.h"

#include <string.h>

static const char head[] = "_truewake() {\n"
                           "    local word=${COMP_WORDS[COMP_CWORD]} options= operands=\n"
                           "    case \"${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n";

/* With nothing to offer, bash falls back on the names of files. */
static const char tail[] =
    "    esac\n"
    "    [[ $word == -* ]] && operands=$options\n"
    "    [[ $word != -* && ${COMP_WORDS[COMP_CWORD-1]} == -* ]] && operands=\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$operands\" -- \"$word\" | uniq)\n"
    "}\n"
    "complete -o default -F _truewake truewake\n";

static void put_next_words(const char *group) {
    for (const cli_command *const *command = cli_commands; *command != NULL; command++) {
        const char *word = group != NULL ? help_word_after(*command, group) : (*command)->name;
        if (word != NULL) {
            printf(" %.*s", (int)strcspn(word, " "), word);
        }
    }
}

static void put_stock_levels(void) {
    char name[NAME_CAPACITY];
    for (const stock_file *file = stock_files; file->path != NULL; file++) {
        if (stock_name(file, STOCK_LEVELS, name)) {
            printf(" %s", name);
        }
    }
}

static void put_command(const cli_command *command) {
    printf("    '%s '*) options='--help", command->name);
    bool takes_level = false;
    for (size_t i = 0; option_at(command, i) != NULL; i++) {
        const cli_option *option = option_at(command, i);
        takes_level |= strcmp(option->name, "LEVEL") == 0;
        if (!option_is_operand(option)) {
            printf(" %s", option->name);
        }
    }
    printf("' operands='");
    put_next_words(command->name);
    if (takes_level) {
        put_stock_levels();
    }
    printf("' ;;\n");
}

static cli_status run(const cli_context *context, const void *settings) {
    (void)context;
    (void)settings;
    fputs(head, stdout);
    for (const cli_command *const *command = cli_commands; *command != NULL; command++) {
        put_command(*command);
    }
    char group[NAME_CAPACITY] = "";
    for (const cli_command *const *command = cli_commands; *command != NULL; command++) {
        const char *name = (*command)->name;
        if (strchr(name, ' ') != NULL && help_word_after(*command, group) == NULL) {
            snprintf(group, sizeof group, "%.*s", (int)strcspn(name, " "), name);
            printf("    '%s ') operands='", group);
            put_next_words(group);
            printf("' ;;\n");
        }
    }
    printf("    ' ' | 'help ') options='--help --version' operands='help");
    put_next_words(NULL);
    printf("' ;;\n%s", tail);
    return CLI_OK;
}

const cli_command cli_completion = {
    .name = "completion", .summary = "Print a script that completes commands in bash", .run = run};
