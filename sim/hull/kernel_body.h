/* One tick of a hull, in order. Each kernel_*.c includes this once, with its own lanes. */
#ifndef SIM_HULL_KERNEL_BODY_H
#define SIM_HULL_KERNEL_BODY_H

#include "sim/hull/buoyancy.h"
#include "sim/hull/damage.h"
#include "sim/hull/drive.h"
#include "sim/hull/helm.h"
#include "sim/hull/kernel.h"
#include "sim/hull/mooring_and_sleep.h"
#include "sim/hull/motion.h"
#include "sim/hull/sail.h"
#include "sim/hull/waves.h"

static inline void find_depth_and_flow(hull *h) {
    const lane depth = lane_sub(SEA(h, surface), STATE(h, y));
    h->depth = lane_shift_up(lane_limit(depth, lane_of(MAX_DEPTH_M * ONE(16))), 4);
    lane3 flow = h->velocity;
    if (h->sea->flowing) {
        /* Drag acts on speed through the water, so a drifting hull follows the current. */
        const lane east = SEA(h, current_x), south = SEA(h, current_z);
        flow = (lane3){lane_sub(flow.x, east), flow.y, lane_sub(flow.z, south)};
        const lane lagging =
            lane_less(lane_of(THOUSANDTHS(5, 20)), lane_max(lane_abs(flow.x), lane_abs(flow.z)));
        hull_raise(h, BOAT_DRIFTING,
                   lane_unless(lane_or(lane_zero(lane_or(east, south)), hull_is(h, BOAT_MOORED)),
                               lagging));
    }
    h->flow = to_hull_frame(h, flow);
    h->push = (lane3){lane_of(0), lane_of(0), lane_of(0)};
}

static inline void raise_flags(hull *h) {
    const lane afloat = lane_unless(hull_is(h, BOAT_SUNK), lane_less(lane_of(ONE(18)), h->wet));
    hull_mark(h, BOAT_AFLOAT, afloat);
    hull_mark(h, BOAT_PLANING, lane_positive(h->planing));
    hull_mark(h, BOAT_CAPSIZED, lane_negative(h->up.y));
    hull_raise(h, BOAT_KEPT_AWAKE, SEA(h, surface_moving));
    lane_store(h->sea->wet + h->at, h->wet);
}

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

FLATTENED static void apply_forces(boat_block *boats, const constants_block *constants,
                                   sea_block *sea, const tick_constants *tick) {
    for (int at = 0; at < BLOCK_BOATS; at += LANE_WIDTH) {
        hull h = {.state = boats, .constants = constants, .sea = sea, .tick = tick, .at = at};
        if (hull_load(&h)) {
            apply_lane_forces(&h);
        }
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
