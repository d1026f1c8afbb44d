/* Hulls rebound from a hard knock, by their classes' `bounce`. */
#ifndef SIM_CONTACT_REBOUND_H
#define SIM_CONTACT_REBOUND_H

#include "sim/contact/island.h"

/* For an island that has been solved as inelastic. It never leaves the island with more energy than
 * it started the stage with. */
void rebound_island(member *root, solver *s, const tick_constants *tick);

#endif
