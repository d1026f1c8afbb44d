#include "tools/cli/config.h"

#include "levels/json/node.h"
#include "levels/stock/stock.h"
#include "levels/text/suggest.h"
#include "tools/cli/system.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define VARIABLE_PREFIX "TRUEWAKE_"

/* Those that are no option: of the simulation, and of the example for LÖVE. */
static const char *const other_variables[] = {"TRUEWAKE_SIMD", "TRUEWAKE_LIBRARY",
                                              "TRUEWAKE_INCLUDE"};

static config_name spell(const cli_option *option, const char *prefix, int (*letter_case)(int)) {
    config_name name;
    (void)snprintf(name.text, sizeof name.text, "%s%s", prefix,
                   option->name + strspn(option->name, "-"));
    for (char *at = name.text; *at; at++) {
        *at = (char)(*at == '-' ? '_' : letter_case(*at));
    }
    return name;
}

config_name config_key(const cli_option *option) {
    const bool fits = option->kind != CLI_LIST && strcmp(option->name, "--config") != 0;
    return fits ? spell(option, "", tolower) : (config_name){""};
}

/* ---- The environment ---- */

static config_name variable_of(const cli_option *option) {
    return spell(option, VARIABLE_PREFIX, toupper);
}

static void offer_variable(suggestion *guess, config_name *meant, const char *variable) {
    const suggestion before = *guess;
    suggest_offer(guess, variable + strlen(VARIABLE_PREFIX));
    if (strcmp(before.hint, guess->hint) != 0) {
        (void)snprintf(meant->text, sizeof meant->text, "%s", variable);
    }
}

static void warn_if_unknown(const option_set *set, const char *entry, level_report *warnings) {
    char name[NAME_CAPACITY];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(entry, "="), entry);
    suggestion guess = {.typed = name + strlen(VARIABLE_PREFIX)};
    config_name meant = {""};
    for (size_t i = 0; i < set->count; i++) {
        const config_name variable = variable_of(set->slots[i].option);
        offer_variable(&guess, &meant, variable.text);
    }
    for (size_t i = 0; i < sizeof other_variables / sizeof *other_variables; i++) {
        offer_variable(&guess, &meant, other_variables[i]);
    }
    if (!guess.found) {
        report_add(warnings, "warning", name, "is ignored, since it names no option");
    } else if (strcmp(name, meant.text) != 0) {
        report_add(warnings, "warning", name, "is ignored; did you mean %s?", meant.text);
    }
}

bool config_read_environment(option_set *set, level_report *errors, level_report *warnings) {
    bool ok = true;
    for (option_slot *slot = set->slots; slot < set->slots + set->count; slot++) {
        const config_name variable = variable_of(slot->option);
        const char *text = system_variable(variable.text);
        sim_problem problem = {0};
        if (slot->given || !text) {
            continue;
        }
        if (!*text && slot->option->guards) {
            ok = report_add(errors, "", variable.text, "is empty; give it a value, or unset it");
        } else if (*text && !option_store(slot, text, &problem)) {
            ok = report_add(errors, "", variable.text, "%s", problem.message);
        }
    }
    for (char **entry = system_environment(); *entry; entry++) {
        if (strncasecmp(*entry, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) == 0) {
            warn_if_unknown(set, *entry, warnings);
        }
    }
    return ok;
}

/* ---- The file ---- */

static bool is_stock_level(const char *text) {
    char name[NAME_CAPACITY];
    for (const stock_file *file = stock_files; file->path; file++) {
        if (stock_name(file, STOCK_LEVELS, name) && strcmp(name, text) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_path(const cli_option *option, const char *text) {
    const char *what = option->value ? option->value : option->name;
    return strcmp(what, "FILE") == 0 || strcmp(what, "DIR") == 0 ||
           (strcmp(what, "LEVEL") == 0 && !is_stock_level(text));
}

/* The value as it would be typed, in the node's own memory or in `room`. Null if it is refused. */
static const char *typed_form(const json_node *node, const cli_option *option, source_path *room) {
    const cJSON *value = node->value;
    if (option->kind == CLI_FLAG) {
        const char *word = cJSON_IsTrue(value) ? "true" : "false";
        return cJSON_IsBool(value) || json_expected(node, "true or false") ? word : NULL;
    }
    if (option->kind != CLI_TEXT) {
        (void)snprintf(room->text, sizeof room->text, "%.16g", value->valuedouble);
        return cJSON_IsNumber(value) || json_expected(node, "a number") ? room->text : NULL;
    }
    if (!cJSON_IsString(value)) {
        json_expected(node, "text in quotes");
        return NULL;
    }
    if (!is_path(option, value->valuestring)) {
        return value->valuestring;
    }
    return json_read_path(node, room) ? room->text : NULL;
}

/* A value that a flag or a variable overrides is still checked, so that a file is good or bad
 * wherever it is used. */
static bool read_value(const json_node *node, option_slot *slot) {
    source_path room;
    const char *text = typed_form(node, slot->option, &room);
    if (!text) {
        return false;
    }
    slot->owned = strdup(text);
    if (!slot->owned) {
        return json_fail(node, "does not fit in memory");
    }
    max_align_t unused;
    option_slot overridden = {slot->option, .setting = &unused};
    sim_problem problem = {0};
    return option_store(slot->given ? &overridden : slot, slot->owned, &problem) ||
           json_fail(node, "%s", problem.message);
}

static bool read_member(option_set *set, const json_node *member) {
    if (strcmp(member->key, "$schema") == 0 || strcmp(member->key, "format") == 0) {
        return true;
    }
    suggestion guess = {.typed = member->key};
    for (option_slot *slot = set->slots; slot < set->slots + set->count; slot++) {
        const config_name key = config_key(slot->option);
        if (!key.text[0]) {
            continue;
        }
        if (strcmp(key.text, member->key) == 0) {
            return json_member(member->parent, member->key).value == member->value
                       ? !json_given(member) || read_value(member, slot)
                       : json_fail(member, "is given twice");
        }
        suggest_offer(&guess, key.text);
    }
    return json_fail(member, "unknown key%s", suggest_hint(&guess));
}

static bool read_members(option_set *set, const json_node *root) {
    if (!cJSON_IsObject(root->value)) {
        return json_expected(root, "options: an object in {braces}");
    }
    if (!json_check_format(root)) {
        return false;
    }
    bool ok = true;
    for (json_node member = json_first(root);
         member.value && root->file->report->count <= REPORT_MAX_LINES; json_next(&member)) {
        ok &= read_member(set, &member);
    }
    return ok;
}

bool config_read_file(option_set *set, const char *path, level_report *errors) {
    json_file file = {.report = errors};
    sim_problem problem = {0};
    if (!source_resolve(&file.path, NULL, path, &problem)) {
        return report_add(errors, "", "--config", "%s", problem.message);
    }
    bool ok = json_open(&file, NULL, "");
    if (ok) {
        const json_node root = json_root(&file);
        ok = read_members(set, &root);
    }
    json_close(&file);
    return ok;
}
