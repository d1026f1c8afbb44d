/* The hole that a shot makes in a hull with bulkheads. */
#ifndef SERVER_GAME_SHOT_HOLES_H
#define SERVER_GAME_SHOT_HOLES_H

#include "sim/state/commands.h"
#include "sim/state/world.h"

/* Makes the command for a shot that struck a boat at a point in the world, Q16 m. False if it makes
 * no hole. */
bool shot_makes_hole(const sim_world *world, sim_id boat, vec3 point, decimal damage,
                     sim_command *hole);

#endif
