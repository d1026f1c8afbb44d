#include "tools/cli/options.h"

#include "levels/text/suggest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* clang-format off */
static const cli_option common_options[COMMON_OPTION_COUNT] = {
    {"--json", NULL, "Print one JSON object per line", CLI_INTO(cli_context, json)},
    {"--config", "FILE", "Take options from a JSON file", CLI_INTO(cli_context, config), .guards = true},
};
/* clang-format on */

const cli_option *option_at(const cli_command *command, size_t index) {
    if (index < command->option_count) {
        return &command->options[index];
    }
    index -= command->option_count;
    return index < (command->configurable ? COMMON_OPTION_COUNT : 1) ? &common_options[index]
                                                                     : NULL;
}

void options_init(option_set *set, const cli_command *command, cli_context *context,
                  void *settings) {
    context->options = set;
    for (set->count = 0; option_at(command, set->count); set->count++) {
        const cli_option *option = option_at(command, set->count);
        char *holder = set->count < command->option_count ? settings : (void *)context;
        set->slots[set->count] = (option_slot){option, .setting = holder + option->offset};
    }
}

/* ---- Values ---- */

static bool read_flag(const cli_option *option, const char *text, bool *flag,
                      sim_problem *problem) {
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *flag = i % 2 == 1;
            return true;
        }
    }
    return problem_set(problem, option->name, "must be true or false, not \"%s\"", text);
}

static bool read_number(const cli_option *option, const char *text, double *number,
                        sim_problem *problem) {
    const bool whole = option->kind == CLI_WHOLE;
    char *end = NULL;
    *number = strtod(text, &end);
    if (*end != '\0' || isnan(*number) || (whole && *number != floor(*number))) {
        return problem_set(problem, option->name, "must be a %snumber, not \"%s\"",
                           whole ? "whole " : "", text);
    }
    if (*number < option->min || *number > option->max) {
        return problem_set(problem, option->name, "must be from %.16g to %.16g, not %s",
                           option->min, option->max, text);
    }
    return true;
}

static bool append(cli_list *list, const char *text, sim_problem *problem) {
    const char **items = realloc(list->items, (list->count + 1) * sizeof *items);
    if (!items) {
        return problem_set(problem, "", "out of memory");
    }
    items[list->count++] = text;
    list->items = items;
    return true;
}

bool option_store(option_slot *slot, const char *text, sim_problem *problem) {
    const cli_option *option = slot->option;
    slot->given = true;
    if (option->kind == CLI_FLAG) {
        return read_flag(option, text ? text : "true", slot->setting, problem);
    }
    if (!text || !*text) {
        return problem_set(problem, option->name, "needs a value");
    }
    if (option->kind == CLI_LIST) {
        return append(slot->setting, text, problem);
    }
    if (option->kind == CLI_TEXT) {
        *(const char **)slot->setting = text;
        return true;
    }
    double number = 0;
    if (!read_number(option, text, &number, problem)) {
        return false;
    }
    if (option->kind == CLI_WHOLE) {
        *(int64_t *)slot->setting = (int64_t)number;
    } else {
        *(double *)slot->setting = number;
    }
    return true;
}

/* ---- Arguments ---- */

/* A negative number or axis is a value, and so is a lone dash. */
static bool looks_like_option(const char *argument) {
    return argument[0] == '-' && !strchr("0123456789.", argument[1]) &&
           !(strchr("xyzXYZ", argument[1]) && argument[2] == '\0');
}

static bool take_operand(option_set *set, const char *argument, sim_problem *problem) {
    for (option_slot *slot = set->slots; slot < set->slots + set->count; slot++) {
        if (option_is_operand(slot->option) && (!slot->given || slot->option->kind == CLI_LIST)) {
            return option_store(slot, argument, problem);
        }
    }
    return problem_set(problem, "", "unexpected argument \"%s\"", argument);
}

