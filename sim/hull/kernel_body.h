/* One tick of a hull, in order. Each kernel_*.c includes this once, with its own lanes. */
#ifndef SIM_HULL_KERNEL_BODY_H
#define SIM_HULL_KERNEL_BODY_H

#include "sim/hull/buoyancy.h"
#include "sim/hull/fire.h"
#include "sim/hull/helm.h"
#include "sim/hull/immersion.h"
#include "sim/hull/kernel.h"
#include "sim/hull/leeway.h"
#include "sim/hull/mooring_and_sleep.h"
#include "sim/hull/resistance.h"
#include "sim/hull/sail.h"
#include "sim/hull/slam.h"
#include "sim/hull/waves.h"

static inline void apply_lane_forces(hull *h) {
    const lane adrift = exposed_to_weather(h), was_aground = hull_is(h, BOAT_AGROUND);
    hull_lower(h, BOAT_AGROUND | BOAT_HELD | BOAT_KEPT_AWAKE | BOAT_DRIFTING | BOAT_ROLLING,
               h->awake);
    h->tuned = lane_any(hull_is(h, BOAT_TUNED));
    find_axes(h);
    strain_mooring(h);
    find_depth_and_flow(h);
    follow_helm(h);
    work_boost(h);
    make_leeway(h, adrift, was_aground);
    meet_waves(h, adrift);
    buoyancy(h);
    slam(h);

    const lane bite =
        lane_scale(work_oars(h), wetness(h, PART_PROPELLER, CLASS3(h, propeller)), 20);
    const lane pitching = h->moment.x;
    propeller(h, bite);
    hold_course(h, lane_sub(h->moment.x, pitching));
    sail(h);
    rudder(h, bite);
    keel(h, drag(h));
    burn(h);
    raise_flags(h);
    hull_raise(h, BOAT_KEPT_AWAKE, lane_unless(was_aground, still_rolling(h)));

    accelerate(h);
    slide_down_waves(h, adrift);
    hold_mooring(h);
    limit_spin(h);
    hull_save(h);
    limit_speed(h);
}

static inline void apply_block_forces(boat_block *boats, const constants_block *constants,
                                      sea_block *sea, const tick_constants *tick, bool wavy) {
    for (int at = 0; at < BLOCK_BOATS; at += LANE_WIDTH) {
        hull h = {.state = boats,
                  .constants = constants,
                  .sea = sea,
                  .tick = tick,
                  .at = at,
                  .wavy = wavy};
        if (hull_load(&h)) {
            apply_lane_forces(&h);
        }
    }
}

/* Calm water gets a copy of its own, in which the waves take up no registers. */
FLATTENED static void apply_forces(boat_block *boats, const constants_block *constants,
                                   sea_block *sea, const tick_constants *tick) {
    if (sea->field_count == 0) {
        apply_block_forces(boats, constants, sea, tick, false);
    } else {
        apply_block_forces(boats, constants, sea, tick, true);
    }
}

FLATTENED static void integrate(boat_block *boats, const tick_constants *tick) {
    for (int at = 0; at < BLOCK_BOATS; at += LANE_WIDTH) {
        hull h = {.state = boats, .tick = tick, .at = at};
        if (hull_load(&h)) {
            advance(&h);
            rotate(&h);
            moor(&h);
            fall_asleep(&h);
            hull_save(&h);
        }
    }
}

#endif
