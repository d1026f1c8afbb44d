/* Decisions that need a look at the whole world. They change nothing: the match applies what they
 * return as commands, and that is what recordings and clients see. */
#ifndef SIM_DECIDE_DECIDE_H
#define SIM_DECIDE_DECIDE_H

#include "sim/world/world.h"

/* An id in the lowest free slot, or 0 if the world is full. */
sim_id decide_id(const sim_world *world, entity_kind kind);

/* The generation of what is made in this tick. It follows from the tick, so nothing need be
 * remembered, and an id repeats only if its slot is filled in the same tick or an exact multiple of
 * 32,766 ticks later. */
uint32_t decide_generation(const sim_world *world);

/* An id for a new body of water, or 0 if there is no room. */
sim_id decide_water_id(const sim_world *world);

/* The depth that a class needs to float and drive freely, Q16 m. */
int32_t decide_depth_needed(const sim_level *level, uint32_t class);

/* Moves `spawn->at` to the nearest free water that is deep enough for its class. False if the
 * level has none. */
bool decide_spawn_spot(const sim_world *world, spawn_command *spawn);

/* The `spawn` of a player's boat at or near one of the level's spawns, which must have a class.
 * False without room in the world or on the water. */
bool decide_launch(const sim_world *world, const spawn_desc *spawn, sim_command *command);

/* The `seat` that puts a person at the helm of a new boat, or in its first seat if it has none. */
sim_command decide_helm_seat(const sim_level *level, sim_id person, sim_id boat, int64_t class);

/* Whether a boat, other than `spawn->boat`, lies where that one would. */
bool decide_spot_is_taken(const sim_world *world, const spawn_command *spawn);

/* What a press comes to; false if nothing.
 *
 * `use` takes the nearest boat within reach: it boards one, helm first, or rights a small one that
 * has capsized. At a bollard it recalls the berth's boat. From a seat it moves to the next. */
bool decide_use(const sim_world *world, sim_id person, sim_command *command);

/* `jump` leaves the boat, for footing beside it if there is any. From a seat on a boat with a deck
 * it only stands up. */
bool decide_jump(const sim_world *world, sim_id person, sim_command *command);

#endif
