/* Where a new boat fits, and the commands that launch it. */
#ifndef SIM_QUERY_SPAWN_H
#define SIM_QUERY_SPAWN_H

#include "sim/level/compiled_class.h"
#include "sim/state/world.h"

/* The depth that a class needs to float and drive freely, Q16 m. */
int32_t decide_depth_needed(const sim_level *level, uint32_t class_index);
int32_t class_depth_needed(const compiled_class *class);

/* Moves `spawn->at` to the nearest free water that is deep enough for its class. False if the
 * level has none. */
bool decide_spawn_spot(const sim_world *world, spawn_command *spawn);

/* The `spawn` of a player's boat at or near one of the level's spawns, which must have a class.
 * False without room in the world or on the water. */
bool decide_launch(const sim_world *world, const spawn_desc *spawn, sim_command *command);

/* The `seat` that puts a person at the helm of a new boat, or in its first seat if it has none. */
sim_command decide_helm_seat(const sim_world *world, sim_id person, sim_id boat, int64_t class);

/* Whether a boat, other than `spawn->boat`, overlaps the place of that spawn. */
bool decide_spot_is_taken(const sim_world *world, const spawn_command *spawn);

/* Whether a hull at the place of that spawn would touch no solid. */
bool decide_spot_is_clear(const sim_world *world, const spawn_command *spawn);

#endif
