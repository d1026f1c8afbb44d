/* A level that is ready to run. It never changes, so any number of worlds and threads may share
 * it. */
#ifndef SIM_LEVEL_LEVEL_H
#define SIM_LEVEL_LEVEL_H

#include "sim/level/level_desc.h"
#include "sim/schema/id.h"

/* sim/step/load.h makes one. */
typedef struct sim_level sim_level;

void level_destroy(sim_level *level);

/* The description, with every optional class setting filled in. */
const level_desc *level_describe(const sim_level *level);
const terrain_desc *level_terrain(const sim_level *level);
uint32_t level_tick_rate(const sim_level *level);
uint32_t level_physics(const sim_level *level); /* The version that it was compiled for. */

/* The index of a class, or -1. */
int32_t level_find_class(const sim_level *level, const char *name);

/* A boat's berth, or null. */
const berth_desc *level_berth_of(const sim_level *level, sim_id boat);

/* The height of the terrain. Q16 metres, all three. */
int32_t level_ground(const sim_level *level, int32_t x, int32_t z);
void level_height_range(const sim_level *level, int32_t *lowest, int32_t *highest);

/* The form that travels to clients and into recordings. */
void level_encode(const sim_level *level, byte_writer *writer);

#endif
