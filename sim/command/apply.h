/* One function for each row of COMMANDS, the table in sim/state/commands.h. A function's arguments
 * have passed their range checks. It either refuses and changes nothing, or does all of its
 * work. */
#ifndef SIM_COMMAND_APPLY_H
#define SIM_COMMAND_APPLY_H

#include "sim/state/world_data.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type. */
#define APPLY_DECLARATION(upper, name, type, ...) \
    bool apply_##name(sim_world *world, const type *command, sim_problem *problem);
/* NOLINTEND(bugprone-macro-parentheses) */

COMMANDS(APPLY_DECLARATION)

/* Checks a command and runs its function. */
bool command_apply(sim_world *world, const sim_command *command, sim_problem *problem);

/* Spawns the level's own boats. False without room. */
bool apply_placed_boats(sim_world *world);

/* Call after changing the water, the wind or a switch. A sleeping boat would not notice the change,
 * so every boat is woken. Always true. */
bool command_note_environment(sim_world *world);

#endif
