/* Finds the water around a block of boats, for the kernel, which cannot look things up. */
#ifndef SIM_HULL_SAMPLE_WATER_H
#define SIM_HULL_SAMPLE_WATER_H

#include "sim/hull/sea_block.h"
#include "sim/level/compiled_class.h"
#include "sim/state/world.h"
#include "sim/water/water.h"

void sample_water_block(const sim_world *world, uint32_t block, sea_block *sea);

/* Finds the water under one boat, and gives it to one of the two functions below. Returns the body
 * whose waves and current the boat feels, or null. */
typedef const water_body *water_finder(const sim_world *world, uint32_t index, sea_block *sea);

/* The same stage, with another way to find the water. */
void sample_water_with(const sim_world *world, uint32_t block, water_finder *find, sea_block *sea);

/* A hull's float points and then its parts, in the world. */
enum {
    SAMPLE_POINTS = FLOAT_POINTS + PART_COUNT
};
vec3 sample_point(const compiled_class *class, const pose *hull, int point);

/* A body may be null, for none. */
void sample_one_water(const sim_world *world, uint32_t index, const water_body *water,
                      sea_block *sea);
void sample_many_waters(const sim_world *world, uint32_t index,
                        const water_body *const waters[SAMPLE_POINTS], sea_block *sea);

#endif
