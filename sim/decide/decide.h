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

/* The depth that a class needs to float and drive freely, Q16 m. */
int32_t decide_depth_needed(const sim_level *level, uint32_t class);

/* Moves `spawn->at` to the nearest free water that is deep enough for its class. False if the
 * level has none. */
bool decide_spawn_spot(const sim_world *world, spawn_command *spawn);

#endif
