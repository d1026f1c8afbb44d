/* Climbing onto what is too high for a step. */
#ifndef SIM_PEOPLE_CLIMB_H
#define SIM_PEOPLE_CLIMB_H

#include "sim/people/room.h"

/* A ledge of a hull is clambered up or down if it is no higher than this, so that people can get
 * around a hull of large blocks. */
#define CLAMBER_HEIGHT THOUSANDTHS(1050, 16)

/* Moves `feet` onto a ledge that a person is heading for, if they can climb it: a low pier from the
 * water, or a part of their own hull or of a wreck. Q16 m, in the frame of the surroundings. */
bool climb_ledge(surroundings *s, vec3 *feet, person_stance stance, const footing *here,
                 vec3 heading);

#endif
