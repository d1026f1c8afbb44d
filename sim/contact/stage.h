/* The contact stage as the newest physics has it: its rules, and what it does for each boat before
 * and after the islands are solved. */
#ifndef SIM_CONTACT_STAGE_H
#define SIM_CONTACT_STAGE_H

#include "sim/state/world.h"

void contact_step(sim_world *world);

#endif
