/* People on deck. Their positions are kept in the hull's frame, so a person who stands still stays
 * on the same spot of deck however the boat moves. */
#ifndef SIM_PEOPLE_DECK_H
#define SIM_PEOPLE_DECK_H

#include "sim/level/compiled_class.h"
#include "sim/state/person.h"

/* Whether a boat has a deck that can be stood on now. */
bool deck_is_open(const sim_world *world, uint32_t boat);

/* Stands a person on a deck, at a point that is Q16 m from the middle of its waterline. The person
 * must have left any other boat. */
void deck_board(sim_world *world, sim_person *person, uint32_t boat, vec3 feet);

void deck_set_feet(sim_person *person, vec3 feet);

/* Where `stand` puts a person: on the floor with headroom that is nearest to the command's height.
 * False if the spot is not over the hull. */
bool deck_find(const sim_world *world, const sim_person *person, uint32_t boat,
               const stand_command *command, vec3 *feet);

#endif
