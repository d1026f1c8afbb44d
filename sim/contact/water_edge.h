/* The edge of a body of water, as a wall to a hull that lies lower outside it. */
#ifndef SIM_CONTACT_WATER_EDGE_H
#define SIM_CONTACT_WATER_EDGE_H

#include "sim/contact/rules.h"

void water_edges_collide(const sim_world *world, body *boat, vec3 travel, int64_t margin,
                         solver *into);

#endif
