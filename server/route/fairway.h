/* The water that one class of boat can use: deep enough, at one level, within the walls, and free
 * of solids from its keel to its top.
 *
 * It reads the level and the environment as they are, and keeps nothing of them. So it needs no
 * preparing, and follows every switch of a solid and every tide. */
#ifndef SERVER_ROUTE_FAIRWAY_H
#define SERVER_ROUTE_FAIRWAY_H

#include "server/route/plane.h"
#include "sim/state/environment.h"

typedef struct sim_fairway {
    const sim_level *level;
    const environment *env;
    double surface;     /* NaN if there is no water to start from. */
    double floor, roof; /* The heights between which nothing may stand. */
    double length, beam;
    double sea_room;        /* How far it likes to keep from all that. */
    double launching_reach; /* How far it may go to get into the fairway. */

    /* What its questions have cost, in units of roughly 10 ns. Searches are bounded by this and not
     * by a clock, so that they give the same on every run. */
    uint64_t work;
} sim_fairway;

/* At the level of the water at `near`, or failing that at `far`. `sinkage` is how much deeper than
 * its class the boat lies. */
sim_fairway fairway_make(const environment *env, uint32_t class_index, double sinkage, vec2 near,
                         vec2 far);

/* The same for any class or built hull. */
sim_fairway fairway_for_hull(const environment *env, const compiled_class *class, double sinkage,
                             vec2 near, vec2 far);

/* It may take a hazard for up to a fifth of `radius` nearer than it is. */
bool fairway_is_clear(sim_fairway *fairway, vec2 from, vec2 to, double radius);

/* The least that a route leaves on each side of its line. */
static inline double fairway_least_room(const sim_fairway *fairway) {
    return 0.75 * fairway->beam + 0.25;
}

#endif
