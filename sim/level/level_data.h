/* The inside of a level, for the rest of the simulation. */
#ifndef SIM_LEVEL_LEVEL_DATA_H
#define SIM_LEVEL_LEVEL_DATA_H

#include "sim/ground/solids.h"
#include "sim/ground/terrain.h"
#include "sim/level/compiled_class.h"
#include "sim/level/level.h"
#include "sim/level/person_constants.h"
#include "sim/water/area.h"

struct sim_level {
    level_desc desc;
    terrain land;
    solid_set solids;
    int32_t top; /* Q16 m: no ground or solid is higher. */
    tick_constants tick;
    compiled_class *classes; /* One for each class. */
    sail_curve *sails;       /* One for each class, in one array for the kernel to index. */
    constants_block *uniform_constants; /* One for each class, for a block of that class alone. */
    map_area *shelters;
    person_constants people;
};

/* The work of level_create, once the version of the physics is settled. */
sim_level *level_build(level_desc *desc, terrain_desc *grid, class_compiler *compile,
                       sim_problem *problem);

/* False only if a box is clear of the ground and of every solid. It costs little. */
bool level_near(const sim_level *level, bounds box);

#endif
