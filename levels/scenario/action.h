/* An action, as JSON gives it: any command of the simulation, or a person's input or press.
 * A scenario's steps, tw_server_command and Lua's `command` are all read here. */
#ifndef LEVELS_SCENARIO_ACTION_H
#define LEVELS_SCENARIO_ACTION_H

#include "levels/json/names.h"
#include "levels/json/node.h"
#include "sim/step/step.h"

typedef enum action_kind {
    ACTION_COMMAND,
    ACTION_INPUT,
    ACTION_USE,
    ACTION_JUMP,
    ACTION_KIND_COUNT,
} action_kind;

typedef struct sim_action {
    action_kind kind;
    sim_command command;      /* What it creates has no id yet. */
    char name[NAME_CAPACITY]; /* Of what the command creates, or "". */
    sim_id person;
    sim_input input;
} sim_action;

/* The values of "do": the commands, then a person's controls. Null past the last. */
const command_info *action_verb_at(size_t index);

static inline bool action_creates(const sim_action *action) {
    return action->kind == ACTION_COMMAND && command_info_of(action->command.type)->creates;
}

/* `own_key` is a further key that is allowed, and that the caller reads. Even after a failure,
 * `action` has what could be read. */
bool action_read(const json_node *node, const name_table *names, const char *own_key,
                 sim_action *action);

/* Whether a world has the boat, person, rope or body of water. */
bool action_target_exists(const sim_world *world, field_target target, sim_id id);

/* Says that the world has no room for another. Always false. */
bool action_refuse_for_room(const sim_world *world, field_target target, sim_problem *problem);

#endif
