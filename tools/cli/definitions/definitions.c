/* `truewake definitions`: the rules' Lua, annotated for the Lua language server. Commands and the
 * simulation's events come from their tables, and the rest from the Lua files of this folder. */
#include "levels/scenario/action.h"
#include "levels/stock/stock.h"
#include "sim/state/events.h"
#include "tools/cli/cli.h"

#include <stdio.h>

extern const stock_file definition_files[];

enum {
    CLASS_NAME_CAPACITY = 2 * NAME_CAPACITY
};

/* ---- Records ---- */

/* A list of records with one field is a list of that field alone. */
static bool has_class(const sim_field *field) {
    return field->kind == FIELD_PART || (field_is_list(field) && field->schema()->field_count > 1);
}

static void put_type(const sim_field *field, const char *owner) {
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_WHOLE:
        printf("%s%s", field->kind == FIELD_WHOLE ? "integer" : "number",
               field->count > 1 ? "[]" : "");
        break;
    case FIELD_PLACE:
        printf("tw.Place");
        break;
    case FIELD_FLAG:
        printf("boolean");
        break;
    case FIELD_CHOICE:
        for (const char *const *word = field->choices; *word != NULL; word++) {
            printf("%s\"%s\"", word == field->choices ? "" : "|", *word);
        }
        break;
    case FIELD_REFERENCE:
        printf(field->target == TARGET_CLASS ? "string" : "tw.Thing");
        break;
    case FIELD_TEXT:
        printf("string");
        break;
    default:
        if (has_class(field)) {
            printf("%s.%s", owner, field->name);
        } else {
            put_type(field->schema()->fields, owner);
        }
        printf("%s", field->kind == FIELD_PART ? "" : "[]");
    }
}

static void put_field(const sim_field *field, const char *owner) {
    const bool is_required = field->kind < FIELD_TEXT && field->fallback == REQUIRED;
    const bool has_unit = field->unit != NULL && field->unit[0] != '\0';
    printf("---@field %s%s ", field->name, is_required ? "" : "?");
    put_type(field, owner);
    printf(" # %s%s%s%s.\n", field->help, has_unit ? " (" : "", has_unit ? field->unit : "",
           has_unit ? ")" : "");
}

/* The caller may add fields. Those before `first` are left out. */
static void put_class(const char *name, const sim_schema *schema, size_t first) {
    for (const sim_field *field = schema->fields; field < schema->fields + schema->field_count;
         field++) {
        if (has_class(field)) {
            char inner[CLASS_NAME_CAPACITY];
            snprintf(inner, sizeof inner, "%s.%s", name, field->name);
            put_class(inner, field->schema(), 0);
        }
    }
    printf("\n---@class %s\n", name);
    for (size_t i = first; i < schema->field_count; i++) {
        put_field(&schema->fields[i], name);
    }
    if (schema == class_desc_schema()) {
        printf("---@field extends? string # The class whose settings it starts from.\n");
    }
}

/* ---- Commands and events ---- */

/* The first field of a command that creates something is the server's to fill. */
static void put_command(const command_info *command, const sim_schema *keys) {
    char class[CLASS_NAME_CAPACITY];
    snprintf(class, sizeof class, "tw.command.%s", command->name);
    put_class(class, keys, command->creates ? 1 : 0);
    if (command->creates && schema_find(keys, "name") == NULL) {
        printf("---@field name? string # What later commands call it.\n");
    }
    if (command == command_info_of(COMMAND_DAMAGE) || command == command_info_of(COMMAND_FIRE)) {
        printf("---@field by? tw.Thing # The person to blame.\n");
    }
    printf("\n---%s.\n---@param keys %s\n%sfunction command.%s(keys) end\n", command->help, class,
           command->creates                            ? "---@return integer id\n"
           : command == command_info_of(COMMAND_BUILD) ? "---@return integer? part\n"
                                                       : "",
           command->name);
}

static void put_world_hooks(void) {
    printf("\n---@class tw.WorldHooks\n");
    for (event_type type = 0; type < EVENT_TYPE_COUNT; type++) {
        const event_info *event = event_info_of(type);
        printf("---@field %s? fun(e: tw.WorldEvent) # %s.\n", event->name, event->help);
    }
}

static cli_status run(const cli_context *context, const void *settings) {
    (void)context, (void)settings;
    printf(
        "---@meta\n-- What Truewake gives a game's rules. `truewake definitions` prints this.\n");
    for (const stock_file *file = definition_files; file->path != NULL; file++) {
        printf("\n%.*s", (int)file->size, (const char *)file->data);
    }
    put_world_hooks();
    printf("\ncommand = {}\n");
    for (size_t i = 0; action_verb_at(i) != NULL; i++) {
        put_command(action_verb_at(i), action_keys_at(i));
    }
    return CLI_OK;
}

const cli_command cli_definitions = {
    .name = "definitions",
    .summary = "Print the types of the rules' Lua, for editors",
    .run = run,
};
