/* The level's edge, which turns a boat back and does it no harm. */
#ifndef SIM_CONTACT_LEVEL_EDGE_H
#define SIM_CONTACT_LEVEL_EDGE_H

#include "sim/contact/rules.h"

/* Makes a point's manifold with the edge smooth and level, so that it cannot trip the hull. */
void level_edge_meet(manifold *t);

/* For a boat with BOAT_TURNING_BACK: swings it round until it drives away from the edge. A boat
 * that is not under way only rebounds, so the edge adds no energy of its own. */
void level_edge_turn_back(sim_world *world, uint32_t boat);

#endif
