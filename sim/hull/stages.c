#include "sim/hull/stages.h"

#include "sim/hull/kernel.h"
#include "sim/state/world_data.h"

void hull_apply_forces(sim_world *world, uint32_t block, sea_block *sea) {
    world->kernel->apply_forces(world_block(world, block), world->constants[block], sea,
                                &world->level->tick);
}

void hull_integrate(sim_world *world, uint32_t block) {
    world->kernel->integrate(world_block(world, block), &world->level->tick);
}
