/* Nobody is held inside a hull or a solid: they come out at the nearest free place. Points are Q16
 * m, in the frame of the surroundings. */
#ifndef SIM_PEOPLE_ESCAPE_H
#define SIM_PEOPLE_ESCAPE_H

#include "sim/people/surroundings.h"

/* Whether a person is inside something, or shut in by a hull that they are not aboard. */
bool escape_is_needed(surroundings *s, vec3 feet, person_stance stance);

/* The place may be in the air. It is `feet` itself if that is free. */
vec3 escape_find(surroundings *s, vec3 feet, person_stance stance);

#endif
