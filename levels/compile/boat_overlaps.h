/* Whether the hulls of a level's own boats overlap the ground, a solid or each other.
 */
#ifndef LEVELS_COMPILE_BOAT_OVERLAPS_H
#define LEVELS_COMPILE_BOAT_OVERLAPS_H

#include "sim/shape/box_tree.h"
#include "sim/step/step.h"

/* The world must hold the level's own boats and no others. */
typedef struct boat_overlaps {
    const sim_world *world;
    box_tree boats;
} boat_overlaps;

/* False without memory. Free it in either case. */
bool overlaps_init(boat_overlaps *overlaps, const sim_world *world);
void overlaps_free(boat_overlaps *overlaps);

/* Whether any part of a hull would be under the ground if it floated at its waterline. */
bool overlaps_is_aground(const boat_overlaps *overlaps, uint32_t boat);

/* The index of a solid or a boat that the hull cuts into, or -1. Touching does not count. */
int32_t overlaps_find_solid(const boat_overlaps *overlaps, uint32_t boat);
int32_t overlaps_find_boat(const boat_overlaps *overlaps, uint32_t boat);

#endif