static option_slot *find_option(option_set *set, const char *name, sim_problem *problem) {
    suggestion guess = {.typed = name};
    suggest_offer(&guess, "--help");
    for (option_slot *slot = set->slots; slot < set->slots + set->count; slot++) {
        const cli_option *option = slot->option;
        if (strcmp(name, option->name) == 0 || (option->alias && !strcmp(name, option->alias))) {
            return slot;
        }
        if (!option_is_operand(option)) {
            suggest_offer(&guess, option->name);
        }
    }
    problem_set(problem, "", "no option \"%s\"%s", name, suggest_hint(&guess));
    return NULL;
}

/* Moves `*rest` past the option's value, if that is an argument of its own. */
static bool take_option(option_set *set, const char *argument, char *const **rest,
                        sim_problem *problem) {
    char name[NAME_CAPACITY] = "";
    const size_t length = strcspn(argument, "=");
    memcpy(name, argument, length < sizeof name ? length : sizeof name - 1);
    option_slot *slot = find_option(set, name, problem);
    if (!slot) {
        return false;
    }
    const char *value = argument[length] == '=' ? argument + length + 1 : NULL;
    if (!value && slot->option->kind != CLI_FLAG && **rest && !looks_like_option(**rest)) {
        value = *(*rest)++;
    }
    return option_store(slot, value, problem);
}

bool options_read_arguments(option_set *set, char *const *arguments, sim_problem *problem) {
    bool only_operands = false;
    bool ok = true;
    while (ok && *arguments) {
        const char *argument = *arguments++;
        if (only_operands || !looks_like_option(argument)) {
            ok = take_operand(set, argument, problem);
        } else if (strcmp(argument, "--") == 0) {
            only_operands = true;
        } else {
            ok = take_option(set, argument, &arguments, problem);
        }
    }
    return ok;
}

bool options_finish(option_set *set, sim_problem *problem) {
    for (option_slot *slot = set->slots; slot < set->slots + set->count; slot++) {
        const cli_option *option = slot->option;
        if (!slot->given && option->required) {
            return problem_set(problem, "", "%s is missing", option->name);
        }
        slot->fell_back = !slot->given;
        if (!slot->given && option->fallback && !option_store(slot, option->fallback, problem)) {
            return false;
        }
    }
    return true;
}

/* ---- Options that depend on others ---- */

/* A flag that is given as false is not in use. */
static bool is_in_use(const option_slot *slot) {
    return !slot->fell_back && (slot->option->kind != CLI_FLAG || *(const bool *)slot->setting);
}

static bool any_is_in_use(const option_set *set, const char *names) {
    while (*names) {
        const size_t length = strcspn(names, " ");
        for (const option_slot *slot = set->slots; slot < set->slots + set->count; slot++) {
            const char *name = slot->option->name;
            if (strncmp(name, names, length) == 0 && name[length] == '\0' && is_in_use(slot)) {
                return true;
            }
        }
        names += length + (names[length] == ' ');
    }
    return false;
}

bool options_check_together(const option_set *set, level_report *errors, level_report *warnings) {
    bool ok = true;
    for (const option_slot *slot = set->slots; slot < set->slots + set->count; slot++) {
        const cli_option *option = slot->option;
        if (!is_in_use(slot)) {
            continue;
        }
        if (option->needs && !any_is_in_use(set, option->needs)) {
            ok = report_add(errors, "", option->name, "needs %s", option->needs);
        } else if (option->void_with && any_is_in_use(set, option->void_with)) {
            report_add(warnings, "warning", option->name, "has no effect with %s",
                       option->void_with);
        } else if (option->void_without && !any_is_in_use(set, option->void_without)) {
            report_add(warnings, "warning", option->name, "has no effect without %s",
                       option->void_without);
        }
    }
    return ok;
}

bool cli_was_given(const cli_context *context, const void *setting) {
    for (size_t i = 0; i < context->options->count; i++) {
        if (context->options->slots[i].setting == setting) {
            return !context->options->slots[i].fell_back;
        }
    }
    return false;
}

void options_free(option_set *set) {
    for (option_slot *slot = set->slots; slot < set->slots + set->count; slot++) {
        free(slot->owned);
        if (slot->option->kind == CLI_LIST) {
            free(((cli_list *)slot->setting)->items);
        }
    }
}
