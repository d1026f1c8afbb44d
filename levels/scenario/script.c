/* Reads a scenario's script. */
#include "levels/scenario/scenario_data.h"

#include "levels/json/record.h"

#include <stdlib.h>
#include <string.h>

field_target scenario_step_makes(const scenario_step *step) {
    const sim_action *action = &step->action;
    if (action_creates(action)) {
        return command_info_of(action->command.type)->schema()->fields->target;
    }
    return action->command.type == COMMAND_DEFINE_CLASS ? TARGET_CLASS
           : action->command.type == COMMAND_ADD_SOLID  ? TARGET_SOLID
           : action->may_cut                            ? TARGET_BOAT
                                                        : TARGET_NONE;
}

/* Gives what a step makes its pending id, and a name to go by. */
static bool declare_creation(scenario *plan, const json_node *node, scenario_step *step) {
    const field_target target = scenario_step_makes(step);
    const uint32_t number = plan->names.count - plan->placed_count + 1;
    if (number > SCENARIO_MAX_CREATIONS) {
        return json_fail(node, "a script may create at most %d things", SCENARIO_MAX_CREATIONS);
    }
    char place[NAME_CAPACITY];
    const char *known_as = name_or_place(step->action.name, "script", step->index, place);
    const name_entry *earlier = names_find(&plan->names, target, known_as);
    step->displaces = earlier ? (sim_id)earlier->value : 0;
    int64_t value = target == TARGET_SOLID ? PENDING_SOLIDS + (int64_t)number : pending_id(number);
    if (target == TARGET_CLASS) {
        value = level_describe(plan->level)->classes.count + plan->defined_count++;
    } else if (action_creates(&step->action)) {
        *field_values(command_info_of(step->action.command.type)->schema()->fields,
                      &step->action.command.as) = value;
    }
    return names_add(&plan->names, target, known_as, value) ||
           json_fail(node, "does not fit in memory");
}

static byte_reader find_defined(const void *context, int64_t index) {
    const scenario *plan = context;
    const scenario_step *step = plan->steps;
    for (int64_t left = index - level_describe(plan->level)->classes.count;
         scenario_step_makes(step) != TARGET_CLASS || left-- > 0;) {
        step++;
    }
    return command_body_read(step->action.body);
}

/* What a faulty step would create is declared too, so that later steps are not blamed for it. */
static bool read_step(scenario *plan, const json_node *node, scenario_step *step) {
    const action_source source = {
        node, &plan->names, "t", {level_describe(plan->level), plan, find_defined}};
    const bool ok = action_read(&source, &step->action);
    return (scenario_step_makes(step) == TARGET_NONE || declare_creation(plan, node, step)) && ok;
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
        order[node.index] = (timed_step){tick, verb && strcmp(verb, "input") == 0, node};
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
