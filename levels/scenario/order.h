/* One thing to do, as JSON gives it: any command of the simulation, or a person's input or press.
 * Scenarios and served matches read the same. */
#ifndef LEVELS_SCENARIO_ORDER_H
#define LEVELS_SCENARIO_ORDER_H

#include "levels/json/node.h"
#include "levels/names.h"
#include "sim/step/step.h"

typedef enum order_kind {
    ORDER_COMMAND,
    ORDER_INPUT,
    ORDER_USE,
    ORDER_JUMP,
    ORDER_KIND_COUNT,
} order_kind;

typedef struct sim_order {
    order_kind kind;
    sim_command command;      /* If it creates something, that has no id yet. */
    char name[NAME_CAPACITY]; /* Of that thing, or "". */
    sim_id person;
    sim_input input;
} sim_order;

/* All that an order may do: the commands, then a person's controls. Null past the last. */
const command_info *order_verb_at(size_t index);

static inline bool order_creates(const sim_order *order) {
    return order->kind == ORDER_COMMAND && command_info_of(order->command.type)->creates;
}

/* `own_key` is one that the caller reads. Even after a failure, `order` has what could be read. */
bool order_read(const json_node *node, const name_table *names, const char *own_key,
                sim_order *order);

/* Whether a world has the boat, person, rope or body of water. */
bool order_finds(const sim_world *world, field_target target, sim_id id);

/* Says that the world has no room for another. Always false. */
bool order_refuse_for_room(const sim_world *world, field_target target, sim_problem *problem);

#endif
