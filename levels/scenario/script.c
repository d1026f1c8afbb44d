/* Reads a scenario's script: any command of the simulation, or a person's input or press. */
#include "levels/scenario/plan.h"

#include "levels/json/record.h"
#include "levels/text/suggest.h"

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

static const command_info person_verbs[STEP_KIND_COUNT] = {
    [STEP_INPUT] = {"input", "Sets what a person holds, until their next input", false,
                    input_step_schema},
    [STEP_USE] = {"use", "Presses a person's use button", false, person_command_schema},
    [STEP_JUMP] = {"jump", "Presses a person's jump button", false, person_command_schema},
};

static const char *const step_keys[] = {"t", "do", NULL};

const command_info *scenario_verb_at(size_t index) {
    if (index < COMMAND_TYPE_COUNT) {
        return command_info_of((command_type)index);
    }
    const size_t kind = STEP_INPUT + (index - COMMAND_TYPE_COUNT);
    return kind < STEP_KIND_COUNT ? &person_verbs[kind] : NULL;
}

static int8_t to_axis(decimal share) {
    return (int8_t)fixed_quotient(given_or(share, 0) * INPUT_FULL, DECIMAL_ONE);
}

static bool read_input(const scenario *plan, const json_node *node, scenario_step *step) {
    input_step held;
    record_init(input_step_schema(), &held);
    if (!json_read_record(node, input_step_schema(), &held, &plan->names, step_keys)) {
        return false;
    }
    const bool by_direction = given(held.direction[0]);
    if (by_direction && (given(held.throttle) || given(held.rudder))) {
        return json_fail(node, "takes \"direction\", or \"throttle\" and \"rudder\", but not both");
    }

    step->person = (sim_id)held.person;
    step->input =
        (sim_input){to_axis(by_direction ? held.direction[0] : held.rudder),
                    to_axis(by_direction ? held.direction[1] : held.throttle),
                    (uint8_t)((by_direction ? INPUT_BY_DIRECTION : 0) |
                              (held.boost ? INPUT_BOOST : 0) | (held.bail ? INPUT_BAIL : 0))};
    return true;
}

static bool read_press(const scenario *plan, const json_node *node, scenario_step *step) {
    person_command press = {UNSET};
    const bool ok =
        json_read_record(node, person_command_schema(), &press, &plan->names, step_keys);
    step->person = ok ? (sim_id)press.person : 0;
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

static bool read_creation(scenario *plan, const json_node *node, const sim_schema *schema,
                          scenario_step *step) {
    const sim_field *subject = &schema->fields[0];
    const char *const own_keys[] = {"t", "do", "name", subject->name, NULL};
    char name[NAME_CAPACITY] = "";
    bool ok = read_new_name(node, subject, name);
    ok &= json_read_record(node, schema, &step->command.as, &plan->names, own_keys);
    const sim_field *name_field = schema_find(schema, "name");
    if (name_field && name_field->count >= NAME_CAPACITY) {
        memcpy(field_text(name_field, &step->command.as), name, NAME_CAPACITY);
    }
    const uint32_t number = plan->names.count - plan->placed_count + 1;
    if (number > SCENARIO_MAX_CREATIONS) {
        return json_fail(node, "a script may create at most %d things", SCENARIO_MAX_CREATIONS);
    }
    char place[NAME_CAPACITY];
    const char *known_as = name_or_place(name, "script", step->index, place);
    const name_entry *earlier = names_find(&plan->names, subject->target, known_as);
    step->displaces = earlier ? (sim_id)earlier->value : 0;
    *field_values(subject, &step->command.as) = pending_id(number);
    return names_add(&plan->names, subject->target, known_as, pending_id(number))
               ? ok
               : json_fail(node, "does not fit in memory");
}

static bool read_command(scenario *plan, const json_node *node, command_type type,
                         scenario_step *step) {
    const command_info *info = command_info_of(type);
    step->command = command_make(type);
    return info->creates
               ? read_creation(plan, node, info->schema(), step)
               : json_read_record(node, info->schema(), &step->command.as, &plan->names, step_keys);
}

static bool read_step(scenario *plan, const json_node *node, scenario_step *step) {
    if (!cJSON_IsObject(node->value)) {
        return json_expected(node, "an object in {braces}");
    }
    const json_node verb = json_member(node, "do");
    suggestion guess = {.typed = cJSON_GetStringValue(verb.value)};
    if (!guess.typed) {
        return json_expected(&verb, "the name of a command");
    }
    for (step_kind kind = STEP_INPUT; kind < STEP_KIND_COUNT; kind++) {
        if (strcmp(guess.typed, person_verbs[kind].name) == 0) {
            step->kind = kind;
            return kind == STEP_INPUT ? read_input(plan, node, step) : read_press(plan, node, step);
        }
    }
    for (command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        if (strcmp(guess.typed, command_info_of(type)->name) == 0) {
            return read_command(plan, node, type, step);
        }
    }

    for (size_t i = 0; scenario_verb_at(i); i++) {
        suggest_offer(&guess, scenario_verb_at(i)->name);
    }
    return json_fail(&verb, "no command \"%.64s\"%s", guess.typed, suggest_hint(&guess));
}

typedef struct timed_step {
    uint64_t tick;
    bool is_input;
    json_node node;
} timed_step;

/* Within a tick, commands come before inputs, and each keep the order of the script. */
static int compare_steps(const void *left, const void *right) {
    const timed_step *a = left;
    const timed_step *b = right;
    if (a->tick != b->tick) {
        return a->tick < b->tick ? -1 : 1;
    }
    return a->is_input != b->is_input ? a->is_input - b->is_input
                                      : (int)a->node.index - (int)b->node.index;
}

static bool put_in_order(const scenario *plan, const json_node *script, timed_step *order) {
    bool ok = true;
    uint64_t tick = 0;
    for (json_node node = json_first(script); node.value; json_next(&node)) {
        const json_node time = json_member(&node, "t");
        const char *verb = cJSON_GetStringValue(json_member(&node, "do").value);
        decimal seconds = 0;
        if (time.value && json_read_decimal(&time, 0, SCENARIO_MAX_SECONDS, "s", &seconds)) {
            tick = scenario_tick_at(plan, seconds);
        } else {
            ok &= !time.value;
        }
        order[node.index] =
            (timed_step){tick, verb && strcmp(verb, person_verbs[STEP_INPUT].name) == 0, node};
    }
    qsort(order, plan->step_count, sizeof *order, compare_steps);
    return ok;
}

/* Steps are read in the order in which they apply, so a name means what it does at that time. */
bool scenario_read_script(scenario *plan, const json_node *script) {
    if (json_given(script) && !cJSON_IsArray(script->value)) {
        return json_expected(script, "a list in [brackets]");
    }
    plan->step_count = json_count(script);
    if (plan->step_count > SCENARIO_MAX_STEPS) {
        return json_fail(script, "may have at most %d steps", SCENARIO_MAX_STEPS);
    }
    plan->steps = calloc(plan->step_count + 1, sizeof *plan->steps);
    timed_step *order = calloc(plan->step_count + 1, sizeof *order);
    if (!plan->steps || !order) {
        free(order);
        return json_fail(script, "does not fit in memory");
    }
    bool ok = put_in_order(plan, script, order);
    for (uint32_t i = 0; i < plan->step_count; i++) {
        plan->steps[i].tick = order[i].tick;
        plan->steps[i].index = order[i].node.index;
        ok &= read_step(plan, &order[i].node, &plan->steps[i]);
    }
    free(order);
    return ok;
}
