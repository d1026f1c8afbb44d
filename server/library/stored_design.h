/* What a stored boat needs that no level has: its own blocks, and a class that was defined in play.
 *
 * Bringing these back is no edit of a player's, so it does not count toward the rate of edits. */
#ifndef SERVER_LIBRARY_STORED_DESIGN_H
#define SERVER_LIBRARY_STORED_DESIGN_H

#include "server/store/absent_player.h"
#include "sim/state/world.h"

#include <truewake/server.h>

/* Fills in the `hull` and the `definition`, where the boat has them. */
bool stored_design_describe(const sim_world *world, const sim_boat *boat, stored_boat *stored,
                            sim_problem *problem);

/* The index of the boat's class, which is defined again if need be. Under 0 if the world cannot
 * have it. */
int32_t stored_design_find_class(tw_server *server, const stored_boat *stored);

/* Lays down the hull of a built boat for the spawn that follows. It takes the spawn's id if that is
 * free, and otherwise gives the spawn another. */
bool stored_design_lay_down(tw_server *server, const stored_hull *hull, spawn_command *spawn);

#endif
