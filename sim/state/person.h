/* Reads and sets a person's position, velocity and heading. */
#ifndef SIM_STATE_PERSON_H
#define SIM_STATE_PERSON_H

#include "sim/number/rotation.h"
#include "sim/state/world.h"

static inline vec3 person_feet(const sim_person *person) {
    return (vec3){person->x, person->y, person->z};
}

void person_set_feet(const sim_world *world, sim_person *person, vec3 feet);
void person_set_velocity(sim_person *person, vec3 velocity);

static inline angle person_heading(const sim_person *person) {
    return person->heading * ONE(16);
}

void person_face(sim_person *person, angle heading);

/* The bearing that a person on deck with a heading of 0 faces: the bow's. */
angle deck_heading(const pose *hull);

#endif
