/* The contact stage of the step: between the forces, which set velocities, and the move.
 *
 * Every limit here counts for one boat or one island, never for the world, so that a island fares
 * the same in any world that holds it. */
#ifndef SIM_CONTACT_CONTACT_H
#define SIM_CONTACT_CONTACT_H

#include "sim/contact/broadphase.h"

typedef struct contact_stage contact_stage;

contact_stage *contact_create(uint32_t max_boats, uint32_t max_ropes);
void contact_destroy(contact_stage *stage);

pair_cache *contact_pairs(contact_stage *stage);

void contact_resolve(sim_world *world);

#endif
