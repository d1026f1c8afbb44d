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
    command_body body; /* Its own: the command's, or the blocks of a spawn's blueprint. */
    decimal corner[3]; /* Of that blueprint. */
    bool may_cut;      /* It is a build that removes blocks. */
} sim_action;

/* The classes that a new one may extend. */
typedef struct class_lookup {
    const level_desc *level;
    const void *context;
    byte_reader (*find_defined)(const void *context, int64_t index); /* As it was defined. */
} class_lookup;

typedef struct action_source {
    const json_node *node;
    const name_table *names;
    const char *own_key; /* A further key that is allowed, and that the caller reads. */
    class_lookup classes;
} action_source;

/* The values of "do": the commands, then a person's controls. Null past the last. */
const command_info *action_verb_at(size_t index);

/* The keys that users give one of those. */
const sim_schema *action_keys_at(size_t index);

static inline bool action_creates(const sim_action *action) {
    return action->kind == ACTION_COMMAND && command_info_of(action->command.type)->creates;
}

static inline bool action_has_blueprint(const sim_action *action) {
    return action->command.type == COMMAND_SPAWN && action->body.data != NULL;
}

/* Even after a failure, `action` has what could be read, and must be freed. */
bool action_read(const action_source *source, sim_action *action);
void action_free(sim_action *action);

/* Whether a world has the boat, person, rope or body of water. */
bool action_target_exists(const sim_world *world, field_target target, sim_id id);

/* Says that the world has no room for another. Always false. */
bool action_refuse_for_room(const sim_world *world, field_target target, sim_problem *problem);

#endif
