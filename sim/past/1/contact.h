/* Contact and ropes in physics 1. */
#ifndef SIM_PAST_1_CONTACT_H
#define SIM_PAST_1_CONTACT_H

#include "sim/state/world.h"

void physics1_resolve_contacts(sim_world *world);
void physics1_note_move(sim_world *world, uint32_t boat, command_type by);

/* A boat that lay aground in a save has not run aground again. */
void physics1_migrate_groundings(sim_world *world);

#endif
