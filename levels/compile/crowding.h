/* Warnings about a level's own boats that need their hulls: aground, in a solid, or in each other.
 */
#ifndef LEVELS_COMPILE_CROWDING_H
#define LEVELS_COMPILE_CROWDING_H

#include "sim/shape/box_tree.h"
#include "sim/step/step.h"

/* Over a world that holds the level's own boats and no others. */
typedef struct crowding {
    const sim_world *world;
    box_tree boats;
} crowding;

/* False without memory. Free it in either case. */
bool crowding_init(crowding *c, const sim_world *world);
void crowding_free(crowding *c);

/* Whether any part of a hull would be under the ground if it floated at its waterline. */
bool crowding_is_aground(const crowding *c, uint32_t boat);

/* The index of one that a boat cuts into, or -1. Touching does not count. */
int32_t crowding_find_solid(const crowding *c, uint32_t boat);
int32_t crowding_find_boat(const crowding *c, uint32_t boat);

#endif
