#include "sim/hull/stages.h"

#include "sim/hull/flooding.h"
#include "sim/hull/kernel.h"
#include "sim/hull/load.h"
#include "sim/state/boat.h"

static void report_slam(sim_world *world, uint32_t index, int64_t speed) {
    const compiled_class *class = boat_class_at(world, index);
    const pose hull = boat_pose_at(world, index);
    const int64_t lost = fixed_round(speed, 4 + SLAM_SHARE_BITS);
    world_emit(world,
               (sim_event){.type = EVENT_SLAM,
                           .boat = BOAT(world, index, id),
                           .speed = (int32_t)fixed_round(speed, 4),
                           .impulse = fixed_mul(lost, boat_mass_at(world, index) / ONE(8), 8),
                           .point = pose_apply(&hull, class_middle(class))});
}

void hull_apply_forces(sim_world *world, uint32_t block, sea_block *sea) {
    sea->additions = &world->environment.additions;
    sea->slammed = 0;
    load_weigh_block(world, block, sea);
    world->kernel->apply_forces(world_block(world, block), world->constants[block], sea,
                                &world->level->tick);
    flooding_step(world, block, sea);
    for (uint32_t at = 0; sea->slammed >> at != 0; at++) {
        if ((sea->slammed >> at & 1) != 0) {
            report_slam(world, block * BLOCK_BOATS + at, sea->slam_speed[at]);
        }
    }
}

void hull_integrate(sim_world *world, uint32_t block) {
    world->kernel->integrate(world_block(world, block), &world->level->tick);
}
