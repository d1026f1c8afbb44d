/* The contact stage of the step: after the forces have set velocities, and before integration moves
 * the boats.
 *
 * Every limit here counts for one boat or one island, never for the world, so that an island gets
 * the same result in any world that holds it. */
#ifndef SIM_CONTACT_CONTACT_H
#define SIM_CONTACT_CONTACT_H

#include "sim/contact/broadphase.h"
#include "sim/contact/rules.h"

typedef struct contact_stage contact_stage;

contact_stage *contact_create(uint32_t max_boats, uint32_t max_ropes);
void contact_destroy(contact_stage *stage);

broadphase *contact_broadphase(contact_stage *stage);

/* Finds every contact, and solves each island. */
void contact_resolve(sim_world *world, const contact_rules *rules);

#endif
