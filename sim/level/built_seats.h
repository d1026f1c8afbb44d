/* Keeps a class's seats on a hull that is built from it, and out of its blocks. */
#ifndef SIM_LEVEL_BUILT_SEATS_H
#define SIM_LEVEL_BUILT_SEATS_H

#include "sim/level/block_grid.h"

/* The seat itself, if it is over the hull with room to sit; and otherwise the nearest floor. Both
 * are as grid_cell_at takes them. */
vec3 built_seat_place(const block_grid *grid, decimal block_size, vec3 seat);

#endif
