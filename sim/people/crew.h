/* Who is aboard a boat, and how the crew's inputs set its helm.
 *
 * A seat is recorded only in the person, so nobody can have two seats. A boat's helm is rewritten
 * whenever its crew or their inputs change, so the step never has to search for the crew. */
#ifndef SIM_PEOPLE_CREW_H
#define SIM_PEOPLE_CREW_H

#include "sim/state/world.h"

#define HELM_FLAGS (BOAT_DRIVEN | BOAT_SCRIPTED | BOAT_BY_DIRECTION | BOAT_WANTS_BOOST)

typedef struct helm_order {
    int64_t x, y;  /* Q16: rudder and throttle, or east and south. */
    int32_t flags; /* Of HELM_FLAGS. */
    int32_t pull;  /* Q16: the thrust that further rowers add. */
    int32_t bailers;
} helm_order;

/* False if there is no such person. */
bool crew_set_input(sim_world *world, sim_id person, sim_input input);

void crew_set_helm(sim_world *world, uint32_t boat, helm_order order);

/* Sets a boat's helm from its crew, unless the `helm` command is driving the boat. */
void crew_update_helm(sim_world *world, uint32_t boat);

/* The seat that a person has, or null. `boat` gets the index of its boat. */
const seat_desc *crew_seat_of(const sim_world *world, const sim_person *person, uint32_t *boat);

/* Brings a person aboard, or moves them to another place aboard. */
void crew_join(sim_world *world, sim_person *person, uint32_t boat, person_stance stance,
               int32_t seat);

/* Takes a person off their boat, if they have one. The caller must then place the person. */
void crew_leave(sim_world *world, sim_person *person);

/* Takes all of a boat's crew off it, where they are. Their next step frees any who are inside the
 * hull. */
void crew_abandon(sim_world *world, uint32_t boat);

#endif
