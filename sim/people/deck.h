/* People on deck. Their positions are kept in the hull's frame, so a person who stands still stays
 * on the same spot of deck however the boat moves. */
#ifndef SIM_PEOPLE_DECK_H
#define SIM_PEOPLE_DECK_H

#include "sim/level/compiled_class.h"
#include "sim/state/person.h"

/* Whether a boat has a deck that can be stood on now. */
bool deck_is_open(const sim_world *world, uint32_t boat);

/* The height of the deck under a point, if it is at most `drop` below. Q16 m in the hull's frame,
 * from the waterline. False also if the point is inside the hull. */
bool deck_below(const compiled_class *class, vec3 from, int64_t drop, int64_t *height);

/* Stands a person on a deck, at a point in the hull's frame. The person must have left any other
 * boat. */
void deck_board(sim_world *world, sim_person *person, uint32_t boat, vec3 feet);

/* One tick of walking at a Q16 velocity in the hull's frame. The person may walk off the edge. */
void deck_walk(sim_world *world, sim_person *person, uint32_t boat, vec3 velocity);

#endif
