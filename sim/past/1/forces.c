/* One tick of a hull's forces, in order. */
#include "sim/past/1/forces.h"

#include "sim/hull/fire.h"
#include "sim/hull/helm.h"
#include "sim/hull/immersion.h"
#include "sim/hull/mooring_and_sleep.h"
#include "sim/hull/sail.h"
#include "sim/past/1/buoyancy.h"
#include "sim/past/1/flooding.h"
#include "sim/past/1/resistance.h"
#include "sim/past/1/waves.h"
#include "sim/state/world_data.h"

static inline void apply_lane_forces(hull *h) {
    hull_lower(h, BOAT_AGROUND | BOAT_HELD | BOAT_KEPT_AWAKE | BOAT_DRIFTING | BOAT_ROLLING,
               h->awake);
    h->tuned = lane_any(hull_is(h, BOAT_TUNED));
    find_axes(h);
    strain_mooring(h);
    find_depth_and_flow(h);
    add_waves(h);
    follow_helm(h);
    work_boost(h);
    buoyancy(h);

    const lane bite = lane_mul(work_oars(h), wetness(h, PART_PROPELLER, CLASS3(h, propeller)), 20);
    propeller(h, bite);
    sail(h);
    rudder(h, bite);
    keel(h, drag(h));
    burn(h);
    flood(h);
    raise_flags(h);

    accelerate(h);
    hold_mooring(h);
    limit_spin(h);
    hull_save(h);
    limit_speed(h);
}

FLATTENED void physics1_apply_forces(sim_world *world, uint32_t block, sea_block *sea) {
    for (int at = 0; at < BLOCK_BOATS; at++) {
        hull h = {.state = world_block(world, block),
                  .constants = world->constants[block],
                  .sea = sea,
                  .tick = &world->level->tick,
                  .at = at};
        if (hull_load(&h)) {
            apply_lane_forces(&h);
        }
    }
}

void physics1_weigh_crews(sim_world *world) {
    (void)world;
}
