#include "levels/scenario/action.h"

#include "levels/json/record.h"
#include "levels/scenario/building.h"
#include "levels/text/suggest.h"
#include "sim/query/query.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
#define INPUT_ROWS(X) THE_PERSON(X) \
    X(NUMBER, throttle,  "Positive ahead", SIGNED_SHARE, UNSET) \
    X(NUMBER, rudder,    "Positive to starboard", SIGNED_SHARE, UNSET) \
    X(VECTOR, direction, "East and south, in place of throttle and rudder", SIGNED_SHARE, UNSET, 2) \
    X(FLAG,   boost,     "Whether boost is held", 0) \
    X(FLAG,   bail,      "Whether they bail", 0)
/* clang-format on */
RECORD_DECLARE(input_step, INPUT_ROWS);
RECORD_DEFINE(input_step, INPUT_ROWS)

static const command_info person_verbs[ACTION_KIND_COUNT] = {
    [ACTION_INPUT] = {"input", "Sets what a person holds, until their next input", 1, false,
                      input_step_schema},
    [ACTION_USE] = {"use", "Presses a person's use button", 1, false, person_command_schema},
    [ACTION_JUMP] = {"jump", "Presses a person's jump button", 1, false, person_command_schema},
};

const command_info *action_verb_at(size_t index) {
    if (index < COMMAND_TYPE_COUNT) {
        return command_info_of((command_type)index);
    }
    const size_t kind = ACTION_INPUT + (index - COMMAND_TYPE_COUNT);
    return kind < ACTION_KIND_COUNT ? &person_verbs[kind] : NULL;
}

const sim_schema *action_keys_at(size_t index) {
    const sim_schema *keys =
        index < COMMAND_TYPE_COUNT ? building_keys_of((command_type)index) : NULL;
    return keys != NULL ? keys : action_verb_at(index)->schema();
}

static bool read_keys(const action_source *source, const sim_schema *schema, void *record) {
    return json_read_record(source->node, schema, record, source->names,
                            (const char *const[]){source->own_key, "do", NULL});
}

static int8_t to_axis(decimal share) {
    return (int8_t)fixed_quotient(given_or(share, 0) * INPUT_FULL, DECIMAL_ONE);
}

static bool read_input(const action_source *source, sim_action *action) {
    input_step held;
    record_init(input_step_schema(), &held);
    if (!read_keys(source, input_step_schema(), &held)) {
        return false;
    }
    const bool by_direction = given(held.direction[0]);
    if (by_direction && (given(held.throttle) || given(held.rudder))) {
        return json_fail(source->node,
                         "takes \"direction\", or \"throttle\" and \"rudder\", but not both");
    }

    action->person = (sim_id)held.person;
    action->input =
        (sim_input){to_axis(by_direction ? held.direction[0] : held.rudder),
                    to_axis(by_direction ? held.direction[1] : held.throttle),
                    (uint8_t)((by_direction ? INPUT_BY_DIRECTION : 0) |
                              (held.boost ? INPUT_BOOST : 0) | (held.bail ? INPUT_BAIL : 0))};
    return true;
}

static bool read_press(const action_source *source, sim_action *action) {
    person_command press = {UNSET};
    const bool ok = read_keys(source, person_command_schema(), &press);
    action->person = ok ? (sim_id)press.person : 0;
    return ok;
}

/* What a command creates is named by "name", or by the key that later steps use for it. */
static bool read_new_name(const json_node *node, const sim_field *subject,
                          char name[NAME_CAPACITY]) {
    static const sim_field text = {.kind = FIELD_TEXT, .count = NAME_CAPACITY};
    const json_node by_name = json_member(node, "name");
    const json_node by_subject = json_member(node, subject->name);
    if (json_given(&by_name) && json_given(&by_subject)) {
        return json_fail(node, "takes \"name\" or \"%s\", but not both", subject->name);
    }
    return json_read_field(json_given(&by_name) ? &by_name : &by_subject, &text, name, NULL);
}

static bool read_command(const action_source *source, command_type type, sim_action *action) {
    const command_info *info = command_info_of(type);
    const sim_schema *schema = info->schema();
    action->kind = ACTION_COMMAND;
    action->command = command_make(type);
    if (command_body_of(&action->command) != NULL) {
        return building_read(source, action);
    }
    if (!info->creates) {
        return read_keys(source, schema, &action->command.as);
    }
    const char *const own_keys[] = {source->own_key,
                                    "do",
                                    "name",
                                    schema->fields->name,
                                    type == COMMAND_SPAWN ? "blueprint" : NULL,
                                    NULL};
    bool ok = read_new_name(source->node, schema->fields, action->name);
    ok &= type != COMMAND_SPAWN || building_read_blueprint(source->node, source->names, action);
    ok &= json_read_record(source->node, schema, &action->command.as, source->names, own_keys);
    const sim_field *name_field = schema_find(schema, "name");
    if (name_field && name_field->count >= NAME_CAPACITY) {
        memcpy(field_text(name_field, &action->command.as), action->name, NAME_CAPACITY);
    }
    return ok;
}

bool action_read(const action_source *source, sim_action *action) {
    const json_node *node = source->node;
    *action = (sim_action){.kind = ACTION_KIND_COUNT};
    if (!cJSON_IsObject(node->value)) {
        return json_expected(node, "an object in {braces}");
    }
    const json_node verb = json_member(node, "do");
    suggestion guess = {.typed = cJSON_GetStringValue(verb.value)};
    if (!guess.typed) {
        return json_expected(&verb, "the name of a command");
    }
    for (action_kind kind = ACTION_INPUT; kind < ACTION_KIND_COUNT; kind++) {
        if (strcmp(guess.typed, person_verbs[kind].name) == 0) {
            action->kind = kind;
            return kind == ACTION_INPUT ? read_input(source, action) : read_press(source, action);
        }
    }
    for (command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        if (strcmp(guess.typed, command_info_of(type)->name) == 0) {
            return read_command(source, type, action);
        }
    }

    for (size_t i = 0; action_verb_at(i); i++) {
        suggest_offer(&guess, action_verb_at(i)->name);
    }
    return json_fail(&verb, "no command \"%.64s\"%s", guess.typed, suggest_hint(&guess));
}

void action_free(sim_action *action) {
    free((void *)action->body.data);
    action->body = (command_body){0};
}

/* ---- In a world ---- */

bool action_target_exists(const sim_world *world, field_target target, sim_id id) {
    const entity_kind kind = entity_kind_of(target);
    return kind != ENTITY_KIND_COUNT ? world_find(world, kind, id) >= 0
                                     : world_has_water(world, id);
}

bool action_refuse_for_room(const sim_world *world, field_target target, sim_problem *problem) {
    if (target == TARGET_WATER) {
        return problem_set(problem, "", "there is no room for another body of water");
    }
    return problem_set(problem, "", "there is no room for more than %" PRIu32 " %s",
                       world_capacity(world, entity_kind_of(target)), name_kind_of(target)->list);
}
