/* What a person would stand on or swim in. Q16 m. */
#ifndef SIM_PEOPLE_FOOTING_H
#define SIM_PEOPLE_FOOTING_H

#include "sim/query/waters.h"
#include "sim/state/person.h"

typedef struct footing {
    int64_t height;       /* Of the person's feet. */
    person_stance stance; /* Standing or swimming. */
    bool on_solid;        /* Or on a hull, or on the floor of a raised body of water. */
    int64_t surface;      /* Of any water there, even under a pier; otherwise INT32_MIN. */
    vec3 current;         /* Q16 m/s, for a swimmer. */
} footing;

/* The ground, or the water that `from` is in or above. */
footing footing_natural(const sim_world *world, vec3 from);

/* The ground, the water or the highest solid whose top is not above `from.y`. */
footing footing_below(const sim_world *world, vec3 from);

/* Puts a person at a point of the world, within the level's walls. A person who is above the
 * footing there starts to fall. */
void person_put(const sim_world *world, sim_person *person, vec3 feet);

/* The same for a place that a command gave. Without y it is the highest footing. */
void person_place(const sim_world *world, sim_person *person, const decimal at[3]);

#endif
