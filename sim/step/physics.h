/* The versions of the physics. A level names one, and once released it never changes an outcome.
 *
 * A new version is a row in physics.c. It may share all of an older step but what it changes. */
#ifndef SIM_STEP_PHYSICS_H
#define SIM_STEP_PHYSICS_H

#include "sim/state/world.h"

typedef struct sim_physics {
    void (*step)(sim_world *world);
} sim_physics;

/* This build runs every version from 1 to this. */
uint32_t physics_newest(void);
const sim_physics *physics_of(uint32_t version);

void physics_1_step(sim_world *world);

#endif
