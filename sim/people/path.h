/* Whether a person has a clear way from one place to another. Points are Q16 m, in the frame of the
 * surroundings. */
#ifndef SIM_PEOPLE_PATH_H
#define SIM_PEOPLE_PATH_H

#include "sim/people/surroundings.h"

/* How far above a floor a person passes over a rail or a low wall. */
#define PATH_CLEARS THOUSANDTHS(1400, 16)

/* Whether a line enters the ground, a solid, or a hull other than `ignored`, which may be NO_BOAT.
 */
bool path_is_blocked(surroundings *s, vec3 from, vec3 to, int32_t ignored);

/* A way up to a height, across, and down again. A slit is too narrow for it. */
bool path_is_clear(surroundings *s, vec3 from, int64_t height, vec3 to, int32_t ignored);

/* The reach_test of `use`. */
bool path_reaches(const sim_world *world, const sim_person *person, int32_t boat, vec3 goal);

#endif
