/* Makes `top_speed` mean what it says: solves how fast thrust must fall with speed, which is its
 * taper, so that thrust equals drag at exactly `top_speed`. */
#ifndef SIM_LEVEL_TOP_SPEED_H
#define SIM_LEVEL_TOP_SPEED_H

#include "sim/level/class_desc.h"
#include "sim/level/hull_constants.h"

/* Planing comes on over this share of `planing_speed`, above it. */
#define PLANING_RAMP MILLI(150)

/* Sets the three tapers of a complete class. */
bool top_speed_solve(const class_desc *desc, hull_constants *constants, sim_problem *problem);

/* The other way round: the speed at which a drive with that taper meets the drag. */
decimal top_speed_reached(const class_desc *desc, int64_t taper);

#endif
