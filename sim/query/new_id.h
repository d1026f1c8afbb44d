/* Which id a new boat, person, rope or body of water gets. */
#ifndef SIM_QUERY_NEW_ID_H
#define SIM_QUERY_NEW_ID_H

#include "sim/state/world.h"

/* An id in the lowest free slot, or 0 if the world is full. */
sim_id decide_id(const sim_world *world, entity_kind kind);

/* The generation of what is made in this tick. It follows from the tick, so nothing need be
 * remembered, and an id repeats only if its slot is filled in the same tick or an exact multiple of
 * 32,766 ticks later. */
uint32_t decide_generation(const sim_world *world);

/* An id for a new body of water, or 0 if there is no room. */
sim_id decide_water_id(const sim_world *world);

#endif
