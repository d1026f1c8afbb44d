/* Bodies of water in three dimensions: which one a thing is in, and which it may not enter. Q16 m.
 *
 * A body lifts only what is in it. To whatever lies lower outside it, its edge is a wall. */
#ifndef SIM_QUERY_WATERS_H
#define SIM_QUERY_WATERS_H

#include "sim/level/compiled_class.h"
#include "sim/state/world.h"
#include "sim/water/water.h"

/* A height from which everything is below. */
#define FROM_THE_SKY (MAX_ALTITUDE_M * ONE(16))

/* Surfaces that differ by no more than this are one water. */
#define WATER_STEP THOUSANDTHS(100, 16)

/* The body that a point is in or above, whatever the ground there; or null. A body whose floor is
 * above the point and above the ground is overhead, and does not count. */
const water_body *water_around(const sim_world *world, vec3 at);

static inline const water_body *water_topmost(const sim_world *world, int64_t x, int64_t z) {
    return water_around(world, (vec3){x, FROM_THE_SKY, z});
}

/* Whether a body's floor is above the terrain at a point of the map, as an aqueduct's is. */
bool water_is_raised(const sim_world *world, const water_body *body, vec3 at);

/* False only if no body has its edge, or its floor, within `reach` of a point. */
bool water_limit_is_near(const sim_world *world, vec3 at, int64_t reach);

/* The point that decides which body a hull is in. */
static inline vec3 hull_middle(const compiled_class *class, const pose *hull) {
    return pose_apply(hull, shape_bounds(&class->shape).middle);
}

/* The body that the boat at an index is in or above, or null. */
const water_body *boat_water(const sim_world *world, uint32_t index);

/* What decides which waters a hull or a person may enter. */
typedef struct water_access {
    const water_body *own; /* Or null. */
    int64_t highest_surface;
    int64_t highest_floor;
    int64_t top; /* It passes under a floor that is above this. */
} water_access;

water_access hull_water_access(const sim_world *world, const compiled_class *class,
                               const pose *hull);

/* Whether the water at a point of the map is closed to it. */
bool water_access_bars(const sim_world *world, const water_access *access, vec3 at);

/* False only if no water within `reach` of a point is closed to it. */
bool water_access_is_limited(const sim_world *world, const water_access *access, vec3 at,
                             int64_t reach);

/* The body that it feels at a point of the map, or null. Where the water is closed to it, that is
 * its own. */
const water_body *water_access_felt(const sim_world *world, const water_access *access, vec3 at);

#endif
