#include "tools/cli/options.h"

#include "levels/text/suggest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct parser {
    const cli_command *command;
    char *const *next;
    void *settings;
    sim_problem *problem;
    bool seen[CLI_MAX_OPTIONS];
} parser;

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

static bool store(parser *p, const cli_option *option, const char *text) {
    void *setting = (char *)p->settings + option->offset;
    p->seen[option - p->command->options] = true;
    if (option->kind == CLI_FLAG) {
        *(bool *)setting = true;
        return !text || problem_set(p->problem, option->name, "takes no value");
    }
    if (!text || !*text) {
        return problem_set(p->problem, option->name, "needs a value");
    }
    if (option->kind == CLI_LIST) {
        return append(setting, text, p->problem);
    }
    if (option->kind == CLI_TEXT) {
        *(const char **)setting = text;
        return true;
    }
    double number = 0;
    if (!read_number(option, text, &number, p->problem)) {
        return false;
    }
    if (option->kind == CLI_WHOLE) {
        *(int64_t *)setting = (int64_t)number;
    } else {
        *(double *)setting = number;
    }
    return true;
}

/* A negative number is a value, and so is a lone dash. */
static bool looks_like_option(const char *argument) {
    return argument[0] == '-' && !strchr("0123456789.", argument[1]);
}

static bool take_operand(parser *p, const char *argument) {
    for (size_t i = 0; i < p->command->option_count; i++) {
        const cli_option *option = &p->command->options[i];
        if (option_is_operand(option) && (!p->seen[i] || option->kind == CLI_LIST)) {
            return store(p, option, argument);
        }
    }
    return problem_set(p->problem, "", "unexpected argument \"%s\"", argument);
}

static const cli_option *find_option(const parser *p, const char *name) {
    suggestion guess = {.typed = name};
    suggest_offer(&guess, "--json");
    suggest_offer(&guess, "--help");
    for (size_t i = 0; i < p->command->option_count; i++) {
        const cli_option *option = &p->command->options[i];
        if (strcmp(name, option->name) == 0 || (option->alias && !strcmp(name, option->alias))) {
            return option;
        }
        if (!option_is_operand(option)) {
            suggest_offer(&guess, option->name);
        }
    }
    if (strcmp(name, "--json") == 0) {
        problem_set(p->problem, name, "takes no value");
    } else {
        problem_set(p->problem, "", "no option \"%s\"%s", name, suggest_hint(&guess));
    }
    return NULL;
}

static bool take_option(parser *p, const char *argument) {
    char name[NAME_CAPACITY] = "";
    const size_t length = strcspn(argument, "=");
    memcpy(name, argument, length < sizeof name ? length : sizeof name - 1);
    const cli_option *option = find_option(p, name);
    if (!option) {
        return false;
    }
    const char *value = argument[length] == '=' ? argument + length + 1 : NULL;
    if (!value && option->kind != CLI_FLAG && *p->next && !looks_like_option(*p->next)) {
        value = *p->next++;
    }
    return store(p, option, value);
}

static bool fill_in_the_rest(parser *p) {
    for (size_t i = 0; i < p->command->option_count; i++) {
        const cli_option *option = &p->command->options[i];
        if (!p->seen[i] && option->required) {
            return problem_set(p->problem, "", "%s is missing", option->name);
        }
        if (!p->seen[i] && option->fallback && !store(p, option, option->fallback)) {
            return false;
        }
    }
    return true;
}

bool options_parse(const cli_command *command, char *const *arguments, cli_context *context,
                   void *settings, sim_problem *problem) {
    parser p = {.command = command, .next = arguments, .settings = settings, .problem = problem};
    bool only_operands = false;
    bool ok = true;
    while (ok && *p.next) {
        const char *argument = *p.next++;
        if (only_operands || !looks_like_option(argument)) {
            ok = take_operand(&p, argument);
        } else if (strcmp(argument, "--") == 0) {
            only_operands = true;
        } else if (strcmp(argument, "--json") == 0) {
            context->json = true;
        } else {
            ok = take_option(&p, argument);
        }
    }
    return ok && fill_in_the_rest(&p);
}

void options_free(const cli_command *command, void *settings) {
    for (size_t i = 0; i < command->option_count; i++) {
        if (command->options[i].kind == CLI_LIST) {
            free(((cli_list *)((char *)settings + command->options[i].offset))->items);
        }
    }
}
