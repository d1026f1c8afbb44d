/* Opening and closing the holes in a hull. Points are Q16 m from the centre of mass, in the hull's
 * frame. */
#ifndef SIM_HULL_HOLES_H
#define SIM_HULL_HOLES_H

#include "sim/level/compiled_class.h"
#include "sim/state/world.h"

/* `area` is Q24 m^2. A hull that has all the holes it can keep has two in one compartment made one.
 */
void holes_open(sim_world *world, uint32_t index, vec3 point, int64_t area);

/* Gives the event for one that is new. */
void holes_report(sim_world *world, uint32_t index, vec3 point);

/* Takes a Q24 share off the area of each. */
void holes_close(sim_world *world, uint32_t index, int64_t share);

/* The hole, Q24 m^2, that a blow makes which does a Q24 share of damage. It is 0 for a class
 * without bulkheads, which only leaks. */
int64_t holes_area_of_blow(const compiled_class *class, int64_t damage);

/* Holes a hull that has bulkheads, if an impact was hard enough to harm it. `speed` is its own
 * change of speed, Q20 m/s. */
void holes_strike(sim_world *world, uint32_t index, vec3 point, int64_t speed);

#endif
