/* Where a person can be: what they would stand on, whether they fit, and which water they may
 * enter. Points are Q16 m, in the frame of the surroundings. */
#ifndef SIM_PEOPLE_ROOM_H
#define SIM_PEOPLE_ROOM_H

#include "sim/people/footing.h"
#include "sim/people/surroundings.h"

typedef struct floor_found {
    footing at;
    int32_t boat; /* Whose hull it is, or NO_BOAT. */
} floor_found;

/* The ground or the water under a point. A deck keeps the water off, so there it is the ground. */
footing room_natural_floor(const surroundings *s, vec3 from);

/* That, or the highest solid or decked hull whose top is between `from.y` and `lowest`. */
floor_found room_floor_below(surroundings *s, vec3 from, int64_t lowest);

/* What a person's body collides with: all of it, or all above the highest step. */
const sim_shape *room_body_against(const surroundings *s, const obstacle *item);

/* Whether the line from a person's knees to their crown is inside anything. */
bool room_is_pierced(surroundings *s, vec3 feet);

/* Whether their whole body is clear of everything. */
bool room_is_free(surroundings *s, vec3 feet);

/* Whether a hull, other than the one that they are aboard, stands round them on every side. Hulls
 * that could be boarded count only if `afoot`, as opposed to falling onto them. */
bool room_is_enclosed(surroundings *s, vec3 feet, bool afoot);

/* The waters that a person may enter. `feet` is in the world. */
water_access room_water_access(const sim_world *world, vec3 feet, person_stance stance);

/* Whether someone with that access would have had to climb an edge to be at `feet`, in the world.
 */
bool room_is_barred(const sim_world *world, water_access access, vec3 feet);

#endif
