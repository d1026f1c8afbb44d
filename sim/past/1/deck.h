/* People on deck in physics 1, who meet only their own hull, and that at one point. */
#ifndef SIM_PAST_1_DECK_H
#define SIM_PAST_1_DECK_H

#include "sim/people/deck.h"

/* The height of the deck under a point, if it is at most `drop` below. Q16 m in the hull's frame,
 * from the waterline. False also if the point is inside the hull. */
bool physics1_deck_below(const compiled_class *class, vec3 from, int64_t drop, int64_t *height);

/* One tick of walking at a Q16 velocity in the hull's frame. The person may walk off the edge. */
void physics1_walk_deck(sim_world *world, sim_person *person, uint32_t boat, vec3 velocity);

/* The highest floor, whatever the person's height. */
bool physics1_find_deck(const sim_world *world, const sim_person *person, uint32_t boat,
                        const stand_command *command, vec3 *feet);

#endif
